/* Four lanes, on any processor. See wide.h, and scalar.h for what each function means. */
#ifndef PHYSICS_LANES_PORTABLE_H
#define PHYSICS_LANES_PORTABLE_H

#include "core/float4.h"

#define FOR_WIDTH(name) name##_portable

typedef float4 wide;
typedef mask4 wide_mask;

INLINE wide splat(float value) {
    return float4_all(value);
}

INLINE wide wide_sqrt(wide a) {
    return float4_sqrt(a);
}

INLINE wide wide_min(wide a, wide b) {
    return float4_min(a, b);
}

INLINE wide wide_max(wide a, wide b) {
    return float4_max(a, b);
}

INLINE wide_mask above(wide a, wide b) {
    return a > b;
}

INLINE wide_mask both(wide_mask a, wide_mask b) {
    return a & b;
}

INLINE unsigned mask_bits(wide_mask mask) {
    return mask4_bits(mask);
}

INLINE wide choose(wide_mask where, wide a, wide b) {
    return float4_select(where, a, b);
}

INLINE void transpose(const wide in[4], wide out[4]) {
    wide low01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
    wide high01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
    wide low23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
    wide high23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
    out[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
    out[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
    out[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
    out[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}

INLINE void gather(const void *const records[LANES], size_t offset, wide columns[8]) {
    UNROLL for (int half = 0; half < 8; half += 4) {
        wide rows[4];
        UNROLL for (int lane = 0; lane < 4; lane++) {
            rows[lane] = float4_load((const char *)records[lane] + offset + half * sizeof(float));
        }
        transpose(rows, columns + half);
    }
}

INLINE void scatter(void *const records[LANES], size_t offset, const wide columns[8]) {
    UNROLL for (int half = 0; half < 8; half += 4) {
        wide rows[4];
        transpose(columns + half, rows);
        UNROLL for (int lane = 0; lane < 4; lane++) {
            memcpy((char *)records[lane] + offset + half * sizeof(float), &rows[lane],
                   sizeof(wide));
        }
    }
}

#endif
