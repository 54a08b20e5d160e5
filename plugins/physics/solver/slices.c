/* An island alone takes its step in slices. Each is a whole small step, which finds its contacts
 * again, and is attempted with more effort until its error is within the tolerances. */
#include "solver/slices.h"

#include "contacts/contacts.h"
#include "joints/joints.h"
#include "solver/attempt.h"

/* What solving an island's contacts exactly may take in one step, in units of about 0.1 µs: a heap
 * that is still tumbling could take a hundred times as much, and is iterated instead. */
enum { STEP_BUDGET = 1 << 17, JOINT_ALLOWANCE = 1 << 12 };

/* A slice that holds a surge is halved up to so many times. Once the error is below this, the next
 * one is twice as long. */
enum { MOST_HALVINGS = 8 };
#define PASSED_SURGE 0.1

typedef ARRAY(solver_constraint) constraint_list;

/* A worker's memory for it. */
typedef struct solo_memory {
    constraint_list constraints[CONSTRAINT_CLASSES]; /* all of the island's, with its own bodies
                                                        counted from 1 */
    constraint_list iterated[CONSTRAINT_CLASSES], sorted[CONSTRAINT_CLASSES];
    ARRAY(constraint_span) spans[CONSTRAINT_CLASSES];
    ranking pairs;
    exact exact;
    impacts impacts;
} solo_memory;

typedef struct solo {
    dynamics *dynamics;
    worker *worker;
    island *island;
    solo_memory *memory;
    bool shared, has_pairs_listed;
    bool is_hurried;            /* see economise() */
    uint64_t work, impact_work; /* of the exact solver and the impact stage, in this step */
    uint32_t halvings;
    int32_t spare_substeps; /* for halved slices */
    group group;
    attempt attempt;
} solo;

/* Constraints. */

static void copy_constraints(solo *solo, constraint_class type) {
    const plan *plan = &solo->dynamics->plan;
    const island *island = solo->island;
    constraint_list *constraints = &solo->memory->constraints[type];
    uint32_t before = island->group == NONE
                          ? 0
                          : island->bodies.first - plan->groups.items[island->group].bodies.first;
    ARRAY_RESIZE(&solo->worker->heap, *constraints, island->constraints[type].count);
    for (uint32_t i = 0; i < constraints->count; i++) {
        solver_constraint constraint =
            plan->tables[type].grouped.items[island->constraints[type].first + i];
        constraint.a -= constraint.a ? before : 0;
        constraint.b -= constraint.b ? before : 0;
        constraints->items[i] = constraint;
    }
}

/* Those that it has with itself and with what is immovable, touching or not, by their ids. */
static void list_pairs(solo *solo) {
    const dynamics *dynamics = solo->dynamics;
    ranking *pairs = &solo->memory->pairs;
    pairs->count = 0;
    FOR_EACH_OF (own, dynamics->plan.bodies.items + solo->island->bodies.first,
                 solo->island->bodies.count) {
        FOR_EACH_PAIR(slot, dynamics, *own) {
            const pair *pair = pair_at(dynamics, slot);
            if (pair->b == *own && pair_is_within_island(dynamics, pair))
                *ARRAY_ADD(&solo->worker->heap, *pairs) =
                    (rank){body_at(dynamics, pair->b)->id, body_at(dynamics, pair->a)->id, slot, 0};
        }
    }
    ranking_sort(pairs);
    solo->has_pairs_listed = true;
}

static uint32_t index_in_island(const solo *solo, uint32_t body) {
    const plan *plan = &solo->dynamics->plan;
    uint32_t place = place_of(solo->dynamics, body);
    return place ? plan->nodes.items[place].index - solo->island->bodies.first + 1 : 0;
}

static void renew_contacts(solo *solo, slice slice) {
    constraint_list *constraints = &solo->memory->constraints[CONTACTS];
    if (!solo->has_pairs_listed)
        list_pairs(solo);
    contacts_renew_for_slice(solo->dynamics, solo->worker, &solo->memory->pairs, slice);
    constraints->count = 0;
    FOR_EACH (entry, solo->memory->pairs) {
        const pair *pair = pair_at(solo->dynamics, entry->slot);
        FOR_EACH_OF (each, pair->contacts, pair->count) {
            if (!each->idle)
                *ARRAY_ADD(&solo->worker->heap, *constraints) =
                    (solver_constraint){each,
                                        index_in_island(solo, pair->a),
                                        index_in_island(solo, pair->b),
                                        entry->slot,
                                        pair->kind,
                                        0};
        }
    }
}

/* The slices add to these. */
static void clear_loads(const solo *solo) {
    FOR_EACH (constraint, solo->memory->constraints[CONTACTS]) {
        ((contact *)constraint->item)->impulse = 0;
    }
    FOR_EACH (constraint, solo->memory->constraints[JOINTS]) {
        ((joint *)constraint->item)->force = ((joint *)constraint->item)->torque = vec3_all(0);
    }
}

/* Has the events stage look at every contact that there has been. */
static void notice_contacts(const solo *solo) {
    worker *worker = solo->worker;
    if (solo->has_pairs_listed) {
        FOR_EACH (entry, solo->memory->pairs) {
            if (pair_at(solo->dynamics, entry->slot)->count)
                *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = entry->slot;
        }
        return;
    }
    FOR_EACH (constraint, solo->memory->constraints[CONTACTS]) {
        const contact *each = constraint->item;
        if (each->approach > 0 || each->reported != contact_touches(each))
            *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = constraint->slot;
    }
}

/* An attempt. */

