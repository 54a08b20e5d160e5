/* Rays, shape casts and overlaps. The solver may answer rays. All else tries each part in turn,
 * with Cairn's own geometry. Of two hits equally near, the part with the lower id wins. */
#include "kit/kit.h"

#include "model/objects.h"
#include "model/question.h"
#include "narrowphase/collide.h"

/* m: how far a query with no stated reach goes. */
#define LONGEST_REACH 1e6

typedef struct query {
    cairn_kit_ray path; /* first, so that the solver's calls find the rest */
    cairn_world *world;
    question question;

    cairn_hit hit;
    cairn_id *parts;
    size_t capacity, count;
} query;

bool cairn_kit_sees(const cairn_kit_ray *ray, const cairn_kit_part *part) {
    const query *query = (const struct query *)ray;
    return question_sees(&query->question, model_part(query->world->dynamics, part));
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
    double radius = 2.0 * (part->shape->outer_radius + query->question.shape->outer_radius);
    double nearest = dvec3_dot(centre, direction);
    double from = dmaximum(nearest - radius, 0), to = dminimum(nearest + radius, query->path.reach);
    placed_shape moving = {query->question.shape,
                           {along_path(query, from), query->question.rotation}};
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
        if (!question_sees(&query->question, part))
            continue;
        cairn_hit hit = (query->question.asked ? meet_shape : meet_ray)(query, part);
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
    if (question_begin(&query->question, world_scratch(query->world)))
        (!query->question.asked && SOLVER->cast_ray ? ask_solver : try_each_part)(query);
}

static bool cast(cairn_world *world, const cairn_query_shape *shape, const cairn_ray *ray,
                 const cairn_query_filter *filter, cairn_hit *hit) {
    const double *o = ray->origin;
    dvec3 way;
    if (!ray_find_direction(ray, &way))
        return false;
    query query = {.path = {sizeof query.path,
                            {o[0], o[1], o[2]},
                            {way.x, way.y, way.z},
                            ray->reach > 0 && isfinite(ray->reach) ? ray->reach : LONGEST_REACH},
                   .world = world,
                   .question = {.model = &world->model, .filter = filter, .asked = shape}};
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
                   .question = {.model = &world->model, .filter = filter, .asked = shape},
                   .parts = parts,
                   .capacity = capacity};
    bool is_finite = isfinite(position[0] + position[1] + position[2]);
    return is_finite && world_enter(world, answer, &query, NULL) ? query.count : 0;
}

const cairn_physics_queries physics_queries = {
    .size = sizeof physics_queries, .cast_ray = cast_a_ray, .cast_shape = cast, .overlap = overlap};
