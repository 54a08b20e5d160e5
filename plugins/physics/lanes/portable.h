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

INLINE wide_mask either(wide_mask a, wide_mask b) {
    return a | b;
}

INLINE unsigned mask_bits(wide_mask mask) {
    return mask4_bits(mask);
}

INLINE wide choose(wide_mask where, wide a, wide b) {
    return float4_select(where, a, b);
}

INLINE void gather(const void *const records[LANES], size_t offset, wide columns[8]) {
    UNROLL for (int half = 0; half < 8; half += 4) {
        wide rows[4];
        UNROLL for (int lane = 0; lane < 4; lane++) {
            rows[lane] = float4_load((const char *)records[lane] + offset + half * sizeof(float));
        }
        float4_transpose(rows, columns + half);
    }
}

INLINE void scatter(void *const records[LANES], size_t offset, const wide columns[8]) {
    UNROLL for (int half = 0; half < 8; half += 4) {
        wide rows[4];
        float4_transpose(columns + half, rows);
        UNROLL for (int lane = 0; lane < 4; lane++) {
            memcpy((char *)records[lane] + offset + half * sizeof(float), &rows[lane],
                   sizeof(wide));
        }
    }
}

#endif
