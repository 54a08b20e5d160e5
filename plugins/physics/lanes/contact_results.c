/* Takes a step's results from the lanes back to the contacts. */
#include "contacts/contacts.h"
#include "lanes/contact_batch.h"

/* A cheap bound, under which a contact's load is not looked into. */
INLINE wide tolerable_sag(const solve *solve, const contact_batch *batch) {
    wide radius = wide_min(batch->mass_a.inner_radius, batch->mass_b.inner_radius);
    float tallest = (float)solve->group->tallest,
          share = minimum(WORST_SAG, SAFE_SWAY / (tallest * tallest + 1));
    return wide_min(radius * share, splat(DEEPEST_SAG));
}

/* What the rest of the step wants to know of each lane. */
typedef struct findings {
    float load[LANES], hit[LANES];
    unsigned touching, sagging;
} findings;

INLINE findings store(const solve *solve, const contact_batch *batch, void *const contacts[LANES]) {
    wide rate = splat(solve->substep_rate), total = ZERO, load = ZERO, hit = ZERO,
         gap = splat(NO_POINT);
    wide normals[ROW_FLOATS] = {gap, gap, gap, gap, ZERO, ZERO, ZERO, ZERO};
    for (uint32_t i = 0; i < batch->point_count; i++) {
        const point_lanes *point = &batch->points[i];
        /* A point is dropped if its arithmetic has failed, which each width does its own way. */
        wide_mask is_there = above(splat(NO_POINT), wide_abs(point->separation));
        wide taken = choose(is_there, point->total, ZERO);
        normals[i] = choose(is_there, canonical(point->separation), splat(NO_POINT));
        normals[4 + i] = choose(is_there, canonical(point->impulse * rate), ZERO);
        total = total + taken;
        load = load + normals[4 + i];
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
    wide sag = load * wide_max(batch->mass_a.inverse_mass, batch->mass_b.inverse_mass) *
               solve->sag_per_load;
    found.sagging = mask_bits(above(sag, tolerable_sag(solve, batch)));
    memcpy(found.load, &load, sizeof load);
    memcpy(found.hit, &hit, sizeof hit);
    return found;
}

PREFETCHER prefetch_results(link_batch coming) {
    for (uint32_t lane = 0; lane < coming.count; lane++) {
        const contact *each = coming.links[lane].item;
        __builtin_prefetch(each->separation);
        __builtin_prefetch(&each->friction_force);
    }
}

void FOR_WIDTH(store_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        link_batch batch = solve_batch(solve, CONTACT_LINKS, i);
        const solver_link *links = batch.links;
        if (i + 1 < end)
            prefetch_results(solve_batch(solve, CONTACT_LINKS, i + 1));
        contact nowhere;
        void *contacts[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            contacts[lane] = lane < batch.count ? links[lane].item : &nowhere;
        findings found = store(solve, batch.lanes, contacts);

        for (uint32_t lane = 0; lane < batch.count; lane++) {
            contact *each = links[lane].item;
            bool is_hit = found.hit[lane] > SLOWEST_HIT;
            if (is_hit)
                each->approach = found.hit[lane];
            if (is_hit || each->reported != (found.touching >> lane & 1))
                *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = links[lane].slot;
            if (found.sagging >> lane & 1)
                substeps_weigh_contact(solve, &links[lane], found.load[lane]);
        }
    }
}

/* A blow in the last substep would be dealt again by the next step's warm start. So no point keeps
 * more force than it began the step with. */
void FOR_WIDTH(forget_contacts)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t index = first; index < end; index++) {
        link_batch links = solve_batch(solve, CONTACT_LINKS, index);
        contact_batch *batch = links.lanes;
        wide before[ROW_FLOATS];
        gather_stored_points(links, before);
        for (uint32_t i = 0; i < batch->point_count; i++)
            batch->points[i].impulse =
                wide_min(batch->points[i].impulse, before[4 + i] * solve->substep_time);
    }
}
