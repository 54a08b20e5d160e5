/* Where two shapes touch, and when. Knows nothing of bodies or the solver, and allocates nothing.
 *
 * `b` is always convex. `a` is any shape and, of two convex ones, usually the larger: results are
 * in world axes, measured from b's origin, so that a small part is exact on a vast floor.
 */
#ifndef PHYSICS_NARROWPHASE_COLLIDE_H
#define PHYSICS_NARROWPHASE_COLLIDE_H

#include "shapes/shape.h"

enum {
    MANIFOLD_POINTS = 4,
    MOST_MANIFOLDS = 16 /* between one convex shape and one mesh or heightfield */
};

typedef struct placed_shape {
    const shape *shape;
    pose pose;
} placed_shape;

typedef struct manifold_point {
    vec3 position;    /* on b's surface; a's is at position - separation * normal */
    float separation; /* negative in overlap */
    uint32_t feature; /* the same from step to step while the same features touch */
} manifold_point;

typedef struct manifold {
    vec3 normal; /* from a to b */
    uint32_t count;
    bool on_face; /* the normal is that of a flat face, not of an edge, corner or curve */
    manifold_point points[MANIFOLD_POINTS];
} manifold;

/* What one call leaves for the next on the same pair. Zero is empty. It is saved with the world, so
 * any bits at all must be safe. */
typedef struct collide_cache {
    uint32_t words[4];
} collide_cache;

typedef struct collide_reach {
    float margin; /* points count up to this separation */
    vec3 travel;  /* b's, relative to a, in the coming step */
} collide_reach;

typedef struct collision {
    uint32_t count; /* of manifolds: at most one unless `a` is a mesh or heightfield */
    float gap;      /* with no manifold, the shapes are at least this far apart */
    manifold manifolds[MOST_MANIFOLDS];
} collision;

/* Finds the points whose separation is at most margin + max(0, -dot(travel, normal)). */
void collide(const placed_shape *a, const placed_shape *b, collide_reach reach,
             collide_cache *cache, collision *result);

typedef struct cast_hit {
    float fraction; /* of the travel; zero if they overlap at the start */
    vec3 point;     /* on a, from where b's origin started */
    vec3 normal;    /* out of a */
} cast_hit;

/* The first touch as `b` moves by `travel` without turning. */
bool cast_shape(const placed_shape *a, const placed_shape *b, vec3 travel, cast_hit *hit);

typedef struct closest_points {
    float distance; /* negative in overlap */
    vec3 on_b;      /* from b's origin; a's is at on_b - distance * normal */
    vec3 normal;    /* from a to b */
} closest_points;

/* False if the two are more than `reach` apart. A triangle counts from both of its sides. */
bool find_closest(const placed_shape *a, const placed_shape *b, float reach, closest_points *found);

typedef struct ray_hit {
    double distance; /* zero from inside a solid */
    vec3 normal;
} ray_hit;

/* `direction` has unit length; `reach` may be INFINITY. */
bool cast_ray(const placed_shape *a, dvec3 origin, dvec3 direction, double reach, ray_hit *hit);

#endif
