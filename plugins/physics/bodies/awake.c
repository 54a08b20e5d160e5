/* The list of the awake bodies, and of those that are to wake. */
#include "bodies/bodies.h"

static void note_change(dynamics *dynamics, uint32_t slot) {
    const body *body = body_at(dynamics, slot);
    dynamics->awake_changed = true;
    dynamics->joints_stale |=
        body->compound || part_at(dynamics, body->part)->first_constraint != NONE;
}

void body_make_awake(dynamics *dynamics, uint32_t slot) {
    *ARRAY_ADD(dynamics->heap, dynamics->awake) = slot;
    dynamics->awake_places.items[slot] = dynamics->awake.count;
    note_change(dynamics, slot);
}

void body_make_still(dynamics *dynamics, uint32_t slot) {
    if (!is_awake(dynamics, slot))
        return;
    dynamics->awake.items[dynamics->awake_places.items[slot] - 1] = NONE;
    dynamics->awake_places.items[slot] = 0;
    dynamics->awake_holes++;
    note_change(dynamics, slot);
}

void body_request_wake(dynamics *dynamics, uint32_t slot) {
    if (slot == NONE || body_at(dynamics, slot)->motion_type == MOTION_STATIC ||
        dynamics->restoring)
        return;
    if (is_awake(dynamics, slot))
        body_at(dynamics, slot)->rest_time = 0;
    else
        *ARRAY_ADD(dynamics->heap, dynamics->waking) = slot;
}

void bodies_tidy(dynamics *dynamics) {
    if (!dynamics->awake_changed)
        return;
    uint32_t kept = 0;
    dynamics->prescribed.count = 0;
    FOR_EACH (each, dynamics->awake) {
        uint32_t slot = *each;
        if (slot == NONE)
            continue;
        dynamics->awake.items[kept++] = slot;
        dynamics->awake_places.items[slot] = kept;
        if (!body_is_dynamic(body_at(dynamics, slot)) || body_has_drives(body_at(dynamics, slot)))
            *ARRAY_ADD(dynamics->heap, dynamics->prescribed) = slot;
    }
    dynamics->awake.count = kept;
    dynamics->awake_holes = 0;
    dynamics->awake_changed = false;
    dynamics->plan.stale = true;
}
