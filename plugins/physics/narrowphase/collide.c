#include "narrowphase/pairs.h"
#include "narrowphase/patch.h"
#include "narrowphase/placing.h"

static void collide_half_space(const convex_pair *pair, half_space solid, collision *result) {
    patch patch;
    patch_start(&patch, pair, solid.normal);
    float gap = patch_touch_plane(&patch, &pair->b, solid.offset);
    if (patch.count)
        patch_finish(&patch, result);
    else
        report_gap(gap, result);
}

static void collide_convex(const convex_pair *pair, collide_cache *cache, collision *result) {
    core_kind a = pair->a.kind, b = pair->b.kind;
    if (a == CORE_BOX && b == CORE_BOX)
        collide_boxes(pair, cache, result);
    else if ((a == CORE_POINT && b != CORE_POLYHEDRON) || (b == CORE_POINT && a != CORE_POLYHEDRON))
        collide_point_core(pair, result);
    else if (a == CORE_SEGMENT && b == CORE_SEGMENT)
        collide_segments(pair, result);
    else
        collide_cores(pair, cache, result);
}

static void collide_large_box(convex_pair *pair, const placed_shape *box, dvec3 origin,
                              collide_cache *cache, collision *result) {
    dvec3 local = pose_locate(&box->pose, origin);
    float room = pair->b.extent + pair->reach.margin + vec3_length(pair->reach.travel);
    half_space face;
    if (find_only_face(box, local, room, &face)) {
        collide_half_space(pair, face, result);
    } else {
        pair_place_box_part(pair, box, local, room);
        collide_convex(pair, cache, result);
    }
}

void collide(const placed_shape *a, const placed_shape *b, collide_reach reach,
             collide_cache *cache, collision *result) {
    if (shape_is_terrain(a->shape)) {
        collide_terrain(a, b, reach, cache, result);
        return;
    }
    convex_pair pair;
    pair_place_b(&pair, b->shape, b->pose.rotation, reach);
    if (shape_is_half_space(a->shape)) {
        collide_half_space(&pair, plane_half_space(&a->pose, b->pose.position), result);
    } else if (is_large_box(a->shape, &pair.b)) {
        collide_large_box(&pair, a, b->pose.position, cache, result);
    } else {
        pair_place_a(&pair, a, b->pose.position);
        collide_convex(&pair, cache, result);
    }
}
