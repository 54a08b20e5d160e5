/* The part of float4.h for any processor. */
#ifndef PHYSICS_CORE_FLOAT4_PORTABLE_H
#define PHYSICS_CORE_FLOAT4_PORTABLE_H

#include "core/float4_types.h"

/* As dvec3_between(), with zero in the last lane. */
static inline float4 float4_between(const dvec3 *from, const dvec3 *to) {
    vec3 between = dvec3_between(*from, *to);
    return (float4){between.x, between.y, between.z, 0};
}

/* Both give `b` where the two are equal or either is not a number, as minimum() and maximum() do.
 */
static inline float4 float4_min(float4 a, float4 b) {
    mask4 first = a < b;
    return (float4)((first & (mask4)a) | (~first & (mask4)b));
}

static inline float4 float4_max(float4 a, float4 b) {
    mask4 first = a > b;
    return (float4)((first & (mask4)a) | (~first & (mask4)b));
}

static inline float4 float4_sqrt(float4 a) {
    return (float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

/* A bit for each lane. */
static inline uint32_t mask4_bits(mask4 mask) {
    uint4 bits = (uint4)mask & (uint4){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

#endif
