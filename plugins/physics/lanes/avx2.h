/* Eight lanes. See wide.h, and scalar.h for what each function means. */
#ifndef PHYSICS_LANES_AVX2_H
#define PHYSICS_LANES_AVX2_H

#include <immintrin.h>

#define FOR_WIDTH(name) name##_avx2

typedef float wide __attribute__((vector_size(32)));
typedef __m256 wide_mask;

INLINE wide splat(float value) {
    return _mm256_set1_ps(value);
}

INLINE wide wide_sqrt(wide a) {
    return _mm256_sqrt_ps(a);
}

INLINE wide wide_min(wide a, wide b) {
    return _mm256_min_ps(a, b);
}

INLINE wide wide_max(wide a, wide b) {
    return _mm256_max_ps(a, b);
}

INLINE wide_mask above(wide a, wide b) {
    return _mm256_cmp_ps(a, b, _CMP_GT_OQ);
}

INLINE wide_mask both(wide_mask a, wide_mask b) {
    return _mm256_and_ps(a, b);
}

INLINE wide_mask either(wide_mask a, wide_mask b) {
    return _mm256_or_ps(a, b);
}

INLINE unsigned mask_bits(wide_mask mask) {
    return (unsigned)_mm256_movemask_ps(mask);
}

INLINE wide choose(wide_mask where, wide a, wide b) {
    return _mm256_blendv_ps(b, a, where);
}

/* Transposes the four-by-four block in each half. */
INLINE void transpose(const wide in[4], wide out[4]) {
    wide low01 = _mm256_unpacklo_ps(in[0], in[1]), high01 = _mm256_unpackhi_ps(in[0], in[1]);
    wide low23 = _mm256_unpacklo_ps(in[2], in[3]), high23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = _mm256_shuffle_ps(low01, low23, 0xee);
    out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

INLINE void gather(const void *const records[LANES], size_t offset, wide columns[8]) {
    wide halves[8];
    UNROLL for (int i = 0; i < 8; i++) {
        size_t at = offset + (i < 4 ? 0 : sizeof(__m128));
        halves[i] = _mm256_loadu2_m128((const float *)((const char *)records[i % 4 + 4] + at),
                                       (const float *)((const char *)records[i % 4] + at));
    }
    transpose(halves, columns);
    transpose(halves + 4, columns + 4);
}

INLINE void scatter(void *const records[LANES], size_t offset, const wide columns[8]) {
    wide first[4], second[4];
    transpose(columns, first);
    transpose(columns + 4, second);
    UNROLL for (int i = 0; i < 4; i++) {
        _mm256_storeu_ps((float *)((char *)records[i] + offset),
                         _mm256_permute2f128_ps(first[i], second[i], 0x20));
        _mm256_storeu_ps((float *)((char *)records[i + 4] + offset),
                         _mm256_permute2f128_ps(first[i], second[i], 0x31));
    }
}

#endif
