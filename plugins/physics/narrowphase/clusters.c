#include "narrowphase/clusters.h"

#include <string.h>

/* Normals whose cosine is above the first, 0.01 rad, share a manifold; above the second, 0.14 rad,
 * they do so once there is no room for another. */
#define SAME_NORMAL 0.99995f
#define SIMILAR_NORMAL 0.99f

/* NULL if the patch is the one to leave out. */
static cluster *cluster_for(clusters *clusters, const patch *patch) {
    cluster *nearest = NULL, *shallowest = clusters->items;
    float best = clusters->count < MOST_MANIFOLDS ? SAME_NORMAL : SIMILAR_NORMAL;
    for (cluster *each = clusters->items; each < clusters->items + clusters->count; each++) {
        float cosine = vec3_dot(each->normal, patch->normal);
        if (cosine > best)
            nearest = each, best = cosine;
        if (each->deepest > shallowest->deepest)
            shallowest = each;
    }
    if (nearest)
        return nearest;
    if (clusters->count == MOST_MANIFOLDS && shallowest->deepest <= patch->deepest)
        return NULL;
    cluster *fresh =
        clusters->count < MOST_MANIFOLDS ? &clusters->items[clusters->count++] : shallowest;
    fresh->count = 0;
    fresh->deepest = INFINITY;
    return fresh;
}

void clusters_add(clusters *clusters, const patch *patch) {
    cluster *home = cluster_for(clusters, patch);
    if (!home)
        return;
    if (!home->count || patch->deepest < home->deepest) {
        home->deepest = patch->deepest;
        home->normal = patch->normal;
        home->on_face = patch->on_face;
    }
    for (uint32_t i = 0; i < patch->count; i++) {
        if (home->count == CLUSTER_POINTS) {
            manifold_point chosen[MANIFOLD_POINTS];
            home->count =
                choose_points(home->points, home->count, home->normal, clusters->tolerance, chosen);
            memcpy(home->points, chosen, home->count * sizeof *chosen);
        }
        home->points[home->count++] = patch->points[i];
    }
}

void clusters_finish(const clusters *clusters, quat rotation, collision *result) {
    mat3 axes = quat_matrix(rotation);
    result->count = clusters->count;
    result->gap = 0;
    for (uint32_t i = 0; i < clusters->count; i++) {
        const cluster *from = &clusters->items[i];
        manifold *to = &result->manifolds[i];
        to->normal = mat3_apply(&axes, from->normal);
        to->on_face = from->on_face;
        to->points[0] = from->points[0];
        to->count = from->count == 1 ? 1
                                     : choose_points(from->points, from->count, from->normal,
                                                     clusters->tolerance, to->points);
        for (uint32_t k = 0; k < to->count; k++)
            to->points[k].position = mat3_apply(&axes, to->points[k].position);
    }
}
