/* The axis along which two cores are furthest apart, or overlap least.
 *
 * Both searches work on the difference: the set of all points of b's core less points of a's. The
 * cores overlap when it holds the origin.
 */
#ifndef PHYSICS_NARROWPHASE_SEPARATION_H
#define PHYSICS_NARROWPHASE_SEPARATION_H

#include "narrowphase/convex.h"

/* Of the pair's size: beyond this overlap, the best axis near a good one may be far from best. */
#define DEEP_OVERLAP 0.2f

typedef struct difference_point {
    dvec3 point;
    core_vertex a, b;
} difference_point;

typedef struct simplex {
    uint32_t count;
    difference_point corners[3];
} simplex;

typedef struct separation {
    vec3 normal;                 /* from a to b */
    float distance;              /* of the cores along the normal; negative in overlap */
    vec3 on_b;                   /* where b's core is nearest to a's, or deepest in it */
    uint32_t vertex_a, vertex_b; /* each core's foremost along the normal */
} separation;

static inline difference_point difference_of(core_vertex a, core_vertex b) {
    return (difference_point){dvec3_sub(vec3_widen(b.point), vec3_widen(a.point)), a, b};
}

/* The point of the difference that is least along `normal`. */
HOT difference_point difference_lowest(const convex_pair *pair, vec3 normal) {
    return difference_of(convex_support(&pair->a, normal),
                         convex_support(&pair->b, vec3_negate(normal)));
}

/* Improves on `axis`, which is not zero, starting from the simplex, which may be empty and is left
 * for the next search. An axis that is not `trusted` to be near the best gets a full search in any
 * overlap. Returns false, with only the normal and distance set, as soon as one axis shows the pair
 * to be out of reach. */
bool find_separation(const convex_pair *pair, vec3 axis, bool trusted, simplex *simplex,
                     separation *found);

/* The axis of least overlap, over all directions. False if the difference is flat. */
bool find_least_overlap(const convex_pair *pair, vec3 *axis);

/* On a curve a walk is slow and only comes near the axis. If a face or a cylinder's side touches
 * along an axis that is `near` the one given, this finds it exactly. */
bool find_exact_axis(const convex_pair *pair, vec3 near, separation *found);

#endif
