/* Pairs in the cache: the active ones in their order, and then the rest by their bodies' ids. */
#include "cache/codec.h"
#include "contacts/contacts.h"
#include "dynamics/workers.h"

enum { LEAST_PAIR_BYTES = 60, LEAST_CONTACT_BYTES = 160 };
enum { ON_FACE = 1, DRIVEN = 2, IDLE = 4, REPORTED = 8, ALL_FLAGS = 15 };

/* The rows from `normal` to `impulse` are nothing but floats. */
#define SOLVER_ROWS offsetof(struct contact, features)
_Static_assert(SOLVER_ROWS == 40 * sizeof(float), "a new layout needs a new CACHE_SCHEMA");

static void code_contact(codec *codec, contact *contact, contact_drive *drive, const body *a,
                         const body *b) {
    uint64_t flags = code_number(codec,
                                 contact->on_face * ON_FACE | contact->driven * DRIVEN |
                                     contact->idle * IDLE | contact->reported * REPORTED,
                                 ALL_FLAGS);
    contact->on_face = flags & ON_FACE;
    contact->driven = flags & DRIVEN;
    contact->idle = flags & IDLE;
    contact->reported = flags & REPORTED;
    contact->count = (uint8_t)code_number(codec, contact->count, MANIFOLD_POINTS);
    codec_require(codec, contact->count > 0);
    contact->member_a = (uint32_t)code_number(codec, contact->member_a, body_member_count(a) - 1);
    contact->member_b = (uint32_t)code_number(codec, contact->member_b, body_member_count(b) - 1);
    code_floats(codec, contact, SOLVER_ROWS);
    code_bytes(codec, contact->features, sizeof contact->features);
    if (contact->driven)
        CODE_FLOATS(codec, *drive);
}

static void read_contacts(codec *codec, uint32_t slot, uint32_t count) {
    dynamics *dynamics = codec->dynamics;
    const pair *pair = pair_at(dynamics, slot);
    worker *worker = workers_own(dynamics);
    ARRAY_RESIZE(&worker->heap, worker->contacts, count);
    ARRAY_RESIZE(&worker->heap, worker->drives, count);
    for (uint32_t i = 0; i < count; i++) {
        worker->contacts.items[i] = (contact){0};
        worker->drives.items[i] = (contact_drive){0};
        code_contact(codec, &worker->contacts.items[i], &worker->drives.items[i],
                     body_at(dynamics, pair->a), body_at(dynamics, pair->b));
    }
    pair_fill(dynamics, worker, slot);
}

static void code_pair(codec *codec, uint32_t slot) {
    const dynamics *dynamics = codec->dynamics;
    pair *pair = pair_at(dynamics, slot);
    CODE_FLOATS(codec, pair->rotation_a);
    CODE_FLOATS(codec, pair->rotation_b);
    CODE_FLOATS(codec, pair->offset);
    CODE_FLOATS(codec, pair->slack);
    code_bytes(codec, pair->cache.words, sizeof pair->cache.words);
    uint32_t count = code_count(codec, pair->count, LEAST_CONTACT_BYTES);
    if (codec_reads(codec)) {
        read_contacts(codec, slot, count);
        return;
    }
    contact_drive none = {0};
    for (contact *each = pair->contacts; count--; each++)
        code_contact(codec, each, each->driven ? pair_drive(pair, each) : &none,
                     body_at(dynamics, pair->a), body_at(dynamics, pair->b));
}

static void write_pair(codec *codec, uint32_t slot) {
    code_body_id(codec, pair_at(codec->dynamics, slot)->a);
    code_body_id(codec, pair_at(codec->dynamics, slot)->b);
    code_pair(codec, slot);
}

static void write_pairs(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    ranking *order = &dynamics->ranking;
    pairs_tidy(dynamics);
    order->count = 0;
    for (uint32_t slot = 0; slot < dynamics->pairs.count; slot++) {
        const pair *pair = pair_at(dynamics, slot);
        if (pair->a != NONE && !pair_is_active(dynamics, slot))
            *ARRAY_ADD(dynamics->heap, *order) =
                (rank){body_at(dynamics, pair->b)->id, body_at(dynamics, pair->a)->id, slot, 0};
    }
    ranking_sort(order);
    code_count(codec, dynamics->active_pairs.count + order->count, LEAST_PAIR_BYTES);
    FOR_EACH (slot, dynamics->active_pairs) {
        write_pair(codec, *slot);
    }
    FOR_EACH (entry, *order) {
        write_pair(codec, entry->slot);
    }
}

static void read_pairs(codec *codec) {
    dynamics *dynamics = codec->dynamics;
    uint32_t count = code_count(codec, 0, LEAST_PAIR_BYTES);
    pairs_reserve(dynamics, count);
    while (count--) {
        uint32_t a = code_body_id(codec, NONE), b = code_body_id(codec, NONE);
        if (!codec_require(codec, a != b))
            return;
        code_pair(codec, pair_create(dynamics, a, b));
    }
}

void code_pairs(codec *codec) {
    if (codec_reads(codec))
        read_pairs(codec);
    else
        write_pairs(codec);
}
