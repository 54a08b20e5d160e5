/* Notices substeps that cannot keep a machine's energy.
 *
 * Steadying drains a fast engine in every step, which calls for more substeps. A surge is sudden:
 * as a linkage passes its dead centre, its forces rise and fall a hundredfold in a millisecond, and
 * a substep that spans that stops it dead. So solo.c shortens only the slices that one falls in.
 */
#include "solver/exact.h"

/* Of the kinetic energy: what steadying may take in each step, and what it may in one substep. */
#define DRAIN_TOLERANCE 3e-3
#define LOSS_TOLERANCE 2e-3
/* The same for surge_work(), most of which comes back while the substeps stay as they are. */
#define WORK_TOLERANCE 2e-2

double surge_work(const row_system *system) {
    double work = 0;
    FOR_EACH (constraint, system->constraints) {
        for (uint32_t i = 0; constraint->type == JOINTS && i < constraint->row_count; i++) {
            const system_row *row = &constraint->rows[i];
            work += (row->impulse - constraint->impulses[row->slot]) * row->curvature;
        }
    }
    return fabs(work);
}

/* With that of a step's fall, so that what is nearly still is not judged by its last stirrings. */
static double kinetic_energy(const row_system *system) {
    const dynamics *dynamics = system->solve->dynamics;
    double fall = weighing_gravity(dynamics) * dynamics->step_time;
    double twice = system->mass * fall * fall;
    for (uint32_t index = 1; index < system->bodies.count; index++) {
        const system_body *body = &system->bodies.items[index];
        freedoms momentum = body_momentum(body, &body->velocity);
        twice += freedoms_dot(&momentum, &body->velocity);
    }
    return twice / 2;
}

energy_errors energy_judge(const exact *exact) {
    const row_system *system = &exact->system;
    assert(exact->is_ordered); /* or the bodies have not been weighed */
    double loss = tension_loss(system);
    double work = exact->ignores_curvature ? exact->dropped_work : surge_work(system);
    if (!(loss + work > 0))
        return (energy_errors){0, 0};
    double energy = kinetic_energy(system);
    double substeps = system->solve->dynamics->step_time * system->solve->substep_rate;
    return (energy_errors){.drain = loss * substeps / (DRAIN_TOLERANCE * energy),
                           .surge = (loss / LOSS_TOLERANCE + work / WORK_TOLERANCE) / energy};
}
