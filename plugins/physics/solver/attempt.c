/* The substeps of a slice, in outline. */
#include "solver/attempt.h"

#include "dynamics/workers.h"
#include "forces/forces.h"

#include <string.h>

enum { DEPENETRATION_ROUNDS = 8 };

/* From a natural frequency in radians a substep, and a damping ratio at the base substeps. More of
 * them stiffen a spring but leave its rate of correction as it was, and damp it more instead: else
 * an island that takes more would be thrown up by the sag that it had. */
static softness soften(const solve *solve, float frequency, float damping) {
    const dynamics *dynamics = solve->dynamics;
    float finer = dynamics->step_time * solve->substep_rate / dynamics->tuning.substeps;
    float sum = (2 * damping + frequency) * finer;
    return (softness){frequency * solve->substep_rate / sum, 1 / (frequency * sum)};
}

static void *take(char **memory, size_t bytes) {
    *memory += bytes;
    return *memory - bytes;
}

static void lay_out_memory(solve *solve, worker *worker) {
    const group *group = solve->group;
    const kernels *kernels = group->kernels;
    /* A row of padding before body 0 starts body 1 on a cache line. */
    size_t rows = CACHE_LINE * lines_for(((size_t)body_batches(solve) * kernels->lanes + 2) *
                                         sizeof(velocity_row));
    size_t bodies = CACHE_LINE * lines_for(body_batches(solve) * kernels->bodies->batch_size);
    size_t contacts = (size_t)CACHE_LINE * group->colourings[CONTACTS].lines;
    size_t joints = (size_t)CACHE_LINE * group->colourings[JOINTS].lines;
    enum { ARTICULATED_ROWS = sizeof(articulated_body) / sizeof(velocity_row) };
    size_t row_sets = 3 + group->has_slender + group->style.depenetrates +
                      group->style.articulates * (1 + ARTICULATED_ROWS);
    char *memory = worker_scratch(worker, &worker->solver_memory,
                                  row_sets * rows + bodies + contacts + joints);
    solve->velocities = (velocity_row *)take(&memory, rows) + 1;
    solve->motions = (motion_row *)take(&memory, rows) + 1;
    solve->inertias = (inertia_row *)take(&memory, rows) + 1;
    if (group->has_slender) {
        solve->swings = (swing_row *)take(&memory, rows) + 1;
        solve->swings[0] = (swing_row){0};
    }
    if (group->style.depenetrates)
        solve->displacements = (velocity_row *)memset(take(&memory, rows), 0, rows) + 1;
    if (group->style.articulates) {
        solve->foreseen = (motion_row *)take(&memory, rows) + 1;
        solve->foreseen[0] = (motion_row){.turn = NO_ROTATION};
        solve->articulated = take(&memory, ARTICULATED_ROWS * rows);
    }
    solve->body_batches = take(&memory, bodies);
    solve->batches[CONTACTS] = take(&memory, contacts);
    solve->batches[JOINTS] = take(&memory, joints);
    solve->velocities[0] = (velocity_row){0};
    solve->motions[0] = (motion_row){.turn = NO_ROTATION};
    solve->inertias[0] = (inertia_row){.inner_radius = UNLIMITED};
}

void attempt_begin(attempt *attempt, dynamics *dynamics, worker *worker, const group *group,
                   slice slice, bool shared) {
    const tuning *tuning = &dynamics->tuning;
    *attempt = (struct attempt){.run = {.worker = worker, .shared = shared}};
    solve *solve = &attempt->run.solve;
    solve->dynamics = dynamics;
    solve->group = group;
    solve->slice = slice;
    solve->body_slots = dynamics->plan.bodies.items + group->bodies.first;
    solve->body_islands = dynamics->plan.body_islands.items + group->bodies.first;
    solve->substep_time = slice.duration / (float)slice.substeps;
    solve->substep_rate = 1 / solve->substep_time;
    solve->contact = soften(solve, tuning->contact_stiffness, tuning->contact_damping);
    solve->static_contact = soften(solve, STATIC_STIFFNESS * tuning->contact_stiffness,
                                   tuning->contact_damping / STATIC_STIFFNESS);
    solve->joint = soften(solve, tuning->joint_stiffness, tuning->joint_damping);
    lay_out_memory(solve, worker);
}

static void hold(run *run) {
    if (run->solve.group->has_locks)
        over_each_body(run, hold_locks);
}

