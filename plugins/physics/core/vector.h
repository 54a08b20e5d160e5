/* The shared vectors, and what only a solver does with them. */
#ifndef PHYSICS_CORE_VECTOR_H
#define PHYSICS_CORE_VECTOR_H

#include <formats/vector.h>

/* What dies away would pass through the denormals, which some processors take a hundred times
 * longer over, and not every processor can flush them. So what is kept from step to step is made
 * zero well before, while products of a few such numbers are still normal. It is in SI units: a
 * picometre a second, or a tenth of the weight of the lightest part. */
#define DUST 1e-12f

/* Also makes every zero positive. What is not a number stays so. */
static inline float without_dust(float a) {
    return fabsf(a) < DUST ? 0 : a;
}

static inline vec3 vec3_without_dust(vec3 a) {
    return (vec3){without_dust(a.x), without_dust(a.y), without_dust(a.z)};
}

/* The greatest speed that a spin gives any point of the box, in the same axes. */
static inline float box3_spin_speed(box3 box, vec3 spin) {
    vec3 r = vec3_max(box.high, vec3_negate(box.low)), w = vec3_abs(spin);
    return vec3_length((vec3){w.y * r.z + w.z * r.y, w.z * r.x + w.x * r.z, w.x * r.y + w.y * r.x});
}

#endif
