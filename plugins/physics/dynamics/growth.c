/* Lets a body grow by one command after another without being assembled after each, which would
 * cost the square of its parts.
 *
 * Parts that a command has tied are left without a body until something needs one: a step, a save,
 * a query or another kind of command. When that happens must not show in any result. Ties only ever
 * join, so the bodies in between would have left just two marks: whom they woke, and the order of
 * the lists. Both are therefore decided here, in ways that do not depend on those bodies.
 */
#include "bodies/bodies.h"
#include "contacts/contacts.h"
#include "dynamics/life.h"

void dynamics_expect_tie(cairn_world *world, uint32_t a, uint32_t b) {
    dynamics *dynamics = world->dynamics;
    body_request_wake(dynamics, membership_of(dynamics, a).body);
    body_request_wake(dynamics, membership_of(dynamics, b).body);
    bodies_wake(dynamics);
    dynamics->has_new_ties = dynamics->built;
    dynamics->has_grown = dynamics->live;
}

void dynamics_commit_growth(cairn_world *world) {
    dynamics *dynamics = world->dynamics;
    if (dynamics->has_new_ties) {
        FOR_EACH (part, dynamics->loose_parts) {
            *ARRAY_ADD(dynamics->heap, dynamics->postponed_parts) = *part;
        }
        dynamics->loose_parts.count = 0;
    }
    dynamics_commit(world);
}

/* As pair_create() does at other times. */
static void wake_what_was_built_on(dynamics *dynamics) {
    for (uint32_t slot = 0; slot < dynamics->pairs.count; slot++) {
        if (!pair_is_active(dynamics, slot) && pair_at(dynamics, slot)->a != NONE &&
            pair_at(dynamics, slot)->slack == UNSEEN)
            body_request_wake(dynamics, pair_at(dynamics, slot)->b);
    }
    bodies_wake(dynamics);
}

static void sort_awake(dynamics *dynamics) {
    ranking *order = &dynamics->ranking;
    bodies_tidy(dynamics);
    order->count = 0;
    FOR_EACH (slot, dynamics->awake) {
        ranking_add(dynamics->heap, order, body_at(dynamics, *slot)->id, *slot);
    }
    ranking_sort(order);
    for (uint32_t i = 0; i < order->count; i++)
        dynamics->awake.items[i] = order->items[i].slot;
    dynamics->awake_changed = true; /* tidying gives each its new place */
    bodies_tidy(dynamics);
}

static void sort_active_pairs(dynamics *dynamics) {
    ranking *order = &dynamics->ranking;
    pairs_tidy(dynamics);
    order->count = 0;
    FOR_EACH (slot, dynamics->active_pairs) {
        const pair *pair = pair_at(dynamics, *slot);
        *ARRAY_ADD(dynamics->heap, *order) =
            (rank){body_at(dynamics, pair->b)->id, body_at(dynamics, pair->a)->id, *slot, 0};
    }
    ranks_sort(order->items, order->count);
    for (uint32_t i = 0; i < order->count; i++)
        dynamics->active_pairs.items[i] = order->items[i].slot;
}

void growth_sort(dynamics *dynamics) {
    if (!dynamics->has_grown)
        return;
    sort_awake(dynamics);
    sort_active_pairs(dynamics);
}

void growth_finish(dynamics *dynamics) {
    if (dynamics->has_grown)
        wake_what_was_built_on(dynamics);
    growth_sort(dynamics);
    dynamics->has_grown = false;
}
