/* One pass over a group's articulations: its trees of joints, which are solved directly.
 *
 * A sweep from the leaves to the root and back meets all of their rows at once, whatever the masses
 * (see lanes/articulation_sweeps.c). It has to be told which motors are at their greatest force and
 * which limits push. That is guessed from the last impulses, and an island that proves the guess
 * wrong is swept again: the primal-dual active set method (Hintermüller, Ito and Kunisch, 2002).
 */
#include "solver/passes.h"

static void reset_body(articulated_body *body, const inertia_row *inertia) {
    float mass = inertia->inverse_mass;
    *body = (articulated_body){.linear = {mass, mass, mass, 0, 0, 0},
                               .angular = inertia->inverse_inertia};
}

static void apply_impulses(solve *solve) {
    for (uint32_t index = 1; index <= solve->group->bodies.count; index++) {
        articulated_body *body = &solve->articulated[index];
        const inertia_row *inertia = &solve->inertias[index];
        velocity_row *moving = &solve->velocities[index];
        moving->velocity = vec3_add_scaled(moving->velocity, body->push, inertia->inverse_mass);
        moving->spin =
            vec3_add(moving->spin, symmetric3_apply(inertia->inverse_inertia, body->twist));
    }
}

static void reset_bodies(solve *solve) {
    for (uint32_t index = 0; index <= solve->group->bodies.count; index++)
        reset_body(&solve->articulated[index], &solve->inertias[index]);
}

static void settle_islands(const solve *solve) {
    for (uint32_t index = 1; index <= solve->group->bodies.count;) {
        island *island = solve_island(solve, index);
        island->is_unsettled = false;
        index += island->bodies.count;
    }
}

void articulations_solve(run *run, solver_pass pass) {
    solve *solve = &run->solve;
    const group *group = solve->group;
    const articulation_kernels *kernels = group->kernels->articulations;
    uint32_t first = group->colourings[JOINTS].first_articulated;
    uint32_t end = group->colourings[JOINTS].span_count;
    if (first == end)
        return;
    solve->sweep = (articulation_sweep){.is_relaxing = pass == RELAX};
    if (pass == SOLVE)
        over_bodies(run, group->kernels->bodies->foresee);
    kernels->measure(solve, run->worker, first, end);
    do {
        reset_bodies(solve);
        kernels->eliminate(solve, run->worker, first, end);
        kernels->substitute(solve, run->worker, first, end);
        apply_impulses(solve);
        settle_islands(solve);
        solve->sweep.count++;
        solve->sweep.has_unsettled = false;
        kernels->review(solve, run->worker, first, end);
    } while (solve->sweep.has_unsettled);
    if (pass == RELAX)
        kernels->conclude(solve, run->worker, first, end);
}
