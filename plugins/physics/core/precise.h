/* The shared vectors in doubles, and what only the physics does with them. */
#ifndef PHYSICS_CORE_PRECISE_H
#define PHYSICS_CORE_PRECISE_H

#include "core/vector.h"

#include <formats/dvector.h>

/* `a` must not be zero. */
static inline dvec3 dvec3_unit(dvec3 a) {
    return dvec3_scale(a, 1 / dvec3_length(a));
}

/* Twice the triangle's area, along its normal. */
static inline dvec3 dvec3_area(dvec3 a, dvec3 b, dvec3 c) {
    return dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a));
}

/* Turns `v` by the rotation that `q` stands for, though rounding has left its length not quite 1:
 * over kilometres that would be millimetres. */
static inline dvec3 quat_rotate_precisely(quat q, dvec3 v) {
    dvec3 axis = {q.x, q.y, q.z};
    double w = q.w;
    dvec3 twice = dvec3_scale(dvec3_cross(axis, v), 2 / (dvec3_dot(axis, axis) + w * w));
    return dvec3_add(dvec3_add_scaled(v, twice, w), dvec3_cross(axis, twice));
}

/* A place in the world, as `frame` sees it. */
static inline dvec3 pose_locate(const pose *frame, dvec3 place) {
    return quat_rotate_precisely(quat_conjugate(frame->rotation),
                                 dvec3_sub(place, frame->position));
}

#endif
