/* Wakes bodies and puts them to sleep. Islands sleep whole, and wake whole by spreading along
 * contacts and joints, so a sleeping island needs no record and costs a step nothing. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"

static void spread_to(dynamics *dynamics, uint32_t slot) {
    if (slot != NONE && body_is_dynamic(body_at(dynamics, slot)) && !is_awake(dynamics, slot))
        *ARRAY_ADD(dynamics->heap, dynamics->waking) = slot;
}

static void spread_through(dynamics *dynamics, uint32_t constraint) {
    const struct constraint *through = constraint_at(dynamics, constraint);
    if (through->broken || through->type == CONSTRAINT_NO_COLLIDE)
        return;
    spread_to(dynamics, membership_of(dynamics, through->a).body);
    spread_to(dynamics, membership_of(dynamics, through->b).body);
}

static void spread_from(dynamics *dynamics, uint32_t slot) {
    const body *body = body_at(dynamics, slot);
    FOR_EACH_PAIR(each, dynamics, slot) {
        if (pair_is_solved(pair_at(dynamics, each)))
            spread_to(dynamics, pair_other(pair_at(dynamics, each), slot));
    }
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        FOR_EACH_CONSTRAINT(each, dynamics, body_part(body, i)) {
            spread_through(dynamics, each);
        }
    }
}

static bool stirs(const dynamics *dynamics, uint32_t constraint) {
    uint32_t a = membership_of(dynamics, constraint_at(dynamics, constraint)->a).body;
    uint32_t b = membership_of(dynamics, constraint_at(dynamics, constraint)->b).body;
    return (a != NONE && is_awake(dynamics, a)) || (b != NONE && is_awake(dynamics, b));
}

/* A gear belongs to no part, so it is found from its own list. */
static void spread_through_gears(dynamics *dynamics) {
    FOR_EACH (slot, dynamics->gears) {
        const constraint *gear = constraint_at(dynamics, *slot);
        if (!gear->broken && (stirs(dynamics, gear->a) || stirs(dynamics, gear->b))) {
            spread_through(dynamics, gear->a);
            spread_through(dynamics, gear->b);
        }
    }
}

void bodies_wake(dynamics *dynamics) {
    ranking *woken = &dynamics->ranking;
    woken->count = 0;
    if (dynamics->awake_changed)
        spread_through_gears(dynamics);
    while (dynamics->waking.count) {
        uint32_t slot = dynamics->waking.items[--dynamics->waking.count];
        body *body = body_at(dynamics, slot);
        if (body->id && body->motion_type != MOTION_STATIC && !is_awake(dynamics, slot)) {
            dynamics->awake_places.items[slot] = NONE; /* until its place is known */
            body->rest_time = 0;
            ranking_add(dynamics->heap, woken, body->id, slot);
            spread_from(dynamics, slot);
        }
        if (!dynamics->waking.count)
            spread_through_gears(dynamics);
    }
    ranking_sort(woken);
    FOR_EACH (entry, *woken) {
        body_make_awake(dynamics, entry->slot);
        broadphase_rehome(dynamics, entry->slot);
        pairs_activate(dynamics, entry->slot);
    }
}

static void put_to_sleep(dynamics *dynamics, uint32_t slot) {
    body *body = body_at(dynamics, slot);
    body->velocity = body->spin = (vec3){0, 0, 0};
    body->turn_reach = 0;
    body_make_still(dynamics, slot);
    *ARRAY_ADD(dynamics->heap, dynamics->slept) = slot;
    broadphase_rehome(dynamics, slot);
    pairs_mark_for_review(dynamics, slot);
}

void bodies_sleep(dynamics *dynamics) {
    dynamics->slept.count = 0;
    FOR_EACH (slot, dynamics->prescribed) {
        const body *body = body_at(dynamics, *slot);
        if (!body_is_dynamic(body) && !body->driving && vec3_is_zero(body->velocity) &&
            vec3_is_zero(body->spin))
            put_to_sleep(dynamics, *slot);
    }
    if (!dynamics->model->settings.sleep)
        return;
    FOR_EACH (island, dynamics->plan.islands) {
        if (island->traits.prevents_sleep ||
            atomic_load_explicit(&island->is_moving, memory_order_relaxed))
            continue;
        for (uint32_t i = 0; i < island->bodies.count; i++)
            put_to_sleep(dynamics, dynamics->plan.bodies.items[island->bodies.first + i]);
    }
}
