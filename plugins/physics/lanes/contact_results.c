/* Takes a step's results from the lanes back to the contacts. */
#include "contacts/contacts.h"
#include "lanes/contact_batch.h"

/* What the rest of the step wants to know of each lane. */
typedef struct findings {
    float hit[LANES];
    unsigned touching;
} findings;

INLINE findings store(const solve *solve, const contact_batch *batch, void *const contacts[LANES],
                      wide earlier) {
    wide rate = splat(solve->substep_rate), total = earlier, hit = ZERO, gap = splat(NO_POINT);
    wide normals[ROW_FLOATS] = {gap, gap, gap, gap, ZERO, ZERO, ZERO, ZERO};
    for (uint32_t i = 0; i < batch->point_count; i++) {
        const point_lanes *point = &batch->points[i];
        /* A point is dropped if its arithmetic has failed, which each width does its own way. */
        wide_mask is_there = above(splat(NO_POINT), wide_abs(point->separation));
        wide taken = choose(is_there, point->total, ZERO);
        normals[i] = choose(is_there, canonical(point->separation), splat(NO_POINT));
        normals[4 + i] = choose(is_there, canonical(point->impulse * rate), ZERO);
        total = total + taken;
        gap = wide_min(gap, normals[i]);
        hit = choose(above(taken, ZERO), wide_max(hit, point->approach), hit);
    }
    scatter(contacts, offsetof(contact, separation), normals);

    wide_vec3 slide = batch->slide_impulse,
              roll = batch->rolls ? extras_of(batch)->rolling_impulse : ZERO3;
    wide frictions[ROW_FLOATS] = {slide.x, slide.y, slide.z, batch->twist_impulse,
                                  roll.x,  roll.y,  roll.z};
    UNROLL for (int i = 0; i < ROW_FLOATS - 1; i++) frictions[i] = canonical(frictions[i] * rate);
    total = frictions[ROW_FLOATS - 1] = canonical(total);
    scatter(contacts, offsetof(contact, friction_force), frictions);

    findings found = {.touching = mask_bits(above(total, ZERO)) |
                                  ~mask_bits(above(gap, splat(TOUCHING_GAP)))};
    memcpy(found.hit, &hit, sizeof hit);
    return found;
}

INLINE wide earlier_impulses(constraint_batch constraints) {
    const void *contacts[LANES];
    wide columns[ROW_FLOATS];
    list_contacts(constraints.constraints, constraints.count, contacts);
    gather(contacts, offsetof(contact, friction_force), columns);
    return columns[ROW_FLOATS - 1];
}

PREFETCHER prefetch_results(constraint_batch coming) {
    for (uint32_t lane = 0; lane < coming.count; lane++) {
        const contact *each = coming.constraints[lane].item;
        __builtin_prefetch(each->separation);
        __builtin_prefetch(&each->friction_force);
    }
}

void FOR_WIDTH(store_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        constraint_batch batch = solve_batch(solve, CONTACTS, i);
        const solver_constraint *constraints = batch.constraints;
        if (i + 1 < end)
            prefetch_results(solve_batch(solve, CONTACTS, i + 1));
        contact nowhere;
        void *contacts[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            contacts[lane] = lane < batch.count && constraint_is_kept(solve, &constraints[lane])
                                 ? constraints[lane].item
                                 : &nowhere;
        findings found = store(solve, batch.lanes, contacts,
                               solve->adds_to_loads ? earlier_impulses(batch) : ZERO);

        for (uint32_t lane = 0; lane < batch.count; lane++) {
            contact *each = contacts[lane];
            if (each == &nowhere)
                continue;
            bool is_hit = found.hit[lane] > SLOWEST_HIT;
            if (is_hit)
                each->approach = maximum(each->approach, found.hit[lane]);
            if (is_hit || each->reported != (found.touching >> lane & 1))
                *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = constraints[lane].slot;
        }
    }
}
