/* Finds one pair's contacts, and when it is next hit. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"

static float collide_compounds(const dynamics *dynamics, worker *worker, pair *pair,
                               const encounter *met) {
    const body *a = met->a, *b = met->b;
    pair_list_members(dynamics, worker, met, UINT64_MAX);
    ranking_sort(&worker->member_pairs);

    float slack = 0.5f * contact_margin(dynamics, minimum(a->inner_radius, b->inner_radius));
    FOR_EACH (members, worker->member_pairs) {
        collide_cache cache = {0};
        slack =
            minimum(slack, members_collide(dynamics, worker, pair, met, (uint32_t)members->first,
                                           (uint32_t)members->second, &cache));
    }
    return body_has_drives(a) || body_has_drives(b) ? -1 : slack;
}

/* The fastest that the two bodies' spins close any of a contact's points. */
static float turning_approach(const contact *contact, const body *a, const body *b) {
    float fastest = -INFINITY;
    for (uint32_t i = 0; i < contact->count; i++) {
        vec3 on_b = contact_anchor(contact, i), on_a = vec3_add(on_b, contact->offset);
        vec3 closing = vec3_sub(vec3_cross(a->spin, on_a), vec3_cross(b->spin, on_b));
        fastest = maximum(fastest, vec3_dot(contact->normal, closing));
    }
    return fastest;
}

/* The same for motion that is imposed. A kinematic body's own is counted twice, which is safe. */
static float driven_approach(const contact_drive *drive, uint32_t count) {
    float fastest = 0;
    FOR_EACH_OF (rate, drive->normal_rate, count) {
        fastest = maximum(fastest, -*rate);
    }
    return fastest;
}

/* When, in seconds into the slice, the pair's first hit comes; INFINITY if it has none. Spin counts
 * only where it can bounce, as a door does: every heap would pay for the rest. */
static float foresee_hit(const dynamics *dynamics, const pair *pair, const encounter *met) {
    vec3 velocity = vec3_sub(met->a->velocity, met->b->velocity);
    float gain = dynamics->fall_in_step / dynamics->step_time, first = INFINITY;
    FOR_EACH_OF (each, pair->contacts, pair->count) {
        float speed = vec3_dot(velocity, each->normal), gap = contact_gap(each) - 2 * TOUCHING_GAP;
        if (each->restitution > 0)
            speed += turning_approach(each, met->a, met->b) + gain +
                     (each->driven ? driven_approach(pair_drive(pair, each), each->count) : 0);
        if (!each->idle && speed > slowest_hit(dynamics, each->restitution) &&
            (speed + gain) * met->slice.duration > gap)
            first = minimum(first, maximum(gap, 0) / speed);
    }
    return first;
}

static void adopt_contacts(dynamics *dynamics, worker *worker, uint32_t slot,
                           const encounter *met) {
    pair *pair = pair_at(dynamics, slot);
    bool had_idle = pair->has_idle, had_driven = pair->has_driven, bounced = pair->bounces;
    contacts_inherit(dynamics, worker, pair, met->slice.is_part);
    worker->changed_contacts |= pair->count != worker->contacts.count || pair->is_struck;
    pair_fill(dynamics, worker, slot);
    float hit = foresee_hit(dynamics, pair, met);
    pair->is_struck = hit < INFINITY;
    pair->hit_tick = (uint8_t)minimum(hit / dynamics->step_time * TICKS_IN_STEP, TICKS_IN_STEP - 1);
    worker->changed_contacts |= pair->is_struck || pair->slices > 1 || had_idle || pair->has_idle ||
                                had_driven != pair->has_driven || bounced != pair->bounces ||
                                pair->kind > pair->planned_kind;
    if (pair->has_idle)
        *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = slot;
    if (pair->has_idle || pair->has_driven || pair->is_struck || pair->slices > 1)
        pair->slack = -1;
}

void pair_collide(dynamics *dynamics, worker *worker, uint32_t slot, slice slice) {
    pair *pair = pair_at(dynamics, slot);
    encounter met;
    encounter_begin(&met, dynamics, pair, slice);
    pair->rotation_a = met.a->rotation;
    pair->rotation_b = met.b->rotation;
    pair->offset = dvec3_between(met.a->position, met.b->position);
    if (!pair->count && (pair->slack = bodies_clearance(dynamics, &met, pair->offset)) > 0)
        return;
    worker->contacts.count = worker->drives.count = 0;
    worker->collisions++;
    worker->changed_contacts |= pair->slices > 1;
    pair->slices = 0;
    pair->slack = met.a->compound || met.b->compound
                      ? collide_compounds(dynamics, worker, pair, &met)
                      : members_collide(dynamics, worker, pair, &met, 0, 0, &pair->cache);
    if (pair->count || worker->contacts.count)
        adopt_contacts(dynamics, worker, slot, &met);
}
