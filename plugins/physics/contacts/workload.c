#include "contacts/workload.h"

#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "dynamics/workers.h"
#include "shapes/polyhedron.h"
#include "shapes/terrain.h"

enum {
    SEARCHED_EFFORT = 3,     /* of a shape whose deepest overlap is found by iteration */
    CORNERS_PER_EFFORT = 256 /* finding a hull's farthest corner walks its edges */
};

/* Above any limit, and small enough that a sum over all pairs cannot overflow. */
#define LARGEST_BOUND UINT32_MAX

workload shape_workload(const shape *shape) {
    if (shape_is_terrain(shape))
        return (workload){1, 1, shape->terrain->triangle_count};
    if (shape->traits->core == CORE_POLYHEDRON)
        return (workload){
            1, SEARCHED_EFFORT + shape->polyhedron->surface.vertex_count / CORNERS_PER_EFFORT, 0};
    return (workload){1, shape->traits->core == CORE_CYLINDER ? SEARCHED_EFFORT : 1, 0};
}

static workload body_workload(const dynamics *dynamics, uint32_t slot) {
    const body *body = body_at(dynamics, slot);
    return body->compound ? body->compound->workload
                          : shape_workload(part_at(dynamics, body->part)->shape);
}

static uint64_t bounded_product(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) || product > LARGEST_BOUND ? LARGEST_BOUND
                                                                             : product;
}

workload pair_workload_bound(const dynamics *dynamics, const pair *pair) {
    workload a = body_workload(dynamics, pair->a), b = body_workload(dynamics, pair->b);
    return (workload){bounded_product(a.part_pairs, b.part_pairs),
                      bounded_product(a.effort, b.part_pairs) +
                          bounded_product(b.effort - b.part_pairs, a.part_pairs),
                      bounded_product(a.triangles, b.effort) +
                          bounded_product(b.triangles, a.effort)};
}

uint64_t pair_triangle_bound(const dynamics *dynamics, const pair *pair) {
    const body *a = body_at(dynamics, pair->a), *b = body_at(dynamics, pair->b);
    const shape *ground = part_at(dynamics, a->part)->shape;
    workload of_b = body_workload(dynamics, pair->b);
    if (a->compound || a->motion_type != MOTION_STATIC || of_b.triangles)
        return pair_workload_bound(dynamics, pair).triangles;
    double diagonal = dvec3_length(dvec3_sub(b->bounds.high, b->bounds.low));
    return (uint64_t)dminimum(terrain_most_within(ground->terrain, diagonal) * (double)of_b.effort,
                              LARGEST_BOUND);
}

/* `reach` is that of `convex`, relative to `terrain`. */
static uint64_t triangles_in_reach(const placed_shape *terrain, const placed_shape *convex,
                                   collide_reach reach, uint64_t most) {
    const shape *shape = convex->shape;
    quat inward = quat_conjugate(terrain->pose.rotation);
    transform turned = {.rotation = quat_multiply(inward, convex->pose.rotation)};
    dvec3 origin = pose_locate(&terrain->pose, convex->pose.position);
    dvec3 centre = dvec3_offset(origin, transform_point(turned, shape->centre));
    if (terrain_clearance(terrain->shape, centre) - shape->outer_radius >
        reach.margin + vec3_length(reach.travel))
        return 0;
    box3 box = box3_grow(box3_transform(shape->bounds, turned), reach.margin);
    vec3 middle = vec3_scale(vec3_add(box.low, box.high), 0.5f);
    terrain_query query = {.origin = dvec3_offset(origin, middle),
                           .half = vec3_sub(box.high, middle),
                           .travel = vec3_widen(quat_rotate(inward, reach.travel)),
                           .reach = 1};
    return terrain_count(terrain->shape, &query, most);
}

static placed_shape place_member(const dynamics *dynamics, const body *body, uint32_t member) {
    const part *part = member_part(dynamics, body, member);
    return (placed_shape){part->shape, body_member_pose(body, member, part)};
}

static workload members_workload(const dynamics *dynamics, const pair *pair, uint32_t member_a,
                                 uint32_t member_b, uint64_t most_triangles) {
    placed_shape a = place_member(dynamics, body_at(dynamics, pair->a), member_a);
    placed_shape b = place_member(dynamics, body_at(dynamics, pair->b), member_b);
    workload of_a = shape_workload(a.shape), of_b = shape_workload(b.shape);
    workload load = {1, of_a.effort + of_b.effort - 1, 0};
    if (!of_a.triangles && !of_b.triangles)
        return load;
    encounter met;
    encounter_begin(&met, dynamics, pair, whole_step(dynamics, 1));
    collide_reach reach = pair_reach(dynamics, &met);
    if (shape_is_convex(b.shape)) {
        load.triangles = triangles_in_reach(&a, &b, reach, most_triangles);
    } else if (shape_is_convex(a.shape)) {
        reach.travel = vec3_negate(reach.travel);
        load.triangles = triangles_in_reach(&b, &a, reach, most_triangles);
    }
    load.triangles *= load.effort;
    return load;
}

/* It takes the same turns as pair_collide(), short of colliding anything. */
workload pair_workload(dynamics *dynamics, const pair *pair, workload most) {
    encounter met;
    encounter_begin(&met, dynamics, pair, whole_step(dynamics, 1));
    const body *a = body_at(dynamics, pair->a), *b = body_at(dynamics, pair->b);
    if (!pair_is_outdated(pair, a, b, dynamics->step_time))
        return (workload){.part_pairs = pair->count};
    if (!pair->count &&
        bodies_clearance(dynamics, &met, dvec3_between(a->position, b->position)) > 0)
        return (workload){0};
    if (!a->compound && !b->compound)
        return parts_collide(dynamics, a->part, b->part)
                   ? members_workload(dynamics, pair, 0, 0, most.triangles)
                   : (workload){0};

    worker *worker = workers_own(dynamics);
    pair_list_members(dynamics, worker, &met, most.part_pairs);
    workload load = {.effort = worker->candidates.count}; /* each cost a search, even if in vain */
    for (uint32_t i = 0; i < worker->member_pairs.count && workload_is_within(load, most); i++) {
        const rank *members = &worker->member_pairs.items[i];
        workload_add(&load, members_workload(dynamics, pair, (uint32_t)members->first,
                                             (uint32_t)members->second, most.triangles));
    }
    return load;
}
