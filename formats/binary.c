#include "formats/binary.h"

enum { LONGEST_VARINT = 10 };

static inline void put_little_endian(byte_buffer *buffer, uint64_t value, size_t size) {
    uint8_t *bytes = buffer_extend(buffer, size);
    if (!bytes)
        return;
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void put_u8(byte_buffer *buffer, uint8_t value) {
    put_little_endian(buffer, value, sizeof value);
}

void put_u32(byte_buffer *buffer, uint32_t value) {
    put_little_endian(buffer, value, sizeof value);
}

void put_u64(byte_buffer *buffer, uint64_t value) {
    put_little_endian(buffer, value, sizeof value);
}

void put_varint(byte_buffer *buffer, uint64_t value) {
    uint8_t *bytes = buffer_extend(buffer, LONGEST_VARINT);
    if (!bytes)
        return;
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    buffer->size -= LONGEST_VARINT - size;
}

void put_signed_varint(byte_buffer *buffer, int64_t value) {
    put_varint(buffer, (uint64_t)value << 1 ^ -(uint64_t)(value < 0));
}

void put_sized(byte_buffer *buffer, cairn_bytes bytes) {
    put_varint(buffer, bytes.size);
    buffer_append(buffer, bytes.data, bytes.size);
}

cairn_bytes take_bytes(byte_reader *reader, uint64_t size) {
    reader->failed |= size > reader_remaining(reader);
    if (reader->failed || !size)
        return (cairn_bytes){"", 0};
    reader->offset += size;
    return (cairn_bytes){reader->data + reader->offset - size, size};
}

static inline uint64_t take_little_endian(byte_reader *reader, size_t size) {
    cairn_bytes taken = take_bytes(reader, size);
    if (taken.size != size)
        return 0;
    const uint8_t *bytes = taken.data;
    uint64_t value = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

uint8_t take_u8(byte_reader *reader) {
    return (uint8_t)take_little_endian(reader, sizeof(uint8_t));
}

uint32_t take_u32(byte_reader *reader) {
    return (uint32_t)take_little_endian(reader, sizeof(uint32_t));
}

uint64_t take_u64(byte_reader *reader) {
    return take_little_endian(reader, sizeof(uint64_t));
}

uint64_t take_varint(byte_reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = take_u8(reader);
        if (reader->failed || (shift == 63 && byte > 1))
            break;
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    reader->failed = true;
    return 0;
}

int64_t take_signed_varint(byte_reader *reader) {
    uint64_t zigzag = take_varint(reader);
    return (int64_t)(zigzag >> 1 ^ -(zigzag & 1));
}

cairn_bytes take_sized(byte_reader *reader) {
    return take_bytes(reader, take_varint(reader));
}

size_t take_count(byte_reader *reader, size_t item_size) {
    uint64_t count = take_varint(reader);
    reader->failed |= count > reader_remaining(reader) / (item_size ? item_size : 1);
    return reader->failed ? 0 : count;
}
