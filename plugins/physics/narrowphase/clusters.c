#include "narrowphase/clusters.h"

#include <string.h>

/* Normals whose cosine is above this, 0.01 rad, share a manifold. */
#define SAME_NORMAL 0.99995f

/* NULL if no cluster's normal has a cosine above `least` with this one. */
static cluster *nearest_cluster(clusters *clusters, vec3 normal, float least) {
    cluster *nearest = NULL;
    for (cluster *each = clusters->items; each < clusters->items + clusters->count; each++) {
        float cosine = vec3_dot(each->normal, normal);
        if (cosine > least)
            nearest = each, least = cosine;
    }
    return nearest;
}

/* With no room left the shallowest patch is left out; NULL if that is this one. */
static cluster *cluster_for(clusters *clusters, const patch *patch) {
    bool full = clusters->count == MOST_MANIFOLDS;
    cluster *fresh = nearest_cluster(clusters, patch->normal, full ? SIMILAR_NORMAL : SAME_NORMAL);
    if (fresh)
        return fresh;
    fresh = &clusters->items[full ? 0 : clusters->count++];
    for (uint32_t i = 1; full && i < MOST_MANIFOLDS; i++)
        if (clusters->items[i].deepest > fresh->deepest)
            fresh = &clusters->items[i];
    if (full && fresh->deepest <= patch->deepest)
        return NULL;
    fresh->count = 0;
    fresh->deepest = INFINITY;
    return fresh;
}

/* Makes room. The best four of a part need not be the best of the whole, which are most often b's
 * own vertices, so some of those stay too. */
static void thin_out(cluster *full, float tolerance) {
    manifold_point chosen[MANIFOLD_POINTS];
    uint32_t count = choose_points(full->points, full->count, full->normal, tolerance, chosen);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < full->count && kept < CLUSTER_POINTS / 2; i++) {
        uint32_t feature = full->points[i].feature, same = 0;
        while (same < kept && full->points[same].feature != feature)
            same++;
        if (feature < TAG_OF_A && same == kept)
            full->points[kept++] = full->points[i];
    }
    memcpy(full->points + kept, chosen, count * sizeof *chosen);
    full->count = kept + count;
}

static void add_point(cluster *home, manifold_point point, float tolerance) {
    if (home->count == CLUSTER_POINTS)
        thin_out(home, tolerance);
    home->points[home->count++] = point;
}

void clusters_add(clusters *clusters, const patch *patch) {
    cluster *home = cluster_for(clusters, patch);
    if (!home)
        return;
    /* A face's normal is exact, so it wins a near tie. */
    float favour = home->count ? clusters->tolerance * (float)(patch->on_face - home->on_face) : 0;
    if (!home->count || patch->deepest - favour < home->deepest) {
        home->normal = patch->normal;
        home->on_face = patch->on_face;
    }
    home->deepest = minimum(home->deepest, patch->deepest);
    for (uint32_t i = 0; i < patch->count; i++)
        add_point(home, patch->points[i], clusters->tolerance);
}

void clusters_adopt(clusters *leaders, const clusters *followers) {
    for (const cluster *from = followers->items; from < followers->items + followers->count;
         from++) {
        cluster *home = nearest_cluster(leaders, from->normal, SIMILAR_NORMAL);
        for (uint32_t i = 0; home && i < from->count; i++) {
            manifold_point point = from->points[i];
            point.separation = maximum(point.separation, home->deepest);
            add_point(home, point, leaders->tolerance);
        }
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
