/* Axis locks in the lanes. An angular one is in the inertia that the constraints see, so they solve
 * it exactly. A linear one is one more row of the iteration, which is met by dropping a velocity's
 * part after each pass; what that leaves unsolved shows in the constraints' errors, as any other
 * row's does. The exact solver has both in its Jacobians. */
#include "solver/solve.h"

void hold_locks(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t index = first + 1; index <= end; index++) {
        const body *body = solve_body(solve, index);
        if (!body->locks)
            continue;
        velocity_row *row = &solve->velocities[index];
        twist free = twist_without((twist){row->velocity, row->spin}, body->locks);
        row->velocity = free.velocity;
        row->spin = free.spin;
    }
}

void hold_inertias(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t index = first + 1; index <= end; index++) {
        const body *body = solve_body(solve, index);
        if (body->locks & ANGULAR_AXES)
            solve->inertias[index].inverse_inertia = body_inverse_inertia(body, body->rotation);
    }
}
