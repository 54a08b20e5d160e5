/* One of the two parts of a collision, for manifolds.c and building.c. */
#ifndef PHYSICS_CONTACTS_SIDE_H
#define PHYSICS_CONTACTS_SIDE_H

#include "dynamics/state.h"

typedef struct side {
    const body *body;
    const part *part;
    uint32_t member;
    placed_shape placed;
    vec3 velocity; /* of the centre of the part's shape */
    vec3 spin;
} side;

static inline bool has_axis(const side *side) {
    return side->part->shape->traits->has_axis;
}

static inline vec3 axis_of(const side *side) {
    return quat_rotate(side->placed.pose.rotation, (vec3){0, 1, 0});
}

static inline float deepest(const manifold *manifold) {
    float gap = manifold->points[0].separation;
    for (uint32_t i = 1; i < manifold->count; i++)
        gap = minimum(gap, manifold->points[i].separation);
    return gap;
}

/* How a manifold's points become a contact's. */
typedef struct placing {
    bool flipped; /* the manifold's second shape is body a's */
    vec3 origin;  /* of the manifold's points, from b's centre */
    vec3 ahead;   /* b's travel, relative to a, to where the manifold was found */
    vec3 offset;  /* the pair's */
    float margin, skin;
} placing;

/* Adds a contact to the worker's for each manifold. Returns whether they may be used again in later
 * steps. */
bool contacts_build(const dynamics *dynamics, worker *worker, const side *a, const side *b,
                    const collision *found, const placing *placing, slice slice);

#endif
