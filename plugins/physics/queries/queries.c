/* Rays, shape casts and overlaps. Of two hits equally near, the part with the lower id wins. */
#include "core/precise.h"
#include "queries/gather.h"

/* m: a shape cast with no stated reach goes this far past where it meets a body's bounds. */
#define LONGEST_SWEEP 1e6

typedef struct query {
    const dynamics *dynamics;
    question question;
    tree_path path;
    const body *body; /* the one in hand */

    cairn_hit hit;
    cairn_id *parts;
    size_t capacity, count;
} query;

static dvec3 along_path(const tree_path *path, double distance) {
    return dvec3_add_scaled(path->origin, path->direction, distance);
}

static void offer(query *query, cairn_id part, double distance, dvec3 point, vec3 normal) {
    cairn_hit *best = &query->hit;
    if (!best->part || distance < best->distance ||
        (distance == best->distance && part < best->part))
        *best = (cairn_hit){
            part, distance, {point.x, point.y, point.z}, {normal.x, normal.y, normal.z}};
}

static void meet_ray(query *query, cairn_id part, const placed_shape *placed) {
    ray_hit hit;
    if (cast_ray(placed, query->path.origin, query->path.direction, query->path.reach, &hit))
        offer(query, part, hit.distance, along_path(&query->path, hit.distance), hit.normal);
}

/* Only the stretch of the path that passes the part is swept, which keeps a long cast precise. */
static void meet_shape(query *query, cairn_id part, const placed_shape *placed) {
    const tree_path *path = &query->path;
    double from = 0, to = path->reach < LONGEST_SWEEP ? path->reach : LONGEST_SWEEP;
    if (isfinite(placed->shape->outer_radius)) {
        dvec3 centre = pose_point(placed->pose, placed->shape->centre);
        double nearest = dvec3_dot(dvec3_sub(centre, path->origin), path->direction);
        double radius = 2.0 * (placed->shape->outer_radius + query->question.shape->outer_radius);
        from = nearest > radius ? nearest - radius : 0;
        to = nearest + radius < path->reach ? nearest + radius : path->reach;
    }
    placed_shape moving = {query->question.shape,
                           {along_path(path, from), query->question.rotation}};
    cast_hit hit;
    if (from <= to &&
        cast_shape(placed, &moving, vec3_scale(dvec3_narrow(path->direction), (float)(to - from)),
                   &hit))
        offer(query, part, from + (to - from) * hit.fraction,
              dvec3_offset(moving.pose.position, hit.point), hit.normal);
}

static double visit_member(void *context, uint32_t member, double reach) {
    query *query = context;
    const part *part = member_part(query->dynamics, query->body, member);
    placed_shape placed = {part->shape, body_member_pose(query->body, member, part)};
    if (question_sees(&query->question, part))
        (query->question.shape ? meet_shape : meet_ray)(query, part->id, &placed);
    return query->hit.part ? query->hit.distance : reach;
}

/* A compound's own tree of parts is in its frame. */
static double visit_body(void *context, uint32_t slot, double reach) {
    query *query = context;
    const body *body = query->body = body_at(query->dynamics, slot);
    if (!body->compound)
        return visit_member(query, 0, reach);
    pose frame = body_pose(body);
    quat inward = quat_conjugate(frame.rotation);
    box3 around = {vec3_negate(query->path.half), query->path.half};
    tree_path local = {pose_locate(&frame, query->path.origin),
                       quat_rotate_precisely(inward, query->path.direction),
                       box3_transform(around, (transform){.rotation = inward}).high, reach};
    return tree_trace(&body->compound->tree, &local, visit_member, query);
}

static void trace(void *context, heap *scratch) {
    query *query = context;
    if (!question_begin(&query->question, scratch))
        return;
    query->path.half = query->question.half;
    broadphase_trace(query->dynamics, HOME_AWAKE, query->path, visit_body, query);
}

static bool cast(cairn_world *world, const cairn_query_shape *shape, const cairn_ray *ray,
                 const cairn_query_filter *filter, cairn_hit *hit) {
    dvec3 direction;
    if (!ray_find_direction(ray, &direction))
        return false;
    query query = {.dynamics = world->dynamics,
                   .question = {.model = &world->model, .filter = filter, .asked = shape},
                   .path = {.origin = dvec3_load(ray->origin),
                            .direction = direction,
                            .reach = ray->reach > 0 ? ray->reach : INFINITY}};
    if (!world_share(world, trace, &query) || !query.hit.part)
        return false;
    *hit = query.hit;
    return true;
}

static bool cast_a_ray(cairn_world *world, const cairn_ray *ray, const cairn_query_filter *filter,
                       cairn_hit *nearest) {
    return cast(world, NULL, ray, filter, nearest);
}

static void gather_overlaps(void *context, heap *scratch) {
    query *query = context;
    question *question = &query->question;
    if (!question_begin(question, scratch) || !question->shape)
        return;
    placed_shape asked = {question->shape, {query->path.origin, question->rotation}};
    placed_parts near = {0};
    ranking found = {0};
    gather_parts(query->dynamics, question, scratch, query->path.origin, 0, &near);
    FOR_EACH (each, near) {
        cast_hit hit;
        if (cast_shape(&each->placed, &asked, vec3_all(0), &hit))
            ranking_add(scratch, &found, each->id, 0);
    }
    ranking_sort(&found);
    query->count = found.count;
    for (size_t i = 0; i < query->count && i < query->capacity; i++)
        query->parts[i] = found.items[i].first;
}

static size_t overlap(cairn_world *world, const cairn_query_shape *shape, const double position[3],
                      const cairn_query_filter *filter, cairn_id *parts, size_t capacity) {
    query query = {.dynamics = world->dynamics,
                   .question = {.model = &world->model, .filter = filter, .asked = shape},
                   .path.origin = dvec3_load(position),
                   .parts = parts,
                   .capacity = capacity};
    bool finite = isfinite(position[0] + position[1] + position[2]);
    return finite && world_share(world, gather_overlaps, &query) ? query.count : 0;
}

const cairn_physics_queries physics_queries = {sizeof physics_queries, cast_a_ray, cast, overlap};
