/* Little-endian numbers and varints. Failure sticks on both sides, so it is checked once. */
#ifndef FORMATS_BINARY_H
#define FORMATS_BINARY_H

#include "buffer.h"

void put_u8(byte_buffer *buffer, uint8_t value);
void put_u32(byte_buffer *buffer, uint32_t value);
void put_u64(byte_buffer *buffer, uint64_t value);
/* LEB128: seven bits a byte, lowest first. */
void put_varint(byte_buffer *buffer, uint64_t value);
/* Zigzag (0, -1, 1, -2, ...), then as a varint. */
void put_signed_varint(byte_buffer *buffer, int64_t value);
/* The size as a varint, then the bytes. */
void put_sized(byte_buffer *buffer, cairn_bytes bytes);

/* Once it has failed, every read gives zero or nothing. */
typedef struct byte_reader {
    const uint8_t *data;
    size_t size, offset;
    bool failed;
} byte_reader;

static inline byte_reader reader_over(cairn_bytes bytes) {
    return (byte_reader){.data = (const uint8_t *)bytes.data, .size = bytes.size};
}

static inline size_t reader_remaining(const byte_reader *reader) {
    return reader->failed ? 0 : reader->size - reader->offset;
}

uint8_t take_u8(byte_reader *reader);
uint32_t take_u32(byte_reader *reader);
uint64_t take_u64(byte_reader *reader);
uint64_t take_varint(byte_reader *reader);
int64_t take_signed_varint(byte_reader *reader);
/* These two borrow from the reader's input. */
cairn_bytes take_bytes(byte_reader *reader, uint64_t size);
cairn_bytes take_sized(byte_reader *reader);
/* A varint that counts items of at least `item_size` bytes. It fails if the rest of the input
 * cannot hold them, so the count is safe to allocate for. */
size_t take_count(byte_reader *reader, size_t item_size);

#endif
