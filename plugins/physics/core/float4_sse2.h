/* The part of float4.h for x86. See float4_portable.h for what each function means. */
#ifndef PHYSICS_CORE_FLOAT4_SSE2_H
#define PHYSICS_CORE_FLOAT4_SSE2_H

#include "core/float4_types.h"

#include <emmintrin.h>

static inline float4 float4_between(const dvec3 *from, const dvec3 *to) {
    __m128d level = _mm_sub_pd(_mm_loadu_pd(&to->x), _mm_loadu_pd(&from->x));
    __m128d last = _mm_sub_sd(_mm_load_sd(&to->z), _mm_load_sd(&from->z));
    return _mm_movelh_ps(_mm_cvtpd_ps(level), _mm_cvtpd_ps(last));
}

static inline float4 float4_min(float4 a, float4 b) {
    return _mm_min_ps(a, b);
}

static inline float4 float4_max(float4 a, float4 b) {
    return _mm_max_ps(a, b);
}

static inline float4 float4_sqrt(float4 a) {
    return _mm_sqrt_ps(a);
}

static inline uint32_t mask4_bits(mask4 mask) {
    return (uint32_t)_mm_movemask_ps((float4)mask);
}

#endif
