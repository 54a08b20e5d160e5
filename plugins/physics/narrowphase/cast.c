/* Shape casts, by conservative advancement: b moves up to the plane that parts the two shapes,
 * until they touch or one such plane is never reached. */
#include "narrowphase/patch.h"
#include "narrowphase/placing.h"
#include "shapes/terrain.h"

/* Of the pair's size: a gap below this is a touch. */
#define TOUCH 1e-4f

enum { MOST_ADVANCES = 32 };

/* What b is cast at: a convex shape or a triangle. */
typedef struct target {
    const placed_shape *shape;
    dvec3 start; /* b's origin in the world, for a shape */
    const triangle *triangle;
} target;

/* Places the target afresh, in doubles, so that a long cast is as exact as a short one. */
static void place_target(convex_pair *pair, const target *target, dvec3 moved) {
    if (target->triangle) {
        triangle shifted = triangle_shift(target->triangle, dvec3_negate(moved));
        pair_place_triangle(pair, &shifted, 0);
        return;
    }
    dvec3 origin = dvec3_add(target->start, moved);
    if (is_large_box(target->shape->shape, &pair->b))
        pair_place_box_part(pair, target->shape, pose_locate(&target->shape->pose, origin),
                            pair->b.extent);
    else
        pair_place_a(pair, target->shape, origin);
}

static bool advance(convex_pair *pair, const target *target, vec3 travel, double reach,
                    cast_hit *hit) {
    vec3 axis = vec3_direction(vec3_negate(travel), (vec3){0, 1, 0});
    double time = 0;
    for (int step = 1;; step++) {
        dvec3 moved = dvec3_scale(vec3_widen(travel), time);
        place_target(pair, target, moved);
        simplex simplex = {0};
        separation found;
        if (!find_separation(pair, axis, step > 1, &simplex, &found))
            return false;
        axis = found.normal;
        float gap = found.distance - pair_rounding(pair), closing = -vec3_dot(travel, axis);
        float touch = TOUCH * pair->size + pair->noise;
        if (gap >= (step == 1 ? 0 : touch) && !(gap <= closing * (reach - time) && closing > 0))
            return false;
        if (gap < touch || step == MOST_ADVANCES) {
            vec3 on_a = vec3_sub_scaled(found.on_b, axis, found.distance - pair->a.rounding);
            *hit = (cast_hit){(float)time, vec3_add(on_a, dvec3_narrow(moved)), axis};
            return true;
        }
        time += (gap - touch / 2) / closing;
    }
}

static bool cast_at_half_space(const convex *b, half_space solid, vec3 travel, cast_hit *hit) {
    vec3 lowest = convex_support(b, vec3_negate(solid.normal)).point;
    float height = vec3_dot(lowest, solid.normal) - solid.offset;
    float gap = height - b->rounding, closing = -vec3_dot(travel, solid.normal);
    if (gap >= 0 && !(gap <= closing && closing > 0))
        return false;
    float time = gap > 0 ? gap / closing : 0;
    vec3 point = vec3_sub_scaled(vec3_add_scaled(lowest, travel, time), solid.normal,
                                 height - closing * time);
    *hit = (cast_hit){time, point, solid.normal};
    return true;
}

typedef struct terrain_cast {
    terrain_query query;
    convex_pair pair;
    dvec3 middle; /* of the query's box, from b's origin */
    vec3 centre, travel;
    cast_hit hit;
    bool found;
} terrain_cast;

static void cast_at_triangle(terrain_query *query, const triangle *found, uint32_t index) {
    (void)index;
    terrain_cast *cast = (terrain_cast *)query;
    triangle side = triangle_shift(found, cast->middle);
    dvec3 area = triangle_area(&side);
    if (!(dvec3_dot(area, area) > 0))
        return;
    dvec3 precise = dvec3_unit(area);
    vec3 normal = dvec3_narrow(precise);
    float offset = (float)dvec3_dot(precise, side.corners[0]);
    float gap = convex_lowest(&cast->pair.b, normal) - offset;
    if (vec3_dot(cast->centre, normal) < offset ||
        gap > maximum(-vec3_dot(cast->travel, normal), 0) * query->reach)
        return;
    cast_hit hit;
    if (!advance(&cast->pair, &(target){.triangle = &side}, cast->travel, query->reach, &hit))
        return;
    /* Of triangles that are met at once, the one met by its face has the true normal. */
    float tie = TOUCH * cast->pair.size / maximum(vec3_length(cast->travel), cast->pair.noise);
    if (vec3_dot(hit.normal, normal) > ON_FACE_COSINE)
        hit.normal = normal;
    else if (cast->found && hit.fraction > cast->hit.fraction - tie)
        return;
    cast->hit = hit;
    cast->found = true;
    query->reach = minimum(hit.fraction + tie, 1);
}

static bool cast_at_terrain(const placed_shape *a, const placed_shape *b, vec3 travel,
                            collide_reach reach, cast_hit *hit) {
    quat to_terrain = quat_conjugate(a->pose.rotation);
    terrain_cast cast = {.travel = quat_rotate(to_terrain, travel)};
    pair_place_b(&cast.pair, b->shape, quat_multiply(to_terrain, b->pose.rotation), reach);
    cast.centre = convex_point(&cast.pair.b, b->shape->centre);
    box3 bounds = convex_bounds(&cast.pair.b, b->shape);
    vec3 middle = vec3_scale(vec3_add(bounds.low, bounds.high), 0.5f);
    cast.middle = vec3_widen(middle);
    cast.query = (terrain_query){dvec3_add(pose_locate(&a->pose, b->pose.position), cast.middle),
                                 vec3_sub(bounds.high, middle), vec3_widen(cast.travel), 1,
                                 .visit = cast_at_triangle};
    terrain_search(a->shape, &cast.query);
    if (cast.found)
        *hit = (cast_hit){cast.hit.fraction, quat_rotate(a->pose.rotation, cast.hit.point),
                          quat_rotate(a->pose.rotation, cast.hit.normal)};
    return cast.found;
}

bool cast_shape(const placed_shape *a, const placed_shape *b, vec3 travel, cast_hit *hit) {
    const collide_reach unlimited = {.margin = INFINITY};
    if (shape_is_terrain(a->shape))
        return cast_at_terrain(a, b, travel, unlimited, hit);
    convex_pair pair;
    pair_place_b(&pair, b->shape, b->pose.rotation, unlimited);
    if (shape_is_half_space(a->shape))
        return cast_at_half_space(&pair.b, plane_half_space(&a->pose, b->pose.position), travel,
                                  hit);
    return advance(&pair, &(target){.shape = a, .start = b->pose.position}, travel, 1, hit);
}
