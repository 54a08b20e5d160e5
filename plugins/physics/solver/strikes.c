/* Watches the struck islands of a solve, and brings each to the impact stage in the substeps in
 * which one of its constraints may be hit. One system of rows serves them all in turn. */
#include "joints/joints.h"
#include "solver/impacts.h"

/* The work of one slice, in relaxations of a constraint, of which each takes about 0.1 µs. What is
 * left when it runs out falls to the substeps, which stop a hit without a rebound. */
enum {
    IMPACT_BUDGET = 1 << 16,
    IMPACT_ALLOWANCE = 32, /* for each constraint */
    BUDGETS_IN_STEP = 4    /* for all of its slices and attempts */
};

void impacts_begin(impacts *impacts, solve *solve, heap *heap) {
    impacts->system.solve = solve;
    impacts->system.heap = heap;
    impacts->system.island = NULL;
    impacts->islands.count = impacts->watched.count = impacts->loads.count = 0;
}

/* The exact solver stops a hit just as the impact stage would, so it needs that only to rebound. */
static bool is_struck(const dynamics *dynamics, constraint_class type,
                      const solver_constraint *constraint, bool takes_dull_hits) {
    if (type == JOINTS)
        return ((const joint *)constraint->item)->settings.restitution > 0;
    return pair_at(dynamics, constraint->slot)->is_struck &&
           (takes_dull_hits || ((const contact *)constraint->item)->restitution > 0);
}

void impacts_watch(impacts *impacts, island_contents contents) {
    const row_system *system = &impacts->system;
    const island *island = contents.island;
    bool affords = island_affords_hits(island), has_any = false;
    bool takes_dull_hits = affords && island->effort.method != METHOD_EXACT;
    uint32_t first = impacts->watched.count;
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        FOR_EACH_OF (constraint, contents.constraints[type], contents.counts[type]) {
            bool struck = is_struck(system->solve->dynamics, type, constraint, takes_dull_hits);
            *ARRAY_ADD(system->heap, impacts->watched) = struck;
            has_any |= struck;
        }
    }
    if (!has_any) {
        impacts->watched.count = first;
        return;
    }
    uint64_t budget = IMPACT_BUDGET + (uint64_t)IMPACT_ALLOWANCE * (impacts->watched.count - first);
    uint64_t whole = BUDGETS_IN_STEP * budget;
    uint64_t left = whole > island->impact_work ? whole - island->impact_work : 0;
    *ARRAY_ADD(system->heap, impacts->islands) =
        (struck_island){.contents = contents,
                        .first_watched = first,
                        .budget = left < budget ? left : budget,
                        .may_order = affords};
}

/* Lists in `candidates` the island's constraints that may be hit in the coming substep. */
static void list_candidates(impacts *impacts, const struck_island *struck) {
    const island_contents *contents = &struck->contents;
    const bool *watched = impacts->watched.items + struck->first_watched;
    uint32_t contacts = contents->counts[CONTACTS];
    impacts->candidates.count = 0;
    for (uint32_t index = 0; index < contacts + contents->counts[JOINTS]; index++) {
        if (watched[index] &&
            (index >= contacts ||
             contact_may_be_hit(impacts->system.solve, &contents->constraints[CONTACTS][index])))
            *ARRAY_ADD(impacts->system.heap, impacts->candidates) = index;
    }
}

/* What has been set moving may hit any of its neighbours in a later substep. */
static void record_outcome(impacts *impacts, struck_island *struck) {
    row_system *system = &impacts->system;
    FOR_EACH (index, impacts->reached_constraints) {
        system_constraint *constraint = &system->constraints.items[*index];
        impacts->watched.items[struck->first_watched + *index] = true;
        if (impacts->constraints.items[*index].wave <= impacts->waves_before)
            continue;
        *ARRAY_ADD(system->heap, impacts->loads) =
            (impact_load){constraint->source, constraint->type, constraint->approach,
                          constraint->linear, constraint->angular};
        constraint->linear = constraint->angular = (dvec3){0, 0, 0};
        constraint->approach = 0;
    }
    struck->contents.island->impact_work += system->work - struck->work;
    struck->contents.island->is_inexact |= system->work >= system->budget;
    struck->work = system->work;
    struck->may_order = impacts->may_order;
}

bool impacts_resolve(impacts *impacts) {
    row_system *system = &impacts->system;
    impacts->displaced.count = 0;
    FOR_EACH (struck, impacts->islands) {
        island *island = struck->contents.island;
        list_candidates(impacts, struck);
        if (!impacts->candidates.count)
            continue;
        if (system->island != island)
            impacts_load_island(impacts, &struck->contents);
        system->work = struck->work;
        system->budget = struck->budget;
        impacts->may_order = struck->may_order;
        if (impacts_take_hits(impacts))
            *ARRAY_ADD(system->heap, impacts->displaced) = island;
        record_outcome(impacts, struck);
    }
    return impacts->displaced.count > 0;
}

void impacts_keep(const impacts *impacts, worker *worker) {
    const solve *solve = impacts->system.solve;
    FOR_EACH (load, impacts->loads) {
        if (!constraint_is_kept(solve, &load->source))
            continue;
        if (load->type == JOINTS)
            joint_add_load(solve->dynamics, load->source.item, dvec3_narrow(load->linear),
                           dvec3_narrow(load->angular));
        else
            contact_report(&load->source, load->linear, load->approach, worker);
    }
}
