/* Small seeded changes to an input. */
#ifndef TESTS_FUZZ_MUTATION_H
#define TESTS_FUZZ_MUTATION_H

#include <formats/buffer.h>

/* Puts `added`, which may lie within the input, in place of `size` bytes at `offset`. */
void splice(byte_buffer *input, size_t offset, size_t size, cairn_bytes added);

void mutate_bytes(uint64_t *seed, byte_buffer *input);
/* Mostly changes a value or a member, and leaves JSON that parses. */
void mutate_json(uint64_t *seed, byte_buffer *input);
/* As mutate_json, on one line. */
void mutate_json_lines(uint64_t *seed, byte_buffer *input);

#endif