static bool is_iterated(const island *island, constraint_class type,
                        const solver_constraint *constraint) {
    if (type == CONTACTS)
        return island->effort.method != METHOD_EXACT;
    return island->effort.method == METHOD_ITERATE && !joint_needs_exact_solver(constraint->item);
}

static void make_group(solo *solo) {
    const island *island = solo->island;
    solo_memory *memory = solo->memory;
    heap *heap = &solo->worker->heap;
    bool has_lanes = island->effort.method != METHOD_EXACT;
    group *group = &solo->group;
    group->kernels = island->bodies.count > 1 ? solo->dynamics->kernels : &scalar_kernels;
    group->bodies = island->bodies;
    group->has_extras = true;
    group->has_locks = island->traits.has_locks;
    group->has_forces = island->traits.has_forces;
    group->has_slender = has_lanes && island->traits.has_slender;
    group->tumbles = has_lanes && island_tumbles(island);
    group->depenetrates = has_lanes && island->traits.depenetration_steps > 0;
    group->coloured = false;
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        constraint_list *iterated = &memory->iterated[type];
        iterated->count = 0;
        FOR_EACH (constraint, memory->constraints[type]) {
            if (is_iterated(island, type, constraint))
                *ARRAY_ADD(heap, *iterated) = *constraint;
        }
        ARRAY_RESERVE(heap, memory->sorted[type], iterated->count);
        ARRAY_RESERVE(heap, memory->spans[type], iterated->count);
        colouring_start(&group->colourings[type], iterated->items, memory->sorted[type].items,
                        memory->spans[type].items, iterated->count);
    }
    group_colour(solo->worker, group);
}

static uint64_t step_budget(const solo *solo) {
    return STEP_BUDGET + (uint64_t)JOINT_ALLOWANCE * solo->island->constraints[JOINTS].count;
}

/* False if the island's method proves to be beyond the budget. */
static bool add_exact(solo *solo) {
    exact *exact = &solo->memory->exact;
    system_empty(&exact->system, &solo->attempt.run.solve, &solo->worker->heap);
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        FOR_EACH (constraint, solo->memory->constraints[type]) {
            if (!is_iterated(solo->island, type, constraint))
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
    if (solo->island->effort.method == METHOD_EXACT && solo->memory->constraints[CONTACTS].count)
        exact->system.budget = budget > solo->work ? budget - solo->work : 0;
    exact->is_ordered = system_order(&exact->system);
    return exact->is_ordered || solo->island->effort.method == METHOD_ITERATE;
}

/* The exact solver stops a hit just as the impact stage would, so it needs that only to rebound. */
static bool is_struck(const solo *solo, constraint_class type,
                      const solver_constraint *constraint) {
    if (type == JOINTS)
        return ((const joint *)constraint->item)->settings.restitution > 0;
    bool takes_dull_hits =
        island_affords_hits(solo->island) && solo->island->effort.method != METHOD_EXACT;
    return pair_at(solo->dynamics, constraint->slot)->is_struck &&
           (takes_dull_hits || ((const contact *)constraint->item)->restitution > 0);
}

static void add_impacts(solo *solo) {
    impacts *impacts = &solo->memory->impacts;
    heap *heap = &solo->worker->heap;
    impacts->struck.count = 0;
    for (uint32_t type = 0, index = 0; type < CONSTRAINT_CLASSES; type++) {
        FOR_EACH (constraint, solo->memory->constraints[type]) {
            if (is_struck(solo, type, constraint))
                *ARRAY_ADD(heap, impacts->struck) = index;
            index++;
        }
    }
    if (!impacts->struck.count)
        return;
    system_empty(&impacts->system, &solo->attempt.run.solve, heap);
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        FOR_EACH (constraint, solo->memory->constraints[type]) {
            system_add(&impacts->system, type, constraint);
        }
    }
    impacts_prepare(impacts, island_affords_hits(solo->island), solo->impact_work);
    solo->attempt.impacts = impacts;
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

/* The budget has run out. Fewer substeps do a machine less harm than a lesser method would, so it
 * first takes the rest of the step at the base count, whatever its error, on a second budget. */
static void economise(solo *solo) {
    solo->is_hurried = effort_hurry(solo->dynamics, solo->island);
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
            renew_contacts(solo, slice);
        has_contacts |= slice.is_part;
        make_group(solo);
        attempt_begin(&solo->attempt, dynamics, solo->worker, &solo->group, slice, solo->shared);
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
        solo->impact_work += solo->attempt.impacts ? solo->attempt.impacts->system.work : 0;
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
    if (!worker->solo_memory)
        worker->solo_memory = heap_allocate_zeroed(&worker->heap, sizeof(solo_memory));
    solo solo;
    solo.dynamics = dynamics;
    solo.worker = worker;
    solo.island = island;
    solo.memory = worker->solo_memory;
    solo.shared = shared;
    solo.has_pairs_listed = solo.is_hurried = false;
    solo.work = solo.impact_work = 0;
    solo.halvings = 0;
    solo.spare_substeps = (int32_t)effort_spare_substeps(island);
    uint32_t attempts = island->is_rejected;
    if (island->is_rejected)
        effort_raise(dynamics, island, attempts);
    island->is_rejected = false;

    copy_constraints(&solo, CONTACTS);
    copy_constraints(&solo, JOINTS);
    clear_loads(&solo);
    slice taken = take_slice(&solo, 0, attempts);
    while (!taken.is_last)
        taken = take_slice(&solo, taken.start + taken.duration, 0);
    notice_contacts(&solo);
}
