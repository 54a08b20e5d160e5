/* Takes every awake island through the step: in groups if that is enough, and otherwise alone. */
#include "dynamics/workers.h"
#include "solver/attempt.h"
#include "solver/slices.h"

/* Declares `name`, each of a group's islands in turn. */
#define FOR_EACH_ISLAND(name, plan, group)                                        \
    for (island * (name) = &(plan)->islands.items[(group)->first_island]; (name); \
         (name) = (name)->next == NONE ? NULL : &(plan)->islands.items[(name)->next])

static void solve_group(dynamics *dynamics, worker *worker, group *group, bool shared) {
    plan *plan = &dynamics->plan;
    attempt attempt;
    group_colour(worker, group);
    attempt_begin(&attempt, dynamics, worker, group, whole_step(dynamics, group->substeps), shared);
    attempt_make(&attempt);
    bool keeps_any = false;
    FOR_EACH_ISLAND(island, plan, group) {
        island->substeps_taken = group->substeps;
        island->is_rejected = effort_rejects(dynamics, island);
        attempt.run.solve.has_rejected |= island->is_rejected;
        keeps_any |= !island->is_rejected;
    }
    if (keeps_any)
        attempt_keep(&attempt);
    FOR_EACH_ISLAND(island, plan, group) {
        if (island->is_rejected)
            island_step_alone(dynamics, worker, island, shared);
    }
}

static void do_job(dynamics *dynamics, worker *worker, job job, bool shared) {
    if (job.is_group)
        solve_group(dynamics, worker, &dynamics->plan.groups.items[job.index], shared);
    else
        island_step_alone(dynamics, worker, &dynamics->plan.islands.items[job.index], shared);
}

/* Colouring is one thread's work, so the shared groups' is done beside the other jobs. */
static void do_own_jobs(void *context, worker *worker, uint32_t first, uint32_t end) {
    dynamics *dynamics = context;
    const plan *plan = &dynamics->plan;
    for (uint32_t i = first; i < end; i++) {
        if (i >= plan->shared_jobs.count)
            do_job(dynamics, worker, plan->own_jobs.items[i - plan->shared_jobs.count], false);
        else if (plan->shared_jobs.items[i].is_group)
            group_colour(worker, &plan->groups.items[plan->shared_jobs.items[i].index]);
    }
}

void solve_islands(dynamics *dynamics) {
    plan *plan = &dynamics->plan;
    FOR_EACH (island, plan->islands) {
        atomic_init(&island->is_moving, false);
        atomic_init(&island->overlaps, false);
        island_clear_errors(island);
        island->is_inexact = !island_affords_hits(island);
    }
    workers_run(dynamics, do_own_jobs, dynamics, plan->shared_jobs.count + plan->own_jobs.count, 1);
    FOR_EACH (job, plan->shared_jobs) {
        do_job(dynamics, workers_own(dynamics), *job, true);
    }
    jams_note_captives(dynamics);
}
