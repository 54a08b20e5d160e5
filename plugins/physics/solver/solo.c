/* An island alone takes its step in slices. Each is a whole small step, which finds its contacts
 * again, and is attempted with more effort until its error is within the tolerances. */
#include "solver/solo.h"

#include "solver/attempt.h"
#include "solver/workspace.h"

/* What solving an island's contacts exactly may take in one step, in units of about 0.1 µs: a heap
 * that is still tumbling could take a hundred times as much, and is iterated instead. */
enum { STEP_BUDGET = 1 << 17, JOINT_ALLOWANCE = 1 << 12 };

/* A slice that holds a surge is halved up to so many times. Once the error is below this, the next
 * one is twice as long. */
enum { MOST_HALVINGS = 8 };
#define PASSED_SURGE 0.1

typedef struct solo {
    dynamics *dynamics;
    worker *worker;
    island *island;
    solver_workspace *workspace;
    bool shared;
    bool is_hurried; /* see economise() */
    uint64_t work;   /* of the exact solver, in this step */
    uint32_t halvings;
    int32_t spare_substeps; /* for halved slices */
    attempt attempt;
} solo;

static island_contents contents_of(const solo *solo) {
    const party *party = &solo->workspace->party;
    return party_contents(party, party->members.items);
}

static void make_group(solo *solo) {
    const island *island = solo->island;
    bool has_lanes = island->effort.method != METHOD_EXACT;
    group *group = &solo->workspace->party.group;
    group->has_locks = island->traits.has_locks;
    group->has_forces = island->traits.has_forces;
    group->has_slender = has_lanes && island->traits.has_slender;
    group->style =
        (group_style){.has_extras = true,
                      .tumbles = has_lanes && island_tumbles(island),
                      .depenetrates = has_lanes && island->traits.depenetration_steps > 0,
                      .articulates = island->effort.method == METHOD_ARTICULATE};
    party_colour(&solo->workspace->party);
}

/* A heap of articulations, such as ragdolls, has the budget of only one: it is a heap that makes it
 * dear, and the lanes can keep its joints. */
static uint32_t budget_sharers(const island *island) {
    return island_may_articulate(island) && island->free_machines > 1 ? island->free_machines : 1;
}

static uint64_t step_budget(const solo *solo) {
    const island *island = solo->island;
    return (STEP_BUDGET + (uint64_t)JOINT_ALLOWANCE * island->constraints[JOINTS].count) /
           budget_sharers(island);
}

/* False if the island's method proves to be beyond the budget. */
static bool add_exact(solo *solo) {
    exact *exact = &solo->workspace->exact;
    island_contents contents = contents_of(solo);
    system_empty(&exact->system, &solo->attempt.run.solve, solo->island, &solo->worker->heap);
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        FOR_EACH_OF (constraint, contents.constraints[type], contents.counts[type]) {
            if (!constraint_is_in_lanes(solo->island, type, constraint))
                (type == CONTACTS ? contact_warm_start
                                  : joint_warm_start)(system_add(&exact->system, type, constraint),
                                                      solo->attempt.run.solve.substep_time);
        }
    }
    if (!exact->system.constraints.count)
        return true;
    solo->attempt.exact = exact;
    exact->surge = 0;
    uint64_t budget = step_budget(solo);
    if (solo->island->effort.method == METHOD_EXACT && contents.counts[CONTACTS])
        exact->system.budget = budget > solo->work ? budget - solo->work : 0;
    exact->is_ordered = system_order(&exact->system);
    return exact->is_ordered || solo->island->effort.method == METHOD_ITERATE;
}

static void add_impacts(solo *solo) {
    impacts *impacts = &solo->workspace->impacts;
    impacts_begin(impacts, &solo->attempt.run.solve, &solo->worker->heap);
    impacts_watch(impacts, contents_of(solo));
    solo->attempt.impacts = impacts->islands.count ? impacts : NULL;
}

