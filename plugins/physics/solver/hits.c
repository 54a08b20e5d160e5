/* When a row will hit one of its bounds. Within a substep, everything moves in straight lines. */
#include "bodies/bodies.h"
#include "solver/impacts.h"

void impacts_load_body(impacts *impacts, uint32_t index) {
    impact_body *body = &impacts->bodies.items[index];
    if (body->visit.substep == impacts->now.substep)
        return;
    body->visit.substep = impacts->now.substep;
    body->head_start = (freedoms){{0}};
    body->has_moved = false;
    body->gravity_scale = body_gravity_scale(impacts->system.solve->dynamics,
                                             system_source_body(&impacts->system, index));
    system_load_body(&impacts->system, index);
}

/* A motor can give only what its force does in a tick, and a magnet nothing. */
static void limit_to_tick(const impacts *impacts, system_row *row) {
    double share = impacts_tick(impacts) * impacts->system.solve->substep_rate;
    if (row->least == row->most)
        row->least = row->most = 0;
    row->least *= row->least > -UNLIMITED ? share : 1;
    row->most *= row->most < UNLIMITED ? share : 1;
}

system_constraint *impacts_reach(impacts *impacts, uint32_t index) {
    row_system *system = &impacts->system;
    system_constraint *constraint = &system->constraints.items[index];
    visit *visit = &impacts->constraints.items[index];
    if (visit->substep == impacts->now.substep)
        return constraint;
    visit->substep = impacts->now.substep;
    *ARRAY_ADD(system->heap, impacts->reached_constraints) = index;
    for (uint32_t i = 0; i < constraint->body_count; i++)
        impacts_load_body(impacts, constraint->bodies[i]);
    constraint_measure(system, constraint);
    FOR_EACH_ROW(row, constraint) {
        limit_to_tick(impacts, row);
    }
    return constraint;
}

approach row_approach(const impacts *impacts, const system_constraint *constraint,
                      const system_row *row) {
    const solve *solve = impacts->system.solve;
    dvec3 gravity = vec3_widen(solve->dynamics->model->settings.gravity);
    approach found = {.speed = row->imposed, .position = row->position, .time = INFINITY};
    for (uint32_t i = 0; i < constraint->body_count; i++) {
        const impact_body *own = &impacts->bodies.items[constraint->bodies[i]];
        const system_body *body = constraint_body(&impacts->system, constraint, i);
        found.speed += freedoms_dot(&row->jacobian[i], &body->free);
        found.position += freedoms_dot(&row->jacobian[i], &own->head_start);
        if (!own->is_supported)
            found.acceleration +=
                dvec3_dot(linear_part(&row->jacobian[i]), gravity) * own->gravity_scale;
    }
    found.position += found.speed * impacts->time;
    if (row->low == row->high || !row_is_bounded(row))
        return found;

    /* The substep adds its gravity first, and then moves at that speed throughout. */
    double mean = found.speed + found.acceleration * solve->substep_time;
    double gap = mean < 0 ? found.position - row->low : row->high - found.position;
    double time = impacts->time + dmaximum(gap, 0) / fabs(mean);
    if (fabs(found.speed) > slowest_hit(solve->dynamics, row->restitution) &&
        (time - solve->substep_time) * fabs(mean) < 2 * TOUCHING_GAP)
        found.time = dminimum(time, solve->substep_time);
    return found;
}
