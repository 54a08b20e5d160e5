/* Lists the joints that a step has to solve. */
#include "joints/joints.h"

static void consider(dynamics *dynamics, uint32_t slot) {
    uint32_t bodies[MOST_JOINT_BODIES], count = joint_bodies(dynamics, slot, bodies);
    for (uint32_t i = 0; i < count; i++)
        if (!is_awake(dynamics, bodies[i]))
            return;
    if (count || joint_at(dynamics, slot)->is_captive)
        ranking_add(dynamics->heap, &dynamics->ranking, constraint_at(dynamics, slot)->id, slot);
}

void joints_list_active(dynamics *dynamics) {
    if (!dynamics->joints_stale)
        return;
    dynamics->ranking.count = 0;
    FOR_EACH (slot, dynamics->awake) {
        const body *body = body_at(dynamics, *slot);
        for (uint32_t i = 0;
             (body_is_dynamic(body) || body_has_drives(body)) && i < body_member_count(body); i++) {
            FOR_EACH_CONSTRAINT(each, dynamics, body_part(body, i)) {
                consider(dynamics, each);
            }
        }
    }
    FOR_EACH (slot, dynamics->gears)
        consider(dynamics, *slot);
    ranking_sort(&dynamics->ranking);

    dynamics->active_joints.count = dynamics->watched_joints.count =
        dynamics->captive_joints.count = 0;
    FOR_EACH (entry, dynamics->ranking) {
        if (joint_at(dynamics, entry->slot)->is_captive) {
            *ARRAY_ADD(dynamics->heap, dynamics->captive_joints) = entry->slot;
            continue;
        }
        *ARRAY_ADD(dynamics->heap, dynamics->active_joints) = entry->slot;
        if (joint_at(dynamics, entry->slot)->is_watched)
            *ARRAY_ADD(dynamics->heap, dynamics->watched_joints) = entry->slot;
    }
    dynamics->joints_stale = false;
    dynamics->plan.stale = true;
}
