/* One lane of doubles, for the exact solver. See wide.h, and scalar.h for what each function means.
 */
#ifndef PHYSICS_LANES_PRECISE_H
#define PHYSICS_LANES_PRECISE_H

#include "core/precise.h"

#define FOR_WIDTH(name) name##_precise
#define NO_FRACTION 6755399441055744.0

typedef double wide;
typedef bool wide_mask;
typedef dvec3 wide_vec3;
typedef dquat wide_quat;
typedef dsymmetric3 wide_symmetric3;
typedef dmat3 wide_mat3;

static inline wide splat(double value) {
    return value;
}

static inline wide wide_sqrt(wide a) {
    return sqrt(a);
}

static inline wide wide_min(wide a, wide b) {
    return dminimum(a, b);
}

static inline wide wide_max(wide a, wide b) {
    return dmaximum(a, b);
}

static inline wide_mask above(wide a, wide b) {
    return a > b;
}

static inline wide_mask both(wide_mask a, wide_mask b) {
    return a && b;
}

static inline wide choose(wide_mask where, wide a, wide b) {
    return where ? a : b;
}

#endif
