/* One description of a layout, which both writes and reads it. Reading checks every value, and its
 * failure sticks. */
#ifndef PHYSICS_CACHE_CODEC_H
#define PHYSICS_CACHE_CODEC_H

#include "dynamics/state.h"

#include <float.h>
#include <formats/binary.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie");

typedef struct codec {
    dynamics *dynamics;
    byte_buffer *output; /* NULL when reading */
    byte_reader input;
} codec;

static inline bool codec_reads(const codec *codec) {
    return !codec->output;
}

/* Returns whether all is still well. */
static inline bool codec_require(codec *codec, bool holds) {
    codec->input.failed |= codec_reads(codec) && !holds;
    return !codec->input.failed;
}

static inline void code_bytes(codec *codec, void *bytes, size_t size) {
    if (codec->output) {
        buffer_append(codec->output, bytes, size);
        return;
    }
    cairn_bytes taken = take_bytes(&codec->input, size);
    if (taken.size == size)
        memcpy(bytes, taken.data, size);
}

/* `size` bytes of floats, none of them NaN: a step keeps none. */
static inline void code_floats(codec *codec, void *floats, size_t size) {
    code_bytes(codec, floats, size);
    bool numbers = true;
    for (size_t at = 0; codec_reads(codec) && at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        numbers &= !isnan(value);
    }
    codec_require(codec, numbers);
}

#define CODE_FLOATS(codec, place) code_floats(codec, &(place), sizeof(place))

static inline void code_double(codec *codec, double *value) {
    code_bytes(codec, value, sizeof *value);
    codec_require(codec, isfinite(*value));
}

static inline void code_place(codec *codec, dvec3 *place) {
    code_double(codec, &place->x);
    code_double(codec, &place->y);
    code_double(codec, &place->z);
}

static inline void code_rotation(codec *codec, quat *q) {
    CODE_FLOATS(codec, *q);
    double x = q->x, y = q->y, z = q->z, w = q->w; /* so that it agrees with the model's check */
    codec_require(codec, fabs(x * x + y * y + z * z + w * w - 1) <= UNIT_TOLERANCE);
}

/* Returns the number, as written or as read; zero if it is above `most`. */
static inline uint64_t code_number(codec *codec, uint64_t value, uint64_t most) {
    if (codec->output)
        put_varint(codec->output, value);
    else
        value = take_varint(&codec->input);
    return codec_require(codec, value <= most) ? value : 0;
}

static inline bool code_flag(codec *codec, bool flag) {
    return code_number(codec, flag, 1);
}

/* A count of things that take at least `size` bytes each, so that it is safe to allocate for. */
static inline uint32_t code_count(codec *codec, uint32_t count, size_t size) {
    return (uint32_t)code_number(codec, count,
                                 codec->output ? NONE : reader_remaining(&codec->input) / size);
}

/* A body, by its id. Returns its slot, or NONE with the codec failed. */
uint32_t code_body_id(codec *codec, uint32_t slot);

/* bodies.c, pairs.c */
void code_bodies(codec *codec);
/* Those of an overfull broad phase. */
void code_waiting_moves(codec *codec);
void code_pairs(codec *codec);

#endif
