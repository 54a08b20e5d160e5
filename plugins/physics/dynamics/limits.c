/* Refuses a step whose work would be out of all proportion to the world, before any of it is done.
 *
 * Thousands of parts on one spot make millions of contacts, and no method avoids that. The counts
 * here depend on the world's state alone, and never on a clock or on free memory, so the same step
 * is refused on every machine.
 */
#include "dynamics/limits.h"

#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "contacts/workload.h"
#include "dynamics/life.h"
#include "dynamics/workers.h"
#include "forces/forces.h"
#include "model/objects.h"
#include "shapes/polyhedron.h"

#include <formats/error.h>
#include <inttypes.h>

/* Wetting a sphere, and a capsule or a cylinder, costs as much as clipping so many triangles. */
enum { SPHERE_TRIANGLES = 8, ROUND_TRIANGLES = 256 };

static label body_label(const dynamics *dynamics, uint32_t slot) {
    return object_label(dynamics->model, CAIRN_PART, body_at(dynamics, slot)->part);
}

static bool admit_step_count(const model *model, cairn_error *error) {
    return model->step < LAST_STEP ||
           error_set(error, "the world has reached the limit of %" PRIu64 " steps", LAST_STEP);
}

/* Searches again for the moves that wait, if any do. Returns whether the pairs are up to date. */
static bool retry_broadphase(dynamics *dynamics) {
    if (dynamics->broadphase.overfull) {
        dynamics->broadphase.overfull = false;
        broadphase_update(dynamics, &dynamics->early_events);
        bodies_wake(dynamics);
    }
    return !dynamics->broadphase.overfull;
}

static bool admit_bodies(dynamics *dynamics, cairn_error *error) {
    if (retry_broadphase(dynamics))
        return true;
    uint32_t slot = world_slot(dynamics->world, CAIRN_PART, dynamics->broadphase.crowded_part);
    return error_set(error,
                     "%s: too many parts are in one place: the limit for this world is %" PRIu64
                     " pairs of bodies that overlap, of which %" PRIu64 " may be able to collide",
                     object_label(dynamics->model, CAIRN_PART, slot).text,
                     limit_for(dynamics, MOST_OVERLAPS), limit_for(dynamics, MOST_BODY_PAIRS));
}

typedef struct triangle_census {
    const dynamics *dynamics;
    _Atomic uint64_t count;
} triangle_census;

static void bound_some_triangles(void *context, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    triangle_census *census = context;
    const dynamics *dynamics = census->dynamics;
    uint64_t triangles = 0;
    FOR_EACH_OF (slot, dynamics->active_pairs.items + first, end - first) {
        if (dynamics->pair_marks.items[*slot] & PAIR_ON_TERRAIN)
            triangles += pair_triangle_bound(dynamics, pair_at(dynamics, *slot));
    }
    census->count += triangles;
}

static uint64_t bound_triangles(dynamics *dynamics) {
    enum { PAIR_GRAIN = 512 };
    triangle_census census = {dynamics, 0};
    workers_run(dynamics, bound_some_triangles, &census, dynamics->active_pairs.count, PAIR_GRAIN);
    return census.count;
}

/* Most worlds pass on the sum of their pairs' bounds, with no look at any pair, and most others on
 * the closer bounds. Only the rest are counted. */
static bool admit_pairs(dynamics *dynamics, cairn_error *error) {
    workload most = {limit_for(dynamics, MOST_PART_PAIRS), limit_for(dynamics, MOST_EFFORT),
                     limit_for(dynamics, MOST_TRIANGLES)};
    workload bound = dynamics->pair_workload, load = {0};
    pairs_tidy(dynamics);
    if (bound.triangles > most.triangles)
        bound.triangles = bound_triangles(dynamics);
    if (workload_is_within(bound, most))
        return true;
    FOR_EACH (slot, dynamics->active_pairs) {
        const pair *pair = pair_at(dynamics, *slot);
        workload_add(&load, pair_workload(dynamics, pair, most));
        if (load.triangles > most.triangles)
            return error_set(error,
                             "%s: %s is too fine for the parts on it: the limit for this world is "
                             "%" PRIu64 " triangles within reach of parts",
                             body_label(dynamics, pair->b).text, body_label(dynamics, pair->a).text,
                             most.triangles);
        if (!workload_is_within(load, most))
            return error_set(error,
                             "%s: too many parts are in one place: the limit for this world is "
                             "%" PRIu64
                             " pairs near enough to touch, and fewer of hulls and cylinders",
                             body_label(dynamics, pair->b).text, most.part_pairs);
    }
    return true;
}

static uint64_t wet_triangles(const shape *shape) {
    if (shape->polyhedron)
        return shape->polyhedron->surface.triangle_count;
    return shape->traits->has_axis ? ROUND_TRIANGLES : SPHERE_TRIANGLES;
}

static bool admit_waters(dynamics *dynamics, cairn_error *error) {
    if (dynamics->forces_stale)
        waters_list(dynamics);
    if (!dynamics->waters.count)
        return true;
    uint64_t most = limit_for(dynamics, MOST_WET_TRIANGLES), triangles = 0;
    FOR_EACH (slot, dynamics->awake) {
        const body *body = *slot == NONE ? NULL : body_at(dynamics, *slot);
        if (!body || !body_is_dynamic(body))
            continue;
        float reach = body->outer_radius + fabsf(body->velocity.y) * dynamics->step_time +
                      dynamics->fall_in_step;
        uint64_t levels = waters_above(dynamics, body->position.y, -reach) -
                          waters_above(dynamics, body->position.y, reach);
        for (uint32_t i = 0; levels && i < body_member_count(body); i++)
            triangles += levels * wet_triangles(member_part(dynamics, body, i)->shape);
        if (triangles > most)
            return error_set(error,
                             "%s: too many surfaces of water cut too many parts: the limit for "
                             "this world is %" PRIu64 " triangles to clip",
                             body_label(dynamics, *slot).text, most);
    }
    return true;
}

bool dynamics_admit_step(cairn_world *world, cairn_error *error) {
    dynamics *dynamics = world->dynamics;
    bool was_live = dynamics->live;
    dynamics_go_live(dynamics);
    blows_follow_up(dynamics);
    if (admit_step_count(&world->model, error) && admit_bodies(dynamics, error) &&
        admit_pairs(dynamics, error) && admit_waters(dynamics, error))
        return true;
    if (!was_live)
        dynamics_stand_down(dynamics);
    dynamics->refused_steps++;
    return false;
}
