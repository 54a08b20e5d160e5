/* Takes each group through its substeps. */
#include "dynamics/workers.h"
#include "forces/forces.h"
#include "solver/passes.h"

#include <string.h>

enum {
    SQUEEZE_INTERVAL = 6, /* rounds, in which friction catches up */
    EASING_ROUNDS = 8
};

/* From a natural frequency in radians a substep, and a damping ratio. */
static softness soften(const solve *solve, float frequency, float damping) {
    float sum = 2 * damping + frequency;
    return (softness){frequency * solve->substep_rate / sum, 1 / (frequency * sum)};
}

static void lay_out_memory(solve *solve, worker *worker) {
    const kernels *kernels = solve->group->kernels;
    /* A row of padding before body 0 starts body 1 on a cache line. */
    size_t rows = CACHE_LINE * lines_for(((size_t)body_batches(solve) * kernels->lanes + 2) *
                                         sizeof(velocity_row));
    size_t bodies = CACHE_LINE * lines_for(body_batches(solve) * kernels->bodies->batch_size);
    size_t contacts = (size_t)CACHE_LINE * solve->group->colourings[CONTACT_LINKS].lines;
    size_t joints = (size_t)CACHE_LINE * solve->group->colourings[JOINT_LINKS].lines;
    bool has_spare = solve->group->is_easing || solve->group->has_limited;
    size_t all_rows = (3 + solve->group->has_slender + has_spare) * rows;
    char *memory =
        worker_scratch(worker, &worker->solver_memory, all_rows + bodies + contacts + joints);
    solve->velocities = (velocity_row *)memory + 1;
    solve->motions = (motion_row *)(memory + rows) + 1;
    solve->inertias = (inertia_row *)(memory + 2 * rows) + 1;
    solve->body_batches = memory + all_rows;
    solve->links[CONTACT_LINKS].batches = memory + all_rows + bodies;
    solve->links[JOINT_LINKS].batches = memory + all_rows + bodies + contacts;
    if (solve->group->has_slender) {
        solve->swings = (swing_row *)(memory + 3 * rows) + 1;
        solve->swings[0] = (swing_row){0};
    }
    if (has_spare) /* easing is over before the rebound */
        solve->displacements = solve->earlier = (velocity_row *)(memory + all_rows - rows) + 1;
    if (solve->group->is_easing)
        memset(memory + all_rows - rows, 0, rows);
    solve->velocities[0] = (velocity_row){0};
    solve->motions[0] = (motion_row){.turn = NO_ROTATION};
    solve->inertias[0] = (inertia_row){.inner_radius = UNLIMITED};
}

static void begin(solve *solve, dynamics *dynamics, worker *worker, group *group) {
    const plan *plan = &dynamics->plan;
    const tuning *tuning = &dynamics->tuning;
    group_colour(dynamics, worker, group);
    solve->dynamics = dynamics;
    solve->group = group;
    solve->body_slots = plan->bodies.items + group->bodies.first;
    solve->body_islands = plan->body_islands.items + group->bodies.first;
    for (link_type type = 0; type < LINK_TYPES; type++) {
        index_range links = group->colourings[type].links;
        if (links.count)
            solve->links[type] =
                (batched_links){.links = plan->tables[type].found.items + links.first,
                                .spans = plan->tables[type].spans.items + links.first};
    }
    solve->substep_rate = (float)(dynamics->model->settings.rate * group->substeps);
    solve->substep_time = 1 / solve->substep_rate;
    solve->contact = soften(solve, tuning->contact_stiffness, tuning->contact_damping);
    solve->footing = soften(solve, FOOTING_STIFFNESS * tuning->contact_stiffness,
                            tuning->contact_damping / FOOTING_STIFFNESS);
    /* More substeps leave a joint's rate of correction as it was, and damp it more instead. */
    float finer = (float)group->substeps / tuning->substeps;
    solve->joint =
        soften(solve, tuning->joint_stiffness,
               finer * tuning->joint_damping + (finer - 1) * 0.5f * tuning->joint_stiffness);
    solve->sag_per_load = substeps_sag_per_load(dynamics, tuning->contact_stiffness);
    solve->stretch_per_load = substeps_sag_per_load(dynamics, tuning->joint_stiffness);
    lay_out_memory(solve, worker);
}

