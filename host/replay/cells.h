/* Numbers as the integers that a replay keeps. One that is not finite is kept as zero. */
#ifndef HOST_REPLAY_CELLS_H
#define HOST_REPLAY_CELLS_H

#include "formats/dvector.h"

#include <math.h>

/* In units. It is beyond any place that a world allows, and keeps clear of an integer's limit. */
#define GREATEST_COUNT 0x1p56

static inline uint64_t pack_count(double value, double unit) {
    double count = isfinite(value) ? dclamp(value / unit, -GREATEST_COUNT, GREATEST_COUNT) : 0;
    return (uint64_t)llround(count);
}

static inline double unpack_count(uint64_t cell, double unit) {
    return (double)(int64_t)cell * unit;
}

static inline void pack_vector(uint64_t *cells, dvec3 vector, double unit) {
    for (int axis = 0; axis < 3; axis++)
        cells[axis] = pack_count(dvec3_at(vector, axis), unit);
}

static inline dvec3 unpack_vector(const uint64_t *cells, double unit) {
    return DVEC3(unpack_count(cells[0], unit), unpack_count(cells[1], unit),
                 unpack_count(cells[2], unit));
}

static inline void store_floats(float target[3], dvec3 vector) {
    for (int axis = 0; axis < 3; axis++)
        target[axis] = (float)dvec3_at(vector, axis);
}

typedef union double_bits {
    double number;
    uint64_t bits;
} double_bits;

typedef union float_bits {
    float number;
    uint32_t bits;
} float_bits;

static inline uint64_t pack_double(double value) {
    return (double_bits){.number = isfinite(value) ? value : 0}.bits;
}

static inline double unpack_double(uint64_t cell) {
    return (double_bits){.bits = cell}.number;
}

static inline uint64_t pack_float(float value) {
    return (float_bits){.number = isfinite(value) ? value : 0}.bits;
}

static inline float unpack_float(uint64_t cell) {
    return (float_bits){.bits = (uint32_t)cell}.number;
}

/* A load changes in every step, and gives only a colour or a loudness. So it keeps four bits of its
 * float's fraction, and is within 7%. */
enum { DROPPED_LOAD_BITS = 19 };

static inline uint64_t pack_load(float value) {
    return pack_float(value) >> DROPPED_LOAD_BITS;
}

static inline float unpack_load(uint64_t cell) {
    return unpack_float(cell << DROPPED_LOAD_BITS);
}

#endif
