/* From two places in the world to one small frame of floats around `b`. */
#ifndef PHYSICS_NARROWPHASE_PLACING_H
#define PHYSICS_NARROWPHASE_PLACING_H

#include "narrowphase/convex.h"

/* A solid half-space, dot(normal, point) <= offset, in world axes from b's origin. */
typedef struct half_space {
    vec3 normal;
    float offset;
} half_space;

static inline half_space plane_half_space(const pose *plane, dvec3 origin) {
    dvec3 normal = quat_rotate_precisely(plane->rotation, (dvec3){0, 1, 0});
    return (half_space){dvec3_narrow(normal),
                        (float)dvec3_dot(normal, dvec3_sub(plane->position, origin))};
}

/* A pair with only `b` in it, at the origin; `a` is a flat without rounding or tolerances. */
static inline void pair_place_b(convex_pair *pair, const shape *b, quat rotation,
                                collide_reach reach) {
    convex_place(&pair->b, b, vec3_all(0), rotation, TAG_OF_B);
    pair->reach = reach;
    pair->a.rounding = pair->a.extent = 0;
    pair->a.size = INFINITY;
    pair_measure(pair);
}

/* Adds a convex `a`, in world axes. */
static inline void pair_place_a(convex_pair *pair, const placed_shape *a, dvec3 origin) {
    convex_place(&pair->a, a->shape, dvec3_between(origin, a->pose.position), a->pose.rotation,
                 TAG_OF_A);
    pair_measure(pair);
}

/* Whether `a` is a box so much larger than b that the two functions below pay. */
static inline bool is_large_box(const shape *a, const convex *b) {
    return a->traits->core == CORE_BOX && a->outer_radius > 3 * b->extent;
}

/* In these two, `local` is b's origin in the box's frame, and b stays within `room` of it. */

/* Gives the one face of the box that b can meet, if there is only one. */
bool find_only_face(const placed_shape *box, dvec3 local, double room, half_space *face);
/* Adds as `a` only the part of the box that is near b, which floats can place exactly. */
void pair_place_box_part(convex_pair *pair, const placed_shape *box, dvec3 local, double room);

/* b's box in the frame that it is placed in. */
box3 convex_bounds(const convex *b, const shape *shape);

#endif
