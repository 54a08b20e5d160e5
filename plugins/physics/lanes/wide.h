/* The lane type. Everything in this folder is compiled for each width: LANES 1, 4, 8 and 16.
 *
 * Each operation gives the same bits in a lane whatever the width: there is no fused multiply-add,
 * no approximation and no sum across lanes. Where a kernel skips work that none of its lanes needs,
 * that work would have added zero, which can change only a zero's sign; so no kernel reads such a
 * sign, and results leave through `canonical`.
 */
#ifndef PHYSICS_LANES_WIDE_H
#define PHYSICS_LANES_WIDE_H

#include "core/vector.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")

/* The solver moves data between bodies and lanes eight floats at a time. */
enum { ROW_FLOATS = 8 };

#ifdef LANES_PRECISE
#include "lanes/precise.h"
#elif LANES == 16
#include "lanes/avx512.h"
#elif LANES == 8
#include "lanes/avx2.h"
#elif LANES == 4
#include "lanes/portable.h"
#else
#include "lanes/scalar.h"
#endif

#if LANES > 1
typedef struct wide_vec3 {
    wide x, y, z;
} wide_vec3;

typedef struct wide_quat {
    wide x, y, z, w;
} wide_quat;

typedef struct wide_symmetric3 {
    wide xx, yy, zz, xy, xz, yz;
} wide_symmetric3;

typedef struct wide_mat3 {
    wide_vec3 x, y, z;
} wide_mat3;
#endif

#define ALGEBRA(name) wide_##name
#define ALGEBRA_REAL wide
#define ALGEBRA_SQRT wide_sqrt
#include <formats/algebra.h>

#ifndef NO_FRACTION
#define NO_FRACTION 12582912.0f /* a sum with this has no room for one */
#endif

#define ZERO splat(0)
#define ZERO3 ((wide_vec3){ZERO, ZERO, ZERO})

/* Added to a divisor that may be zero, where the quotient then does not matter. */
#define TINY 1e-30f

INLINE wide wide_abs(wide a) {
    return wide_max(a, -a);
}

INLINE wide wide_clamp(wide a, wide low, wide high) {
    return wide_min(wide_max(a, low), high);
}

/* 1 / a, or zero where `a` is. */
INLINE wide reciprocal(wide a) {
    return choose(above(a, splat(TINY)), 1.0f / wide_max(a, splat(TINY)), ZERO);
}

/* As without_dust() in core/vector.h. */
INLINE wide wide_without_dust(wide a) {
    return choose(above(splat(DUST), wide_abs(a)), ZERO, a);
}

INLINE wide_vec3 wide_vec3_without_dust(wide_vec3 a) {
    return (wide_vec3){wide_without_dust(a.x), wide_without_dust(a.y), wide_without_dust(a.z)};
}

/* Makes a positive zero of any zero, of dust, and of whatever is not a usable number. */
INLINE wide canonical(wide a) {
    wide size = wide_abs(a);
    return choose(both(above(splat(1e30f), size), above(size, splat(DUST))), a, ZERO);
}

INLINE wide_vec3 choose_vec3(wide_mask where, wide_vec3 a, wide_vec3 b) {
    return (wide_vec3){choose(where, a.x, b.x), choose(where, a.y, b.y), choose(where, a.z, b.z)};
}

INLINE wide_quat choose_quat(wide_mask where, wide_quat a, wide_quat b) {
    return (wide_quat){choose(where, a.x, b.x), choose(where, a.y, b.y), choose(where, a.z, b.z),
                       choose(where, a.w, b.w)};
}

INLINE wide_vec3 splat_vec3(vec3 a) {
    return (wide_vec3){splat(a.x), splat(a.y), splat(a.z)};
}

INLINE wide_vec3 vec3_in(const wide *columns) {
    return (wide_vec3){columns[0], columns[1], columns[2]};
}

INLINE wide_quat quat_in(const wide *columns) {
    return (wide_quat){columns[0], columns[1], columns[2], columns[3]};
}

typedef struct wide_mass {
    wide_symmetric3 inverse_inertia;
    wide inverse_mass, inner_radius;
} wide_mass;

/* How much the spin about `first` changes for a unit of angular impulse about `second`. */
INLINE wide turning(const wide_mass *mass, wide_vec3 first, wide_vec3 second) {
    return wide_vec3_dot(first, wide_symmetric3_apply(mass->inverse_inertia, second));
}

/* `a`, shortened if it is longer than `limit`. */
INLINE wide_vec3 limit_length(wide_vec3 a, wide limit) {
    wide length = wide_vec3_length(a);
    return wide_vec3_scale(a, wide_min(limit / (length + TINY), splat(1)));
}

/* The nearest whole number, for magnitudes below four million. */
INLINE wide wide_round(wide a) {
    return (a + NO_FRACTION) - NO_FRACTION;
}

/* Into [-pi, pi]. */
INLINE wide wrap_angle(wide angle) {
    return angle - (float)(2 * PI) * wide_round(angle * (float)(0.5 / PI));
}

/* Reduced to within a sixteenth of a turn, where Taylor's series reaches a float's precision. */
INLINE wide wide_atan2(wide y, wide x) {
    wide across = wide_abs(x), up = wide_abs(y);
    wide less = wide_min(across, up), more = wide_max(across, up);
    wide_mask steep = above(less, more * 0.41421356f);
    wide t = choose(steep, less - more, less) / (choose(steep, less + more, more) + TINY);
    wide square = t * t, series = splat(-1.0f / 15);
    UNROLL for (int k = 6; k >= 0; k--) series =
        series * square + (k % 2 ? -1.0f : 1.0f) / (float)(2 * k + 1);
    wide angle = t * series + choose(steep, splat((float)(PI / 4)), ZERO);
    angle = choose(above(up, across), (float)(PI / 2) - angle, angle);
    angle = choose(above(ZERO, x), (float)PI - angle, angle);
    return choose(above(ZERO, y), -angle, angle);
}

#endif
