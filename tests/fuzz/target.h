/* A kind of input to fuzz. libfuzzer.c and replay.c both drive these. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <formats/buffer.h>

typedef struct fuzz_target {
    const char *name;
    /* Fills an empty buffer with a sound input. */
    void (*make)(uint64_t *seed, byte_buffer *input);
    void (*mutate)(uint64_t *seed, byte_buffer *input);
    /* Returns whether Cairn took the input. It aborts on any broken promise. */
    bool (*run)(cairn_bytes input);
} fuzz_target;

extern const fuzz_target container_target, chunks_target, cache_target, text_target,
    commands_target, scene_target, messages_target;

#define FUZZ_TARGETS                                                                  \
    &container_target, &chunks_target, &cache_target, &text_target, &commands_target, \
        &scene_target, &messages_target

#endif
