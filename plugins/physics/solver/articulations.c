/* One pass over a group's articulations: its trees of joints, which are solved directly.
 *
 * A sweep from the leaves to the root and back meets all of their rows at once, whatever the masses
 * (see lanes/articulation_sweeps.c). It has to be told which motors are at their greatest force and
 * which limits push. That is guessed from the last impulses, and an island that proves the guess
 * wrong is swept again: the primal-dual active set method (Hintermüller, Ito and Kunisch, 2002).
 */
#include "solver/passes.h"

/* Cleared by vectors: a compiler would use a string instruction, which is slow to start. */
static void reset_body(articulated_body *body, const inertia_row *inertia) {
    const float4 zero = {0};
    _Pragma("GCC unroll 10") for (size_t at = 0; at < sizeof *body; at += sizeof zero)
        memcpy((char *)body + at, &zero, sizeof zero);
    body->linear.xx = body->linear.yy = body->linear.zz = inertia->inverse_mass;
    body->angular = inertia->inverse_inertia;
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

static void over_articulations(run *run, kernel *kernel) {
    const colouring *joints = &run->solve.group->colourings[JOINTS];
    kernel(&run->solve, run->worker, joints->first_articulated, joints->span_count);
}

static const articulation_kernels *kernels_of(const run *run) {
    return run->solve.group->kernels->articulations;
}

void articulations_prepare(run *run) {
    over_articulations(run, kernels_of(run)->prepare);
}

void articulations_aim(run *run) {
    run->solve.sweep.is_relaxing = false;
    over_bodies(run, run->solve.group->kernels->bodies->foresee);
    over_articulations(run, kernels_of(run)->measure);
}

void articulations_solve(run *run) {
    solve *solve = &run->solve;
    solve->sweep.count = 0;
    do {
        reset_bodies(solve);
        over_articulations(run, kernels_of(run)->eliminate);
        over_articulations(run, kernels_of(run)->substitute);
        apply_impulses(solve);
        settle_islands(solve);
        solve->sweep.count++;
        solve->sweep.has_unsettled = false;
        over_articulations(run, kernels_of(run)->review);
    } while (solve->sweep.has_unsettled);
}

void articulations_relax(run *run) {
    run->solve.sweep.is_relaxing = true;
    over_articulations(run, kernels_of(run)->measure);
    articulations_solve(run);
    over_articulations(run, kernels_of(run)->conclude);
}
