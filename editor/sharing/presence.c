/* The bytes are a kind, which is 1; the eye's position and rotation as seven floats; and then the
 * id of each part, as a varint. */
#include "sharing/presence.h"

#include <formats/array.h>
#include <formats/binary.h>
#include <string.h>

enum { KIND_OF_EDITOR = 1, LONGEST_VARINT = 10 };
static const float FARTHEST = 1e12F; /* m, as for any position */

void presence_write(const presence *own, byte_buffer *bytes) {
    size_t end = bytes->size + CAIRN_PRESENCE_CAPACITY;
    dvec3 at = own->eye.position;
    float numbers[7] = {(float)at.x, (float)at.y, (float)at.z};
    dquat_store_floats(numbers + 3, own->eye.rotation);
    put_u8(bytes, KIND_OF_EDITOR);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        put_u32(bytes, bits);
    }
    for (size_t i = 0; i < own->part_count && bytes->size + LONGEST_VARINT <= end; i++)
        put_varint(bytes, own->parts[i]);
}

bool presence_read(cairn_bytes bytes, presence *read) {
    byte_reader reader = reader_over(bytes);
    bool is_good = take_u8(&reader) == KIND_OF_EDITOR;
    float numbers[7];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uint32_t bits = take_u32(&reader);
        memcpy(&numbers[i], &bits, sizeof bits);
        is_good &= fabsf(numbers[i]) <= FARTHEST;
    }
    *read = (presence){
        .eye = {DVEC3(numbers[0], numbers[1], numbers[2]), dquat_load_floats(numbers + 3)}};
    while (reader_remaining(&reader) && read->part_count < PRESENCE_PARTS)
        read->parts[read->part_count++] = take_varint(&reader);
    return is_good && !reader.failed;
}

/* None is like the orange of one's own selection. */
uint32_t player_color(uint32_t number) {
    static const uint32_t colors[] = {0x4FD1C5FF, 0xE879F9FF, 0x8BE05AFF, 0x7AA7FFFF,
                                      0xFF7A90FF, 0xC4A5FFFF, 0xF5F07AFF, 0xFFFFFFFF};
    return colors[number % COUNT_OF(colors)];
}
