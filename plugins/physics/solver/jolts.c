/* Notices a substep that cannot keep a machine's energy.
 *
 * As a linkage passes its dead centre, or a chain comes straight, its forces rise and fall a
 * hundredfold in a millisecond. A substep that spans that stops the machine dead. It is soon over,
 * so slices.c shortens only the slices that it falls in.
 */
#include "solver/exact.h"

/* Of the kinetic energy: what steadying may take in one substep. */
#define LOSS_TOLERANCE 2e-3
/* The same for jolt_work(), most of which comes back while the substeps stay as they are. */
#define WORK_TOLERANCE 2e-2

double jolt_work(const row_system *system) {
    double work = 0;
    FOR_EACH (link, system->links) {
        for (uint32_t i = 0; link->type == JOINT_LINKS && i < link->row_count; i++) {
            const system_row *row = &link->rows[i];
            work += (row->impulse - link->impulses[row->slot]) * row->curvature;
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

double jolt_error(const exact *exact) {
    const row_system *system = &exact->system;
    assert(exact->is_ordered); /* or the bodies have not been weighed */
    double work = exact->ignores_curvature ? exact->dropped_work : jolt_work(system);
    double stray = tension_loss(system) / LOSS_TOLERANCE + work / WORK_TOLERANCE;
    return stray > 0 ? stray / kinetic_energy(system) : 0;
}
