/* Takes a substep's hits in the order of their times.
 *
 * The substep itself then moves each body at its last velocity throughout. So each is first moved
 * by the difference that its earlier velocities made, and ends where it should.
 */
#include "solver/impacts.h"

/* The squared angle between spin and momentum below which a body's turn hardly bears on its energy.
 */
#define NEARLY_STEADY 1e-3

static void list_incident(impacts *impacts) {
    const row_system *system = &impacts->system;
    impact_body *bodies = impacts->bodies.items;
    FOR_EACH (constraint, system->constraints) {
        FOR_EACH_OF (index, constraint->bodies, constraint->body_count) {
            bodies[*index].first_incident++;
        }
    }
    for (uint32_t index = 1; index < impacts->bodies.count; index++)
        bodies[index].first_incident += bodies[index - 1].first_incident;
    ARRAY_RESIZE(system->heap, impacts->incident, bodies[impacts->bodies.count - 1].first_incident);
    for (uint32_t at = system->constraints.count; at-- > 0;) {
        const system_constraint *constraint = &system->constraints.items[at];
        bool bears = constraint->type == CONTACTS && contact_load(constraint->source.item) > 0;
        FOR_EACH_OF (index, constraint->bodies, constraint->body_count) {
            impacts->incident.items[--bodies[*index].first_incident] = at;
            bodies[*index].is_supported |= bears;
        }
    }
}

void impacts_load_island(impacts *impacts, const island_contents *contents) {
    row_system *system = &impacts->system;
    system_empty(system, system->solve, contents->island, system->heap);
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        FOR_EACH_OF (constraint, contents->constraints[type], contents->counts[type]) {
            system_add(system, type, constraint);
        }
    }
    ARRAY_RESIZE(system->heap, impacts->bodies, (size_t)system->bodies.count + 1);
    ARRAY_RESIZE(system->heap, impacts->constraints, system->constraints.count);
    ARRAY_RESERVE(system->heap, impacts->rows,
                  (size_t)system->constraints.count * MOST_CONSTRAINT_ROWS);
    FOR_EACH (body, impacts->bodies) {
        body->visit = (visit){0, 0, 0};
        body->first_incident = 0;
        body->is_supported = false;
    }
    FOR_EACH (constraint, impacts->constraints) {
        *constraint = (visit){0, 0, 0};
    }
    list_incident(impacts);
    impacts->now = (visit){0, 0, 0};
}

/* A constraint's next hit. */
static approach constraint_approach(impacts *impacts, uint32_t index) {
    const system_constraint *constraint = impacts_reach(impacts, index);
    approach first = {.time = INFINITY};
    impacts->system.work++;
    FOR_EACH_ROW(row, constraint) {
        if (row->low == row->high || !row_is_bounded(row))
            continue;
        approach own = row_approach(impacts, constraint, row);
        first = own.time < first.time ? own : first;
    }
    return first;
}

/* Lists those of the candidates that are hit within a tick of the present. Returns the fastest's
 * speed, and leaves in `next` the time of the first that is hit at all. */
static double list_hits(impacts *impacts, const slot_list *candidates, double *next) {
    double fastest = 0;
    impacts->hit_constraints.count = 0;
    *next = INFINITY;
    FOR_EACH (index, *candidates) {
        approach coming = constraint_approach(impacts, *index);
        *next = dminimum(*next, coming.time);
        if (coming.time <= impacts->time + impacts_tick(impacts)) {
            *ARRAY_ADD(impacts->system.heap, impacts->hit_constraints) = *index;
            fastest = dmaximum(fastest, fabs(coming.speed));
        }
    }
    return fastest;
}

/* What one wave leaves closing is among its own constraints, and needs no search of the rest. */
static bool run_next_wave(impacts *impacts) {
    double next, fastest = list_hits(impacts, &impacts->wave_constraints, &next);
    if (fastest == 0) {
        list_hits(impacts, &impacts->reached_constraints, &next);
        if (next == INFINITY)
            return false;
        impacts->time = next;
        fastest = list_hits(impacts, &impacts->reached_constraints, &next);
    }
    if (fastest > 0)
        wave_run(impacts, &impacts->hit_constraints, fastest);
    return fastest > 0;
}

/* A turn changes an uneven body's energy, at the same angular momentum L, by its part along
 * spin x L. That part is left out. */
static void give_head_start(impacts *impacts, uint32_t index) {
    row_system *system = &impacts->system;
    system_body *body = &system->bodies.items[index];
    freedoms *start = &impacts->bodies.items[index].head_start;
    dvec3 inverse = body->inverse_moments, spin = angular_part(&body->velocity);
    if (inverse.x != inverse.y || inverse.x != inverse.z) {
        dvec3 own = dquat_unrotate(body->axes, spin), turn = angular_part(start);
        dvec3 momentum = dquat_rotate(
            body->axes, (dvec3){own.x / inverse.x, own.y / inverse.y, own.z / inverse.z});
        dvec3 gain = dvec3_cross(spin, momentum);
        double square = dvec3_dot(gain, gain) +
                        NEARLY_STEADY * dvec3_dot(spin, spin) * dvec3_dot(momentum, momentum);
        turn = square > 0 ? dvec3_sub_scaled(turn, gain, dvec3_dot(gain, turn) / square) : turn;
        dquat axes = dquat_normalize(
            dquat_multiply((dquat){turn.x / 2, turn.y / 2, turn.z / 2, 1}, body->axes));
        spin = dquat_rotate(axes, dvec3_multiply(dquat_unrotate(axes, momentum), inverse));
        body->velocity = freedoms_of(linear_part(&body->velocity), spin);
        *start = freedoms_of(linear_part(start), turn);
    }
    system_store_velocity(system, index);
    system_displace(system, index, start, 1);
}

bool impacts_take_hits(impacts *impacts) {
    row_system *system = &impacts->system;
    impacts->now.substep++;
    impacts->waves_before = impacts->now.wave;
    impacts->time = 0;
    impacts->reached_constraints.count = impacts->moved_bodies.count =
        impacts->wave_constraints.count = 0;
    system_drop_rows(system);
    FOR_EACH (index, impacts->candidates) {
        impacts_reach(impacts, *index);
    }
    while (run_next_wave(impacts) && system->work < system->budget)
        continue;
    FOR_EACH (index, impacts->moved_bodies) {
        give_head_start(impacts, *index);
    }
    return impacts->moved_bodies.count > 0;
}
