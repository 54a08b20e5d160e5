/* Pairs and their contacts in a snapshot. Each goes back into the slot that it had. */
#include "contacts/contacts.h"
#include "snapshots/tape.h"

/* A static body is only ever a pair's a. */
static inline bool heads_list(const pair *pair) {
    return pair->a != NONE && pair->previous[0] == NONE;
}

void pairs_unlink(dynamics *dynamics) {
    FOR_EACH (pair, dynamics->pairs)
        if (heads_list(pair))
            body_at(dynamics, pair->a)->first_pair = NONE;
}

/* Gives back every block of contacts that cannot stay in its slot. The free lists then have all
 * that the snapshot needs, since a block keeps its size for good. */
static void free_misfits(dynamics *dynamics, const char *kept, uint32_t count) {
    for (uint32_t slot = 0; slot < dynamics->pairs.count; slot++) {
        pair *present = pair_at(dynamics, slot);
        if (!present->contacts)
            continue;
        pair old = {0};
        if (slot < count) {
            const char *bytes = kept + (size_t)slot * sizeof old;
            memcpy(&old.count, bytes + offsetof(pair, count), sizeof old.count);
            memcpy(&old.size_class, bytes + offsetof(pair, size_class), sizeof old.size_class);
        }
        if (!old.count || old.size_class != present->size_class)
            pair_free_contacts(dynamics, present);
    }
}

static void restore_pairs(tape *tape, uint32_t count) {
    dynamics *dynamics = tape->dynamics;
    const char *kept = tape_next(tape, count * sizeof(pair));
    uint32_t present_count = dynamics->pairs.count;
    free_misfits(dynamics, kept, count);
    ARRAY_RESIZE(dynamics->heap, dynamics->pairs, count);
    for (uint32_t slot = 0; slot < count; slot++) {
        pair *pair = pair_at(dynamics, slot);
        contact *block = slot < present_count ? pair->contacts : NULL;
        memcpy(pair, kept + (size_t)slot * sizeof *pair, sizeof *pair);
        pair->contacts = block;
        if (pair->count && !block)
            pair_allocate_contacts(dynamics, pair);
        if (heads_list(pair))
            body_at(dynamics, pair->a)->first_pair = slot;
    }
}

void tape_pairs(tape *tape) {
    dynamics *dynamics = tape->dynamics;
    uint32_t count = tape_number(tape, dynamics->pairs.count);
    if (tape->restores)
        restore_pairs(tape, count);
    else
        tape_copy(tape, dynamics->pairs.items, count * sizeof(pair));
    FOR_EACH (pair, dynamics->pairs) {
        FOR_EACH_OF (each, pair->contacts, pair->count)
            TAPE(tape, *each);
        if (pair->count && pair->has_driven)
            tape_copy(tape, pair_drive(pair, pair->contacts), pair->count * sizeof(contact_drive));
    }
    TAPE_ARRAY(tape, dynamics->pair_marks);
    TAPE_ARRAY(tape, dynamics->free_pairs);
    TAPE_ARRAY(tape, dynamics->active_pairs);
    TAPE(tape, dynamics->active_pairs_stale);
    TAPE(tape, dynamics->pair_count);
    TAPE(tape, dynamics->pair_workload);
}