static void over_contacts(run *run, link_pass pass) {
    for (uint32_t left = run->solve.group->rounds; left; left--) {
        run->solve.last_round = left == 1;
        run->solve.grips = left <= GRIP_ROUNDS || run->solve.group->is_squeezed;
        if (run->solve.group->is_squeezed && left % SQUEEZE_INTERVAL == 1)
            squeeze_solve(&run->solve, run->worker, pass);
        over_links(run, CONTACT_LINKS, pass);
    }
}

static void swing(run *run) {
    const group *group = run->solve.group;
    over_bodies(run, group->kernels->bodies->turn_inertia);
    if (group->has_slender) {
        over_bodies(run, group->kernels->bodies->swing);
        over_links(run, CONTACT_LINKS, SWING);
    }
}

/* See lanes/contact_easing.c. */
static void ease(run *run) {
    solve *solve = &run->solve;
    velocity_row *velocities = solve->velocities;
    solve->velocities = solve->displacements;
    for (int round = 0; round < EASING_ROUNDS; round++)
        over_links(run, CONTACT_LINKS, EASE);
    over_bodies(run, solve->group->kernels->bodies->displace);
    solve->velocities = velocities;
    over_links(run, CONTACT_LINKS, FORGIVE);
    if (solve->group->has_slender || solve->group->tumbles)
        swing(run);
}

static void substep(run *run) {
    solve *solve = &run->solve;
    const kernels *kernels = solve->group->kernels;
    const group *group = solve->group;

    over_bodies(run, kernels->bodies->accelerate);
    if (group->has_extras || solve->substep == 0) {
        over_links(run, JOINT_LINKS, WARM);
        over_links(run, CONTACT_LINKS, WARM);
    }
    /* After the warm start, so that drag on a light part answers the load that hangs from it. */
    if (group->has_forces) {
        machines_lean(solve, run->worker, 1);
        over_each_body(run, apply_forces);
        machines_lean(solve, run->worker, -1);
    }
    machines_solve(solve, run->worker, false);
    over_links(run, JOINT_LINKS, SOLVE);
    over_contacts(run, SOLVE);

    over_bodies(run, kernels->bodies->advance);
    if (group->has_slender || group->tumbles) {
        swing(run);
        over_links(run, JOINT_LINKS, SWING);
    }
    machines_solve(solve, run->worker, true);
    over_links(run, JOINT_LINKS, RELAX);
    over_contacts(run, RELAX);
}

static void solve_group(dynamics *dynamics, worker *worker, group *group, bool shared) {
    const kernels *kernels = group->kernels;
    run run = {.worker = worker, .shared = shared};
    begin(&run.solve, dynamics, worker, group);
    over_bodies(&run, kernels->bodies->load);
    over_links(&run, CONTACT_LINKS, PREPARE);
    if (group->is_easing)
        ease(&run);
    over_links(&run, JOINT_LINKS, PREPARE);
    for (; run.solve.substep < group->substeps; run.solve.substep++)
        substep(&run);
    over_links(&run, JOINT_LINKS, STORE); /* first, so that no rebound gets into a warm start */
    if (group->is_easing)
        over_links(&run, CONTACT_LINKS, RECALL);
    if (group->is_squeezed || group->rounds > 1 || group->rebound != REBOUND_LONE)
        over_links(&run, CONTACT_LINKS, FORGET);
    rebound(&run);
    over_links(&run, CONTACT_LINKS, STORE);
    over_each_body(&run, finish_bodies);
}

/* Colouring is one thread's work, so the shared groups' is done beside the other groups. */
static void solve_own(void *context, worker *worker, uint32_t first, uint32_t end) {
    dynamics *dynamics = context;
    const plan *plan = &dynamics->plan;
    for (uint32_t i = first; i < end; i++) {
        if (i < plan->shared.count)
            group_colour(dynamics, worker, &plan->groups.items[plan->shared.items[i]]);
        else
            solve_group(dynamics, worker,
                        &plan->groups.items[plan->own_task.items[i - plan->shared.count]], false);
    }
}

void solve_groups(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    FOR_EACH (island, plan->islands) {
        atomic_init(&island->stirred, false);
        atomic_init(&island->urgent, false);
        atomic_init(&island->overlaps, false);
        atomic_init(&island->wanted_substeps, 0);
    }
    workers_run(dynamics, solve_own, dynamics, plan->groups.count, 1);
    FOR_EACH (index, plan->shared) {
        solve_group(dynamics, workers_own(dynamics), &plan->groups.items[*index], true);
    }
}
