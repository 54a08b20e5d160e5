/* Decides which pairs need their contacts found again, and notes whom the new contacts wake. */
#include "bodies/bodies.h"
#include "contacts/contacts.h"
#include "dynamics/workers.h"

enum {
    PAIR_GRAIN = 96,
    SIFTED_AT_ONCE = 64, /* pairs, before any of them is collided */
    PREFETCH_AHEAD = 8
};

static bool is_outdated(const dynamics *dynamics, const pair *pair) {
    return pair_is_outdated(pair, body_at(dynamics, pair->a), body_at(dynamics, pair->b),
                            dynamics->step_time);
}

/* Without a branch on the answer, which no processor could foresee. Returns how many are. */
static uint32_t sift_outdated(const dynamics *dynamics, const uint32_t *slots, uint32_t count,
                              uint32_t ahead, uint32_t *outdated) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < ahead) {
            const pair *coming = pair_at(dynamics, slots[i + PREFETCH_AHEAD]);
            __builtin_prefetch(coming);
            __builtin_prefetch(&coming->count);
        }
        outdated[found] = slots[i];
        found += is_outdated(dynamics, pair_at(dynamics, slots[i]));
    }
    return found;
}

PREFETCHER prefetch_bodies(const dynamics *dynamics, const pair *pair) {
    __builtin_prefetch(&body_at(dynamics, pair->a)->part);
    __builtin_prefetch(&body_at(dynamics, pair->b)->part);
    __builtin_prefetch(&pair->cache);
    if (pair->contacts)
        contact_prefetch(pair->contacts);
}

PREFETCHER prefetch_parts(const dynamics *dynamics, const pair *pair) {
    for (int side = 0; side < 2; side++) {
        const part *part = part_at(dynamics, body_at(dynamics, side ? pair->b : pair->a)->part);
        __builtin_prefetch(&part->shape);
        __builtin_prefetch(&part->friction);
    }
}

static bool overlaps(const dynamics *dynamics, const pair *pair) {
    float thinner =
        minimum(body_at(dynamics, pair->a)->inner_radius, body_at(dynamics, pair->b)->inner_radius);
    FOR_EACH_OF (each, pair->contacts, pair->count)
        if (!each->idle && -contact_gap(each) > thinner * SLIGHT_OVERLAP + TOUCHING_GAP)
            return true;
    return false;
}

void pair_renew(dynamics *dynamics, worker *worker, uint32_t slot) {
    const pair *pair = pair_at(dynamics, slot);
    bool is_new = pair->slack == UNSEEN;
    pair_collide(dynamics, worker, slot, whole_step(dynamics, (uint32_t)dynamics->tuning.substeps));
    if (!pair_is_solved(pair))
        return;
    if (pair->is_struck && pair_propagates_hit(dynamics, pair))
        *ARRAY_ADD(&worker->heap, worker->propagating_pairs) = slot;
    if (is_new && overlaps(dynamics, pair))
        *ARRAY_ADD(&worker->heap, worker->overlapping_bodies) = pair->b;
    const body *a = body_at(dynamics, pair->a);
    if (!is_awake(dynamics, pair->b))
        *ARRAY_ADD(&worker->heap, worker->woken_bodies) = pair->b;
    if (!is_awake(dynamics, pair->a) && body_is_dynamic(a))
        *ARRAY_ADD(&worker->heap, worker->woken_bodies) = pair->a;
    if (pair_may_meet_seams(dynamics, pair))
        *ARRAY_ADD(&worker->heap, worker->seam_bodies) = pair->b;
}

typedef struct sweep {
    dynamics *dynamics;
    uint32_t first; /* among the active pairs */
} sweep;

static void update_pairs(void *context, worker *worker, uint32_t first, uint32_t end) {
    const sweep *sweep = context;
    dynamics *dynamics = sweep->dynamics;
    const uint32_t *slots = dynamics->active_pairs.items + sweep->first;
    for (; first < end; first += SIFTED_AT_ONCE) {
        uint32_t outdated[SIFTED_AT_ONCE] = {0}, left = end - first;
        uint32_t count = sift_outdated(
            dynamics, slots + first, left < SIFTED_AT_ONCE ? left : SIFTED_AT_ONCE, left, outdated);
        for (uint32_t i = 0; i < count; i++) {
            if (i + 2 < count)
                prefetch_bodies(dynamics, pair_at(dynamics, outdated[i + 2]));
            if (i + 1 < count)
                prefetch_parts(dynamics, pair_at(dynamics, outdated[i + 1]));
            pair_renew(dynamics, worker, outdated[i]);
        }
    }
}

/* What is touched wakes, and brings pairs of its own. */
void contacts_catch_up(dynamics *dynamics, uint32_t first) {
    do {
        sweep sweep = {dynamics, first};
        workers_run(dynamics, update_pairs, &sweep, dynamics->active_pairs.count - first,
                    PAIR_GRAIN);
        first = dynamics->active_pairs.count;
        FOR_EACH_WORKER(worker, dynamics) {
            FOR_EACH (slot, worker->woken_bodies) {
                body_request_wake(dynamics, *slot);
            }
            worker->woken_bodies.count = 0;
        }
        bodies_wake(dynamics);
    } while (first < dynamics->active_pairs.count);
}
