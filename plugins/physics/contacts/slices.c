/* Finds an island's contacts again in mid-step. One thread does it, and touches no pair that has a
 * body of another island. */
#include "contacts/contacts.h"

/* A pair that has hardly moved keeps its contacts even if they were to last one step only: they may
 * have been made for a hit that has yet to reach it. See propagation.c. */
static bool is_outdated(const dynamics *dynamics, const pair *pair, slice slice) {
    encounter met;
    encounter_begin(&met, dynamics, pair, slice);
    float reuse = contact_reuse(dynamics, minimum(met.a->inner_radius, met.b->inner_radius));
    return !(pair_drift(pair, met.a, met.b, slice.duration) + met.turn_reach <=
             maximum(pair->slack, pair->count ? reuse : 0));
}

void contacts_renew_for_slice(dynamics *dynamics, worker *worker, const rank *pairs, uint32_t count,
                              slice slice) {
    bool may_have_seams = false;
    if (slice.start == 0)
        return; /* those that were found for the whole step serve its first slice */
    for (uint32_t i = 0; i < count; i++) {
        const pair *pair = pair_at(dynamics, pairs[i].slot);
        if (is_outdated(dynamics, pair, slice)) {
            pair_collide(dynamics, worker, pairs[i].slot, slice);
            may_have_seams |= pair->count && pair_may_meet_seams(dynamics, pair);
        }
        bool ends_body = i + 1 == count || pairs[i + 1].first != pairs[i].first;
        if (ends_body && may_have_seams)
            seams_hide_under(dynamics, worker, pair->b, slice);
        may_have_seams &= !ends_body;
    }
    /* The plan points at contacts, which may have moved. */
    worker->changed_contacts |= count > 0;
}