/* Turns the lanes' inertias and levers with their bodies. */
static void swing(run *run) {
    const group *group = run->solve.group;
    if (!group->has_slender && !group->style.tumbles)
        return;
    over_bodies(run, group->kernels->bodies->turn_inertia);
    if (group->has_locks)
        over_each_body(run, hold_inertias);
    if (group->has_slender) {
        over_bodies(run, group->kernels->bodies->swing);
        over_constraints(run, CONTACTS, SWING);
    }
}

/* See lanes/depenetration.c. */
static void depenetrate(run *run) {
    solve *solve = &run->solve;
    velocity_row *velocities = solve->velocities;
    solve->velocities = solve->displacements;
    for (int round = 0; round < DEPENETRATION_ROUNDS; round++) {
        over_constraints(run, CONTACTS, DEPENETRATE);
        hold(run);
    }
    over_bodies(run, solve->group->kernels->bodies->displace);
    solve->velocities = velocities;
    over_constraints(run, CONTACTS, HIDE_OVERLAP);
    swing(run);
}

/* After the warm start, so that drag on a light part answers the load that hangs from it. */
static void add_forces(attempt *attempt) {
    if (attempt->exact)
        exact_apply_impulses(attempt->exact, 1);
    over_each_body(&attempt->run, apply_forces);
    if (attempt->exact)
        exact_apply_impulses(attempt->exact, -1);
}

static void take_hits(attempt *attempt) {
    impacts *impacts = attempt->impacts;
    attempt->run.solve.was_displaced = impacts && impacts_resolve(impacts);
    if (!attempt->run.solve.was_displaced)
        return;
    FOR_EACH (island, impacts->displaced) {
        (*island)->is_displaced = true;
    }
    over_constraints(&attempt->run, CONTACTS, FOLLOW);
    if (attempt->run.solve.group->style.articulates)
        over_constraints(&attempt->run, JOINTS, FOLLOW);
    FOR_EACH (island, impacts->displaced) {
        (*island)->is_displaced = false;
    }
}

static void substep(attempt *attempt) {
    run *run = &attempt->run;
    solve *solve = &run->solve;
    const group *group = solve->group;
    const body_kernels *bodies = group->kernels->bodies;

    take_hits(attempt);
    over_bodies(run, bodies->accelerate);
    if (group->style.articulates)
        articulations_aim(run);
    if (group->style.has_extras || solve->substep == 0) {
        over_constraints(run, JOINTS, WARM);
        over_constraints(run, CONTACTS, WARM);
    }
    hold(run);
    if (attempt->exact)
        exact_measure(attempt->exact);
    if (group->has_forces)
        add_forces(attempt);
    if (attempt->exact)
        exact_solve(attempt->exact);
    over_constraints(run, JOINTS, SOLVE);
    over_constraints(run, CONTACTS, SOLVE);
    if (group->style.articulates)
        articulations_solve(run);
    hold(run);

    over_bodies(run, bodies->advance);
    swing(run);
    if (group->has_slender || group->style.tumbles)
        over_constraints(run, JOINTS, SWING);
    over_constraints(run, JOINTS, RELAX);
    over_constraints(run, CONTACTS, RELAX);
    if (group->style.articulates)
        articulations_relax(run);
    hold(run);
}

void attempt_make(attempt *attempt) {
    run *run = &attempt->run;
    const group *group = run->solve.group;
    over_bodies(run, group->kernels->bodies->load);
    if (group->has_locks)
        over_each_body(run, hold_inertias);
    over_constraints(run, CONTACTS, PREPARE);
    if (group->style.depenetrates)
        depenetrate(run);
    over_constraints(run, JOINTS, PREPARE);
    if (group->style.articulates)
        articulations_prepare(run);
    for (; run->solve.substep < run->solve.slice.substeps; run->solve.substep++)
        substep(attempt);
}

void attempt_keep(attempt *attempt) {
    run *run = &attempt->run;
    assert(run->solve.substep == run->solve.slice.substeps);
    over_constraints(run, JOINTS, STORE);
    if (run->solve.group->style.depenetrates)
        over_constraints(run, CONTACTS, RESTORE_OVERLAP);
    over_constraints(run, CONTACTS, STORE);
    if (attempt->exact)
        exact_keep(attempt->exact, run->worker);
    if (attempt->impacts)
        impacts_keep(attempt->impacts, run->worker);
    over_each_body(run, finish_bodies);
}
