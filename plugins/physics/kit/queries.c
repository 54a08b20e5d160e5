/* Rays, shape casts and overlaps. The solver may answer rays. All else tries each part in turn,
 * with Cairn's own geometry. Of two hits equally near, the part with the lower id wins. */
#include "kit/kit.h"

#include "model/objects.h"
#include "narrowphase/collide.h"

/* m: how far a query with no stated reach goes. */
#define LONGEST_REACH 1e6

typedef struct query {
    cairn_kit_ray path; /* first, so that the solver's calls find the rest */
    cairn_world *world;
    const cairn_query_filter *filter;
    const cairn_query_shape *asked; /* NULL for a ray */
    uint64_t layers;
    placed_shape probe;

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

bool cairn_kit_sees(const cairn_kit_ray *ray, const cairn_kit_part *part) {
    const query *query = (const struct query *)ray;
    return sees(query, model_part(query->world->dynamics, part));
}

/* False if the shape asked with is not valid. */
static bool begin(query *query) {
    const cairn_query_filter *filter = query->filter;
    query->layers = filter && filter->layer_count ? 0 : UINT64_MAX;
    for (size_t i = 0; filter && i < filter->layer_count; i++) {
        uint32_t layer = layers_find(&query->world->model.layers, filter->layers[i]);
        query->layers |= layer == NONE ? 0 : layer_bit(layer);
    }
    const cairn_query_shape *asked = query->asked;
    if (!asked)
        return true;
    dquat rotation = dquat_load_floats(asked->rotation);
    const shape_traits *traits = shape_traits_of(asked->type);
    if (!traits || !traits->is_primitive ||
        !isfinite(rotation.x + rotation.y + rotation.z + rotation.w))
        return false;
    shape_definition definition = {.type = asked->type,
                                   .size = vec3_load(asked->size),
                                   .radius = asked->radius,
                                   .length = asked->length};
    query->probe = (placed_shape){shape_create(world_scratch(query->world), &definition, NULL),
                                  {.rotation = dquat_narrow(dquat_unit(rotation))}};
    return query->probe.shape;
}

static dvec3 along_path(const query *query, double distance) {
    return dvec3_add_scaled(dvec3_load(query->path.origin), dvec3_load(query->path.direction),
                            distance);
}

static cairn_hit make_hit(const part *part, double distance, dvec3 point, vec3 normal) {
    return (cairn_hit){
        part->id, distance, {point.x, point.y, point.z}, {normal.x, normal.y, normal.z}};
}

/* These two give a hit with no part for a miss. */

static cairn_hit meet_ray(const query *query, const part *part) {
    const cairn_kit_ray *path = &query->path;
    ray_hit hit;
    return cast_ray(&(placed_shape){part->shape, part->motion.pose}, dvec3_load(path->origin),
                    dvec3_load(path->direction), path->reach, &hit)
               ? make_hit(part, hit.distance, along_path(query, hit.distance), hit.normal)
               : (cairn_hit){0};
}

/* Only the stretch of the path that passes the part is swept, which keeps a long cast precise. */
static cairn_hit meet_shape(const query *query, const part *part) {
    dvec3 direction = dvec3_load(query->path.direction);
    dvec3 centre = dvec3_sub(pose_point(part->motion.pose, part->shape->centre),
                             dvec3_load(query->path.origin));
    double radius = 2.0 * (part->shape->outer_radius + query->probe.shape->outer_radius);
    double nearest = dvec3_dot(centre, direction);
    double from = dmaximum(nearest - radius, 0), to = dminimum(nearest + radius, query->path.reach);
    placed_shape moving = query->probe;
    moving.pose.position = along_path(query, from);
    cast_hit hit;
    return from <= to && dvec3_length(dvec3_reject(centre, direction)) <= radius &&
                   cast_shape(&(placed_shape){part->shape, part->motion.pose}, &moving,
                              dvec3_narrow(dvec3_scale(direction, to - from)), &hit)
               ? make_hit(part, from + (to - from) * hit.fraction,
                          dvec3_offset(moving.pose.position, hit.point), hit.normal)
               : (cairn_hit){0};
}

static void try_each_part(query *query) {
    roster_list order = objects_in_order(query->world, CAIRN_PART);
    FOR_EACH (entry, order) {
        const part *part = &query->world->model.parts.items[entry->slot];
        if (!sees(query, part))
            continue;
        cairn_hit hit = (query->asked ? meet_shape : meet_ray)(query, part);
        if (!hit.part)
            continue;
        if (!query->hit.part || hit.distance < query->hit.distance)
            query->hit = hit;
        if (query->count < query->capacity)
            query->parts[query->count] = hit.part;
        query->count++;
    }
}

static void ask_solver(query *query) {
    dynamics *dynamics = query->world->dynamics;
    solver_update(dynamics);
    cairn_hit hit = {0};
    if (!SOLVER->cast_ray(dynamics->solver, &query->path, &hit))
        return;
    dvec3_store(hit.point, along_path(query, hit.distance));
    query->hit = hit;
}

static void answer(void *context) {
    query *query = context;
    if (begin(query))
        (!query->asked && SOLVER->cast_ray ? ask_solver : try_each_part)(query);
}

static bool cast(cairn_world *world, const cairn_query_shape *shape, const cairn_ray *ray,
                 const cairn_query_filter *filter, cairn_hit *hit) {
    const double *o = ray->origin, *d = ray->direction;
    double largest = fmax(fabs(d[0]), fmax(fabs(d[1]), fabs(d[2])));
    if (!isfinite(o[0] + o[1] + o[2]) || !isfinite(d[0] * 0 + d[1] * 0 + d[2] * 0) ||
        largest == 0 || !(ray->reach >= 0))
        return false;
    dvec3 way = dvec3_unit((dvec3){d[0] / largest, d[1] / largest, d[2] / largest});
    query query = {.path = {sizeof query.path,
                            {o[0], o[1], o[2]},
                            {way.x, way.y, way.z},
                            ray->reach > 0 && isfinite(ray->reach) ? ray->reach : LONGEST_REACH},
                   .world = world,
                   .filter = filter,
                   .asked = shape};
    if (!world_enter(world, answer, &query, NULL) || !query.hit.part)
        return false;
    *hit = query.hit;
    return true;
}

static bool cast_a_ray(cairn_world *world, const cairn_ray *ray, const cairn_query_filter *filter,
                       cairn_hit *nearest) {
    return cast(world, NULL, ray, filter, nearest);
}

/* An overlap is a cast with no reach. */
static size_t overlap(cairn_world *world, const cairn_query_shape *shape, const double position[3],
                      const cairn_query_filter *filter, cairn_id *parts, size_t capacity) {
    query query = {.path = {.origin = {position[0], position[1], position[2]}, .direction = {1}},
                   .world = world,
                   .filter = filter,
                   .asked = shape,
                   .parts = parts,
                   .capacity = capacity};
    bool is_finite = isfinite(position[0] + position[1] + position[2]);
    return is_finite && world_enter(world, answer, &query, NULL) ? query.count : 0;
}

const cairn_physics_queries physics_queries = {
    .size = sizeof physics_queries, .cast_ray = cast_a_ray, .cast_shape = cast, .overlap = overlap};