/* The first of the equal slices in which the present effort would take the rest of the step. */
static slice next_slice(const solo *solo, float start) {
    const dynamics *dynamics = solo->dynamics;
    island *island = solo->island;
    uint32_t count = effort_slices(island);
    float left = dynamics->step_time - start;
    float slices_left =
        maximum(ceilf(left / dynamics->step_time * (float)(count << solo->halvings) - 0.01f), 1);
    uint32_t substeps = (island->effort.substeps + count - 1) / count;
    island->substeps_taken = count * substeps;
    return (slice){.start = start,
                   .duration = left / slices_left,
                   .substeps = substeps,
                   .is_last = slices_left == 1,
                   .is_part = start > 0 || slices_left > 1};
}

/* Sets the length of the next slice. Returns whether this one is to be taken again at that length.
 * Half of the budget is left for the rest of the step. */
static bool follow_surge(solo *solo, slice slice) {
    double surge = solo->attempt.exact ? solo->attempt.exact->surge : 0;
    solo->spare_substeps -= solo->halvings ? (int32_t)slice.substeps : 0;
    bool affords = solo->spare_substeps > 0 && solo->work < step_budget(solo) / 2;
    if (surge > 1 && affords && solo->halvings < MOST_HALVINGS) {
        solo->halvings++;
        return true;
    }
    solo->island->is_inexact |= surge > 1;
    solo->halvings = affords ? solo->halvings - (solo->halvings && surge < PASSED_SURGE) : 0;
    return false;
}

/* The budget has run out. Fewer substeps do a machine less harm than iteration would, so it
 * first takes the rest of the step at the base count, whatever its error, on a second budget. */
static void economise(solo *solo) {
    solo->is_hurried =
        budget_sharers(solo->island) == 1 && effort_hurry(solo->dynamics, solo->island);
    solo->halvings = 0;
    solo->spare_substeps = 0;
    if (solo->is_hurried)
        solo->work = 0;
    else
        effort_bar(solo->dynamics, solo->island);
}

/* Returns the slice that was kept. */
static slice take_slice(solo *solo, float start, uint32_t attempts) {
    dynamics *dynamics = solo->dynamics;
    island *island = solo->island;
    for (bool has_contacts = false;;) {
        slice slice = next_slice(solo, start);
        assert(slice.substeps > 0 && slice.duration > 0);
        if (slice.is_part && !has_contacts)
            party_renew_contacts(&solo->workspace->party, slice);
        has_contacts |= slice.is_part;
        make_group(solo);
        attempt_begin(&solo->attempt, dynamics, solo->worker, &solo->workspace->party.group, slice,
                      solo->shared);
        solo->attempt.run.solve.adds_to_loads = true;
        if (!add_exact(solo)) {
            effort_bar(dynamics, island);
            continue;
        }
        add_impacts(solo);
        bool was_inexact = island->is_inexact;
        island_clear_errors(island);
        attempt_make(&solo->attempt);
        const row_system *system = solo->attempt.exact ? &solo->attempt.exact->system : NULL;
        solo->work += system ? system->work : 0;
        bool is_too_dear = system && system->work >= system->budget;
        if (is_too_dear) {
            economise(solo);
        } else if (!solo->is_hurried && effort_rejects(dynamics, island)) {
            effort_raise(dynamics, island, ++attempts);
        } else if (!follow_surge(solo, slice)) {
            attempt_keep(&solo->attempt);
            return slice;
        }
        island->is_inexact = was_inexact || solo->is_hurried;
    }
}

void island_step_alone(dynamics *dynamics, worker *worker, island *island, bool shared) {
    solo solo = {.dynamics = dynamics,
                 .worker = worker,
                 .island = island,
                 .workspace = workspace_of(worker),
                 .shared = shared,
                 .spare_substeps = (int32_t)effort_spare_substeps(island)};
    bool has_begun = island->is_rejected;
    uint32_t attempts = has_begun ? 1 : island->attempts;
    if (has_begun)
        effort_raise(dynamics, island, attempts);
    island->is_rejected = false;

    party *party = &solo.workspace->party;
    party_begin(party, dynamics, worker, island->bodies);
    party_add(party, island);
    if (!has_begun)
        party_clear_loads(party);
    slice taken = take_slice(&solo, has_begun ? island->progress : 0, attempts);
    while (!taken.is_last)
        taken = take_slice(&solo, taken.start + taken.duration, 0);
    party_notice_contacts(party);
}
