/* Gathers the patches of many triangles into a few manifolds, by normal. */
#ifndef PHYSICS_NARROWPHASE_CLUSTERS_H
#define PHYSICS_NARROWPHASE_CLUSTERS_H

#include "narrowphase/patch.h"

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

void clusters_add(clusters *clusters, const patch *patch);
/* Adds the followers' points to leaders of a similar normal, never as their deepest. */
void clusters_adopt(clusters *leaders, const clusters *followers);
/* `rotation` turns the clusters' frame into the world's. */
void clusters_finish(const clusters *clusters, quat rotation, collision *result);

#endif
