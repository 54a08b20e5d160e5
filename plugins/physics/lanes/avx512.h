/* Sixteen lanes. See wide.h, and scalar.h for what each function means. */
#ifndef PHYSICS_LANES_AVX512_H
#define PHYSICS_LANES_AVX512_H

#include <immintrin.h>

#define FOR_WIDTH(name) name##_avx512

typedef float wide __attribute__((vector_size(64)));
typedef __mmask16 wide_mask;

INLINE wide splat(float value) {
    return _mm512_set1_ps(value);
}

INLINE wide wide_sqrt(wide a) {
    return _mm512_sqrt_ps(a);
}

INLINE wide wide_min(wide a, wide b) {
    return _mm512_min_ps(a, b);
}

INLINE wide wide_max(wide a, wide b) {
    return _mm512_max_ps(a, b);
}

INLINE wide_mask above(wide a, wide b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ);
}

INLINE wide_mask both(wide_mask a, wide_mask b) {
    return a & b;
}

INLINE wide_mask either(wide_mask a, wide_mask b) {
    return a | b;
}

INLINE unsigned mask_bits(wide_mask mask) {
    return mask;
}

INLINE wide choose(wide_mask where, wide a, wide b) {
    return _mm512_mask_blend_ps(where, b, a);
}

/* Transposes the eight-by-eight block in each half. */
INLINE void transpose(const wide in[8], wide out[8]) {
    const __m512i even =
        _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 8, 9, 10, 11, 24, 25, 26, 27);
    const __m512i odd = _mm512_add_epi32(even, _mm512_set1_epi32(4));
    wide blocks[8];
    UNROLL for (int i = 0; i < 8; i += 4) {
        wide low01 = _mm512_unpacklo_ps(in[i], in[i + 1]),
             high01 = _mm512_unpackhi_ps(in[i], in[i + 1]);
        wide low23 = _mm512_unpacklo_ps(in[i + 2], in[i + 3]),
             high23 = _mm512_unpackhi_ps(in[i + 2], in[i + 3]);
        blocks[i] = _mm512_shuffle_ps(low01, low23, 0x44);
        blocks[i + 1] = _mm512_shuffle_ps(low01, low23, 0xee);
        blocks[i + 2] = _mm512_shuffle_ps(high01, high23, 0x44);
        blocks[i + 3] = _mm512_shuffle_ps(high01, high23, 0xee);
    }
    UNROLL for (int i = 0; i < 4; i++) {
        out[i] = _mm512_permutex2var_ps(blocks[i], even, blocks[i + 4]);
        out[i + 4] = _mm512_permutex2var_ps(blocks[i], odd, blocks[i + 4]);
    }
}

INLINE void gather(const void *const records[LANES], size_t offset, wide columns[8]) {
    wide rows[8];
    UNROLL for (int i = 0; i < 8; i++) {
        __m256 low = _mm256_loadu_ps((const float *)((const char *)records[i] + offset));
        __m256 high = _mm256_loadu_ps((const float *)((const char *)records[i + 8] + offset));
        rows[i] = _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
    }
    transpose(rows, columns);
}

INLINE void scatter(void *const records[LANES], size_t offset, const wide columns[8]) {
    wide rows[8];
    transpose(columns, rows);
    UNROLL for (int i = 0; i < 8; i++) {
        _mm256_storeu_ps((float *)((char *)records[i] + offset), _mm512_castps512_ps256(rows[i]));
        _mm256_storeu_ps((float *)((char *)records[i + 8] + offset),
                         _mm512_extractf32x8_ps(rows[i], 1));
    }
}

#endif
