/* The debug table: counters and tunables here, lines in overlays.c. */
#include "bodies/bodies.h"
#include "dynamics/life.h"
#include "dynamics/workers.h"
#include "readout.h"

#include <string.h>

typedef struct energies {
    cairn_world *world;
    double kinetic, potential;
} energies;

/* Of dynamic bodies as rigid wholes: springs and drives are left out. */
static void sum_energies(void *context) {
    energies *sum = context;
    const dynamics *dynamics = sum->world->dynamics;
    dynamics_prepare(sum->world);
    vec3 gravity = dynamics->model->settings.gravity;
    roster_list moving = roster_read(dynamics->heap, &dynamics->model->moving_parts);
    FOR_EACH (part, moving) {
        membership held = membership_of(dynamics, part->slot);
        const body *body = held.body == NONE || held.member ? NULL : body_at(dynamics, held.body);
        if (!body || !body_is_dynamic(body))
            continue;
        double mass = 1.0 / body->inverse_mass;
        sum->kinetic += 0.5 * (mass * vec3_dot(body->velocity, body->velocity) +
                               vec3_dot(body->spin, body_angular_momentum(body)));
        sum->potential -= mass * body_gravity_scale(dynamics, body) *
                          dvec3_dot(vec3_widen(gravity), body->position);
    }
}

static double milliseconds(const dynamics *dynamics, stage stage) {
    return 1e-6 * (double)dynamics->stage_nanoseconds[stage];
}

static size_t read_counters(cairn_world *world, cairn_counter *counters, size_t capacity) {
    const dynamics *dynamics = world->dynamics;
    double collisions = 0, bytes = (double)world->heap.bytes;
    double contacts = 0, exact_islands = 0, joints[2] = {0, 0}; /* iterated, and not */
    FOR_EACH_WORKER(each, dynamics) {
        collisions += each->collisions;
        bytes += (double)each->heap.bytes;
    }
    FOR_EACH (island, dynamics->plan.islands) {
        joints[island->effort.method != METHOD_ITERATE] += island->constraints[JOINTS].count;
        contacts += island->constraints[CONTACTS].count;
        exact_islands += island->effort.method == METHOD_EXACT;
    }
    energies energy = {.world = world};
    if (!world_enter(world, sum_energies, &energy, NULL))
        return 0;
    const cairn_counter all[] = {{"contacts", "ms", milliseconds(dynamics, STAGE_CONTACTS)},
                                 {"plan", "ms", milliseconds(dynamics, STAGE_PLAN)},
                                 {"solve", "ms", milliseconds(dynamics, STAGE_SOLVE)},
                                 {"finish", "ms", milliseconds(dynamics, STAGE_FINISH)},
                                 {"broad phase", "ms", milliseconds(dynamics, STAGE_BROADPHASE)},
                                 {"total energy", "J", energy.kinetic + energy.potential},
                                 {"kinetic energy", "J", energy.kinetic},
                                 {"potential energy", "J", energy.potential},
                                 {"bodies", "", dynamics->body_count},
                                 {"awake bodies", "", dynamics_awake_bodies(world)},
                                 {"awake pairs", "", dynamics->active_pairs.count},
                                 {"pairs collided", "", collisions},
                                 {"contacts solved", "", contacts},
                                 {"joints iterated", "", joints[0]},
                                 {"joints solved directly", "", joints[1]},
                                 {"islands", "", dynamics->plan.islands.count},
                                 {"most substeps", "", dynamics->most_substeps},
                                 {"memory", "B", bytes},
                                 {"islands solved exactly", "", exact_islands},
                                 {"islands over budget", "", dynamics->inexact_islands}};
    size_t count = COUNT_OF(all);
    if (capacity)
        memcpy(counters, all, (count < capacity ? count : capacity) * sizeof *all);
    return count;
}

static size_t read_tunables(cairn_world *world, cairn_tunable *tunables, size_t capacity) {
    for (uint32_t i = 0; i < TUNABLE_COUNT && i < capacity; i++)
        tunables[i] = tunable_at(&world->dynamics->tuning, i);
    return TUNABLE_COUNT;
}

const cairn_physics_debug physics_debug = {sizeof physics_debug, read_counters, read_tunables,
                                           overlays_read};
