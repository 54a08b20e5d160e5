#include "solver/party.h"

#include "contacts/contacts.h"

void party_begin(party *party, dynamics *dynamics, worker *worker, index_range bodies) {
    party->dynamics = dynamics;
    party->worker = worker;
    party->group.bodies = bodies;
    party->members.count = party->pairs.count = 0;
    party->constraints[CONTACTS].count = party->constraints[JOINTS].count = 0;
    party->has_pairs_listed = false;
}

void party_add(party *party, island *island) {
    const plan *plan = &party->dynamics->plan;
    heap *heap = &party->worker->heap;
    party_member *member = ARRAY_ADD(heap, party->members);
    *member = (party_member){.island = island};
    uint32_t before = party->group.bodies.first - island_first_counted(plan, island);
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        index_range planned = island->constraints[type];
        member->constraints[type] = (index_range){party->constraints[type].count, planned.count};
        for (uint32_t i = 0; i < planned.count; i++) {
            solver_constraint constraint = plan->tables[type].grouped.items[planned.first + i];
            constraint.a -= constraint.a ? before : 0;
            constraint.b -= constraint.b ? before : 0;
            *ARRAY_ADD(heap, party->constraints[type]) = constraint;
        }
    }
}

void party_clear_loads(const party *party) {
    FOR_EACH (constraint, party->constraints[CONTACTS]) {
        ((contact *)constraint->item)->impulse = 0;
    }
    FOR_EACH (constraint, party->constraints[JOINTS]) {
        ((joint *)constraint->item)->force = ((joint *)constraint->item)->torque = vec3_all(0);
    }
}

/* Those that the island has with itself and with what is immovable, touching or not, by their ids.
 */
static void list_pairs(party *party, party_member *member) {
    const dynamics *dynamics = party->dynamics;
    const index_range bodies = member->island->bodies;
    ranking *pairs = &party->pairs;
    uint32_t first = pairs->count;
    FOR_EACH_OF (own, dynamics->plan.bodies.items + bodies.first, bodies.count) {
        FOR_EACH_PAIR(slot, dynamics, *own) {
            const pair *pair = pair_at(dynamics, slot);
            if (pair->b == *own && pair_is_within_island(dynamics, pair))
                *ARRAY_ADD(&party->worker->heap, *pairs) =
                    (rank){body_at(dynamics, pair->b)->id, body_at(dynamics, pair->a)->id, slot, 0};
        }
    }
    member->pairs = (index_range){first, pairs->count - first};
    if (member->pairs.count > 1)
        ranks_sort(pairs->items + first, member->pairs.count);
}

static uint32_t index_in_group(const party *party, uint32_t body) {
    uint32_t place = place_of(party->dynamics, body);
    return place ? party->dynamics->plan.nodes.items[place].index - party->group.bodies.first + 1
                 : 0;
}

static void list_contacts(party *party, uint32_t slot) {
    const pair *pair = pair_at(party->dynamics, slot);
    FOR_EACH_OF (each, pair->contacts, pair->count) {
        if (!each->idle)
            *ARRAY_ADD(&party->worker->heap, party->constraints[CONTACTS]) =
                (solver_constraint){each,
                                    index_in_group(party, pair->a),
                                    index_in_group(party, pair->b),
                                    slot,
                                    pair->kind,
                                    0};
    }
}

void party_renew_contacts(party *party, slice slice) {
    constraint_list *contacts = &party->constraints[CONTACTS];
    contacts->count = 0;
    FOR_EACH (member, party->members) {
        if (!party->has_pairs_listed)
            list_pairs(party, member);
        uint32_t first = contacts->count;
        if (member->pairs.count && !member->island->is_rejected) {
            const rank *pairs = party->pairs.items + member->pairs.first;
            contacts_renew_for_slice(party->dynamics, party->worker, pairs, member->pairs.count,
                                     slice);
            FOR_EACH_OF (entry, pairs, member->pairs.count) {
                list_contacts(party, entry->slot);
            }
        }
        member->constraints[CONTACTS] = (index_range){first, contacts->count - first};
    }
    party->has_pairs_listed = true;
}

static void list_in_lanes(party *party, constraint_class type) {
    constraint_list *in_lanes = &party->in_lanes[type];
    in_lanes->count = 0;
    FOR_EACH (member, party->members) {
        if (member->island->is_rejected)
            continue;
        island_contents contents = party_contents(party, member);
        FOR_EACH_OF (constraint, contents.constraints[type], contents.counts[type]) {
            if (constraint_is_in_lanes(member->island, type, constraint))
                *ARRAY_ADD(&party->worker->heap, *in_lanes) = *constraint;
        }
    }
}

void party_colour(party *party) {
    heap *heap = &party->worker->heap;
    for (constraint_class type = 0; type < CONSTRAINT_CLASSES; type++) {
        list_in_lanes(party, type);
        uint32_t count = party->in_lanes[type].count;
        ARRAY_RESERVE(heap, party->sorted[type], count);
        ARRAY_RESERVE(heap, party->spans[type], count);
        colouring_start(&party->group.colourings[type], party->in_lanes[type].items,
                        party->sorted[type].items, party->spans[type].items, count);
    }
    party->group.coloured = false;
    group_colour(party->dynamics, party->worker, &party->group);
}

void party_notice_contacts(const party *party) {
    worker *worker = party->worker;
    FOR_EACH (member, party->members) {
        if (member->island->is_rejected)
            continue;
        for (uint32_t i = 0; i < member->pairs.count; i++) {
            uint32_t slot = party->pairs.items[member->pairs.first + i].slot;
            if (pair_at(party->dynamics, slot)->count)
                *ARRAY_ADD(&worker->heap, worker->noticed_pairs) = slot;
        }
    }
}
