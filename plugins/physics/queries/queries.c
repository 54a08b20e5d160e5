/* Rays, shape casts and overlaps. Of two hits equally near, the part with the lower id wins. */
#include "broadphase/broadphase.h"
#include "core/precise.h"

/* m: added to a path's width in the trees, for the rounding of their boxes. */
#define PATH_ROUNDING 1e-3f
/* m: a shape cast with no stated reach goes this far past where it meets a body's bounds. */
#define LONGEST_SWEEP 1e6

typedef struct query {
    dynamics *dynamics;
    const cairn_query_filter *filter;
    const cairn_query_shape *asked; /* NULL for a ray */
    shape *shape;
    quat rotation;
    uint64_t layers;
    tree_path path;
    const body *body; /* the one in hand */

    cairn_hit hit;
    cairn_id *parts;
    size_t capacity, count;
} query;

static bool sees(const query *query, const part *part) {
    const cairn_query_filter *filter = query->filter;
    if (!(query->layers >> part->layer & 1) || (part->sensor && !(filter && filter->sensors)))
        return false;
    for (size_t i = 0; filter && i < filter->ignored_count; i++)
        if (filter->ignored[i] == part->id)
            return false;
    return true;
}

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
        double radius = 2.0 * (placed->shape->outer_radius + query->shape->outer_radius);
        from = nearest > radius ? nearest - radius : 0;
        to = nearest + radius < path->reach ? nearest + radius : path->reach;
    }
    placed_shape moving = {query->shape, {along_path(path, from), query->rotation}};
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
    if (sees(query, part))
        (query->shape ? meet_shape : meet_ray)(query, part->id, &placed);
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

/* False if the shape asked with is not valid. */
static bool begin(query *query) {
    dynamics *dynamics = query->dynamics;
    dynamics_prepare(dynamics->world);
    broadphase_update(dynamics, &dynamics->early_events);
    query->layers = query->filter && query->filter->layer_count ? 0 : UINT64_MAX;
    for (size_t i = 0; query->filter && i < query->filter->layer_count; i++) {
        uint32_t layer = layers_find(&dynamics->model->layers, query->filter->layers[i]);
        query->layers |= layer == NONE ? 0 : (uint64_t)1 << layer;
    }
    query->path.half = vec3_all(PATH_ROUNDING);

    const cairn_query_shape *asked = query->asked;
    if (!asked)
        return true;
    quat q = quat_load(asked->rotation);
    query->rotation = vec3_is_zero(quat_vector(q)) ? NO_ROTATION : quat_normalize(q);
    shape_definition definition = {.type = asked->type,
                                   .size = vec3_load(asked->size),
                                   .radius = asked->radius,
                                   .length = asked->length};
    cairn_error unused;
    const shape_traits *traits = shape_traits_of(asked->type);
    if (traits && traits->is_primitive &&
        isfinite(query->rotation.x + query->rotation.y + query->rotation.z + query->rotation.w))
        query->shape = shape_create(world_scratch(dynamics->world), &definition, &unused);
    if (!query->shape)
        return false;
    box3 box = box3_transform(query->shape->bounds, (transform){.rotation = query->rotation});
    query->path.half = vec3_add(query->path.half, vec3_max(vec3_abs(box.low), vec3_abs(box.high)));
    return true;
}

static void trace(void *context) {
    query *query = context;
    if (begin(query))
        broadphase_trace(query->dynamics, HOME_AWAKE, query->path, visit_body, query);
}

static bool cast(cairn_world *world, const cairn_query_shape *shape, const cairn_ray *ray,
                 const cairn_query_filter *filter, cairn_hit *hit) {
    const double *o = ray->origin, *d = ray->direction;
    double largest = fmax(fabs(d[0]), fmax(fabs(d[1]), fabs(d[2])));
    if (!isfinite(o[0] + o[1] + o[2]) || !isfinite(d[0] * 0 + d[1] * 0 + d[2] * 0) ||
        largest == 0 || !(ray->reach >= 0))
        return false;
    dvec3 way = {d[0] / largest, d[1] / largest, d[2] / largest};
    double length = dvec3_length(way);
    query query = {.dynamics = world->dynamics,
                   .filter = filter,
                   .asked = shape,
                   .path = {.origin = dvec3_load(o),
                            .direction = {way.x / length, way.y / length, way.z / length},
                            .reach = ray->reach > 0 ? ray->reach : INFINITY}};
    if (!world_enter(world, trace, &query, NULL) || !query.hit.part)
        return false;
    *hit = query.hit;
    return true;
}

static bool cast_a_ray(cairn_world *world, const cairn_ray *ray, const cairn_query_filter *filter,
                       cairn_hit *nearest) {
    return cast(world, NULL, ray, filter, nearest);
}

static void gather_overlaps(void *context) {
    query *query = context;
    dynamics *dynamics = query->dynamics;
    if (!begin(query))
        return;
    placed_shape asked = {query->shape, {query->path.origin, query->rotation}};
    dbox bounds =
        dbox_around(query->path.origin, (box3){vec3_negate(query->path.half), query->path.half});
    dynamics->scratch.count = dynamics->ranking.count = 0;
    for (body_home home = HOME_STATIC; home <= HOME_PLANES; home++)
        broadphase_query(dynamics, dynamics->heap, home, bounds, &dynamics->scratch);
    FOR_EACH (slot, dynamics->scratch) {
        const body *body = body_at(dynamics, *slot);
        for (uint32_t i = 0; i < body_member_count(body); i++) {
            const part *part = member_part(dynamics, body, i);
            placed_shape placed = {part->shape, body_member_pose(body, i, part)};
            cast_hit hit;
            if (sees(query, part) && cast_shape(&placed, &asked, vec3_all(0), &hit))
                ranking_add(dynamics->heap, &dynamics->ranking, part->id, 0);
        }
    }
    ranking_sort(&dynamics->ranking);
    query->count = dynamics->ranking.count;
    for (size_t i = 0; i < query->count && i < query->capacity; i++)
        query->parts[i] = dynamics->ranking.items[i].first;
}

static size_t overlap(cairn_world *world, const cairn_query_shape *shape, const double position[3],
                      const cairn_query_filter *filter, cairn_id *parts, size_t capacity) {
    query query = {.dynamics = world->dynamics,
                   .filter = filter,
                   .asked = shape,
                   .path.origin = dvec3_load(position),
                   .parts = parts,
                   .capacity = capacity};
    bool finite = isfinite(position[0] + position[1] + position[2]);
    return finite && world_enter(world, gather_overlaps, &query, NULL) ? query.count : 0;
}

const cairn_physics_queries physics_queries = {sizeof physics_queries, cast_a_ray, cast, overlap};
