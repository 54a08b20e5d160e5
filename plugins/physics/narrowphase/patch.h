/* The points where two shapes meet along one normal, before the best four are chosen. */
#ifndef PHYSICS_NARROWPHASE_PATCH_H
#define PHYSICS_NARROWPHASE_PATCH_H

#include "narrowphase/facet.h"
#include "narrowphase/separation.h"

/* Of the pair's size: points nearer than this, in place or in depth, are as good as one. */
#define PATCH_TOLERANCE 1e-3f
/* A face whose cosine with the normal is above this, 0.0014 rad, is the one that touches. */
#define ON_FACE_COSINE 0.999999f

/* A face whose cosine with the normal is below this, 84 degrees, is edge-on. */
#define LEAST_FACING 0.1f

enum { MOST_PATCH_POINTS = 3 * MOST_FACE_CORNERS + 1 };
_Static_assert((int)MOST_SCANNED_VERTICES <= (int)MOST_PATCH_POINTS, "a plane may meet them all");

typedef struct patch {
    vec3 normal; /* from a to b */
    bool on_face;
    float limit;     /* the largest distance between cores that counts */
    float rounding;  /* of both shapes */
    vec3 to_surface; /* from b's core */
    float tolerance; /* a length */
    float deepest;   /* the least separation so far */
    uint32_t count;
    manifold_point points[MOST_PATCH_POINTS];
} patch;

static inline void patch_start(patch *patch, const convex_pair *pair, vec3 normal) {
    patch->normal = normal;
    patch->on_face = false;
    patch->rounding = pair_rounding(pair);
    patch->limit = reach_along(pair->reach, normal) + patch->rounding;
    patch->to_surface = vec3_scale(normal, -pair->b.rounding);
    patch->tolerance = PATCH_TOLERANCE * pair->size + pair->noise;
    patch->deepest = INFINITY;
    patch->count = 0;
}

/* `on_b` and `distance` are of the cores. */
static inline void patch_add(patch *patch, vec3 on_b, float distance, uint32_t feature) {
    float separation = distance - patch->rounding;
    patch->points[patch->count++] =
        (manifold_point){vec3_add(on_b, patch->to_surface), separation, feature};
    patch->deepest = minimum(patch->deepest, separation);
}

/* Adds those of the `lanes` that are within the limit. */
static inline void patch_add_lanes(patch *patch, uint32_t lanes, const vec3x4 *on_b,
                                   float4 distances, uint4 features) {
    for (lanes &= mask4_bits(distances <= patch->limit); lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        patch_add(patch, vec3x4_lane(on_b, lane), distances[lane], features[lane]);
    }
}

/* Adds to every separation. */
static inline void patch_shift(patch *patch, float by) {
    for (uint32_t i = 0; i < patch->count; i++)
        patch->points[i].separation += by;
    patch->deepest += by;
}

/* The lanes of block `block` that hold one of `count` items. */
static inline uint32_t lanes_in_use(uint32_t count, uint32_t block) {
    return count - 4 * block >= 4 ? 15 : (1u << (count - 4 * block)) - 1;
}

/* Adds the corners of the two facets' overlap, as seen along the normal. One of them is a face that
 * is not edge-on. */
void patch_clip(patch *patch, const facet *of_a, const facet *of_b);

/* Adds b's points near the plane dot(normal, point) = offset. Returns b's separation from it. */
float patch_touch_plane(patch *patch, const convex *b, float offset);

/* The patch of a pair whose separation is known: never empty. */
void patch_from_separation(patch *patch, const convex_pair *pair, const separation *separation);

/* Chooses up to four points: the deepest, and those that span the most with it. Returns how many.
 */
uint32_t choose_points(const manifold_point *points, uint32_t count, vec3 normal, float tolerance,
                       manifold_point chosen[MANIFOLD_POINTS]);

/* Makes the patch, which must not be empty, the one manifold of `result`. */
static inline void patch_finish(const patch *patch, collision *result) {
    manifold *manifold = result->manifolds;
    result->count = 1;
    result->gap = 0;
    manifold->normal = patch->normal;
    manifold->on_face = patch->on_face;
    manifold->count = patch->count;
    if (patch->count > MANIFOLD_POINTS)
        manifold->count = choose_points(patch->points, patch->count, patch->normal,
                                        patch->tolerance, manifold->points);
    else
        for (uint32_t i = 0; i < patch->count; i++)
            manifold->points[i] = patch->points[i];
}

static inline void report_gap(float gap, collision *result) {
    result->count = 0;
    result->gap = maximum(gap, 0);
}

#endif
