/* Gathers the patches of many triangles into a few manifolds, by normal. */
#ifndef PHYSICS_NARROWPHASE_CLUSTERS_H
#define PHYSICS_NARROWPHASE_CLUSTERS_H

#include "narrowphase/patch.h"

/* Normals whose cosine is above this, 0.14 rad, can stand in for each other at need. */
#define SIMILAR_NORMAL 0.99f

enum { CLUSTER_POINTS = 32 };

typedef struct cluster {
    vec3 normal; /* that of its deepest patch */
    bool on_face;
    float deepest;
    uint32_t count;
    manifold_point points[CLUSTER_POINTS];
} cluster;

typedef struct clusters {
    uint32_t count;
    float tolerance; /* as a patch's */
    cluster items[MOST_MANIFOLDS];
} clusters;

static inline void clusters_start(clusters *clusters, float tolerance) {
    clusters->count = 0;
    clusters->tolerance = tolerance;
}

static inline float clusters_deepest(const clusters *clusters) {
    float deepest = INFINITY;
    for (uint32_t i = 0; i < clusters->count; i++)
        deepest = minimum(deepest, clusters->items[i].deepest);
    return deepest;
}

void clusters_add(clusters *clusters, const patch *patch);
/* Adds the followers' points to leaders of a similar normal, never as their deepest. */
void clusters_adopt(clusters *leaders, const clusters *followers);
/* `rotation` turns the clusters' frame into the world's. */
void clusters_finish(const clusters *clusters, quat rotation, collision *result);

#endif
