/* Carries forces over from a pair's old contacts to its new ones, for the solver to start from. */
#include "contacts/contacts.h"

#include <string.h>

/* A contact inherits from an old one only if their normals' cosine is above this. */
#define SAME_NORMAL 0.9f

/* Points with the same feature keep their force. What the others carried is shared among the new
 * points that touch, so that the load is not dropped when features change. */
static void inherit_forces(contact *fresh, const contact *old) {
    float left = contact_load(old);
    float nearest = maximum(contact_gap(fresh), 0) + TOUCHING_GAP;
    unsigned taken = 0, heirs = 0;
    for (uint32_t i = 0; i < fresh->count; i++) {
        uint32_t match = 0;
        while (match < old->count &&
               (old->features[match] != fresh->features[i] || taken >> match & 1))
            match++;
        if (match < old->count) {
            taken |= 1u << match;
            fresh->force[i] = old->force[match];
            left -= old->force[match];
        } else if (fresh->separation[i] <= nearest) {
            heirs |= 1u << i;
        }
    }
    for (uint32_t i = 0; heirs && left > 0 && i < fresh->count; i++)
        if (heirs >> i & 1)
            fresh->force[i] = left / (float)__builtin_popcount(heirs);
    fresh->friction_force = old->friction_force;
    fresh->twist_torque = old->twist_torque;
    fresh->rolling_torque = old->rolling_torque;
}

/* `old` are those of the same two members. One that has been inherited from is left empty. */
static void inherit(contact *fresh, contact *old, uint32_t old_count) {
    contact *best = NULL;
    float likeness = SAME_NORMAL;
    for (contact *each = old; each < old + old_count; each++) {
        float cosine = vec3_dot(each->normal, fresh->normal);
        fresh->reported |= each->reported;
        if (cosine > likeness && each->count && !each->idle) {
            likeness = cosine;
            best = each;
        }
    }
    if (best) {
        inherit_forces(fresh, best);
        best->count = 0;
    }
}

/* What the step's earlier slices did, for its events. */
static void carry_record(contact *to, const contact *old, uint32_t old_count) {
    to->impulse = to->approach = 0;
    FOR_EACH_OF (each, old, old_count) {
        to->impulse += each->impulse;
        to->approach = maximum(to->approach, each->approach);
    }
}

static void keep_idle(worker *worker, uint32_t at, const contact *old) {
    uint32_t later = worker->contacts.count - at;
    (void)ARRAY_ADD(&worker->heap, worker->contacts);
    (void)ARRAY_ADD(&worker->heap, worker->drives);
    contact *kept = &worker->contacts.items[at];
    memmove(kept + 1, kept, later * sizeof *kept);
    memmove(worker->drives.items + at + 1, worker->drives.items + at,
            later * sizeof(contact_drive));
    *kept = *old;
    if (!old->idle)
        memcpy(kept->separation, NO_CONTACT.separation, sizeof kept->separation);
    kept->idle = true;
    kept->driven = false;
}

/* Both lists are in the order of their members, so one walk matches them. */
void contacts_inherit(const dynamics *dynamics, worker *worker, const pair *pair,
                      bool in_mid_step) {
    uint32_t at = 0;
    for (uint32_t first = 0, end = 0; first < pair->count; first = end) {
        contact *old = &pair->contacts[first];
        uint64_t members = contact_members(old);
        while (end < pair->count && contact_members(&pair->contacts[end]) == members)
            end++;
        while (at < worker->contacts.count &&
               contact_members(&worker->contacts.items[at]) < members)
            at++;
        uint32_t heir = at;
        while (at < worker->contacts.count &&
               contact_members(&worker->contacts.items[at]) == members)
            inherit(&worker->contacts.items[at++], old, end - first);
        if (heir == at && in_mid_step)
            keep_idle(worker, at++, old);
        if (heir == at)
            event_add_end(dynamics, &worker->heap, &worker->events, pair, old);
        else if (in_mid_step)
            carry_record(&worker->contacts.items[heir], old, end - first);
    }
}
