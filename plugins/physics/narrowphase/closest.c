/* The points at which two shapes are nearest, or deepest in each other. */
#include "narrowphase/placing.h"
#include "narrowphase/separation.h"
#include "shapes/terrain.h"

/* `toward_b` is a guess at the normal. */
static bool measure(const convex_pair *pair, vec3 toward_b, closest_points *found) {
    separation cores;
    if (!find_separation(pair, vec3_direction(toward_b, (vec3){0, 1, 0}), false, &(simplex){0},
                         &cores))
        return false;
    *found =
        (closest_points){cores.distance - pair_rounding(pair),
                         vec3_sub_scaled(cores.on_b, cores.normal, pair->b.rounding), cores.normal};
    return true;
}

static bool measure_half_space(const convex *b, half_space solid, float reach,
                               closest_points *found) {
    vec3 lowest = vec3_sub_scaled(convex_support(b, vec3_negate(solid.normal)).point, solid.normal,
                                  b->rounding);
    *found = (closest_points){vec3_dot(lowest, solid.normal) - solid.offset, lowest, solid.normal};
    return found->distance <= reach;
}

typedef struct terrain_search_state {
    terrain_query query;
    convex_pair pair; /* its reach shrinks to the nearest so far */
    closest_points nearest;
    bool found;
} terrain_search_state;

static void measure_triangle(terrain_query *query, const triangle *triangle, uint32_t index) {
    terrain_search_state *search = (terrain_search_state *)query;
    dvec3 area = triangle_area(triangle);
    if (!(dvec3_dot(area, area) > 0))
        return;
    vec3 normal = dvec3_narrow(dvec3_unit(area));
    bool is_behind = dvec3_dot(area, triangle->corners[0]) > 0;
    closest_points found;
    pair_place_triangle(&search->pair, triangle, index);
    if (!measure(&search->pair, is_behind ? vec3_negate(normal) : normal, &found) ||
        (search->found && found.distance >= search->nearest.distance))
        return;
    search->nearest = found;
    search->found = true;
    search->pair.reach.margin = maximum(found.distance, 0);
}

static bool measure_terrain(const placed_shape *a, const placed_shape *b, collide_reach reach,
                            closest_points *found) {
    terrain_search_state search = {0};
    pair_place_b(&search.pair, b->shape,
                 quat_multiply(quat_conjugate(a->pose.rotation), b->pose.rotation), reach);
    box3 bounds = box3_grow(convex_bounds(&search.pair.b, b->shape), reach.margin);
    search.query = (terrain_query){pose_locate(&a->pose, b->pose.position),
                                   vec3_max(vec3_abs(bounds.low), vec3_abs(bounds.high)),
                                   .visit = measure_triangle};
    terrain_search(a->shape, &search.query);
    *found = (closest_points){search.nearest.distance,
                              quat_rotate(a->pose.rotation, search.nearest.on_b),
                              quat_rotate(a->pose.rotation, search.nearest.normal)};
    return search.found;
}

bool find_closest(const placed_shape *a, const placed_shape *b, float reach,
                  closest_points *found) {
    const collide_reach within = {.margin = reach};
    if (shape_is_terrain(a->shape))
        return measure_terrain(a, b, within, found);
    convex_pair pair;
    pair_place_b(&pair, b->shape, b->pose.rotation, within);
    if (shape_is_half_space(a->shape))
        return measure_half_space(&pair.b, plane_half_space(&a->pose, b->pose.position), reach,
                                  found);
    pair_place_a(&pair, a, b->pose.position);
    return measure(&pair, vec3_negate(pair.a.position), found);
}
