/* One lane: the reference for the wider ones. See wide.h. */
#ifndef PHYSICS_LANES_SCALAR_H
#define PHYSICS_LANES_SCALAR_H

#include "core/vector.h"

#include <stddef.h>

#undef LANES
#define LANES 1
#define FOR_WIDTH(name) name##_scalar

typedef float wide;
typedef bool wide_mask;
typedef vec3 wide_vec3;
typedef quat wide_quat;
typedef symmetric3 wide_symmetric3;
typedef mat3 wide_mat3;

static inline wide splat(float value) {
    return value;
}

static inline wide wide_sqrt(wide a) {
    return sqrtf(a);
}

static inline wide wide_min(wide a, wide b) {
    return minimum(a, b);
}

static inline wide wide_max(wide a, wide b) {
    return maximum(a, b);
}

static inline wide_mask above(wide a, wide b) {
    return a > b;
}

static inline wide_mask both(wide_mask a, wide_mask b) {
    return a && b;
}

static inline wide_mask either(wide_mask a, wide_mask b) {
    return a || b;
}

static inline unsigned mask_bits(wide_mask mask) {
    return mask;
}

static inline wide choose(wide_mask where, wide a, wide b) {
    return where ? a : b;
}

/* Column j gets float j of each lane's row, which starts `offset` bytes into its record. */
static inline void gather(const void *const records[LANES], size_t offset, wide columns[8]) {
    __builtin_memcpy(columns, (const char *)records[0] + offset, 8 * sizeof(float));
}

static inline void scatter(void *const records[LANES], size_t offset, const wide columns[8]) {
    __builtin_memcpy((char *)records[0] + offset, columns, 8 * sizeof(float));
}

#endif
