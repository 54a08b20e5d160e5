/* Lists the joints that a step has to solve. */
#include "joints/joints.h"

static void consider(dynamics *dynamics, uint32_t slot) {
    uint32_t bodies[MOST_JOINT_BODIES], count = joint_bodies(dynamics, slot, bodies);
    for (uint32_t i = 0; i < count; i++)
        if (!is_awake(dynamics, bodies[i]))
            return;
    if (count)
        ranking_add(dynamics->heap, &dynamics->ranking, constraint_at(dynamics, slot)->id, slot);
}

void joints_list_active(dynamics *dynamics) {
    if (!dynamics->joints_stale)
        return;
    dynamics->ranking.count = 0;
    FOR_EACH (slot, dynamics->awake) {
        const body *body = body_at(dynamics, *slot);
        for (uint32_t i = 0; body_is_dynamic(body) && i < body_member_count(body); i++) {
            FOR_EACH_CONSTRAINT(each, dynamics, body_part(body, i)) {
                consider(dynamics, each);
            }
        }
    }
    FOR_EACH (slot, dynamics->gears) {
        consider(dynamics, *slot);
    }
    ranking_sort(&dynamics->ranking);

    dynamics->active_joints.count = dynamics->rope_joints.count = 0;
    FOR_EACH (entry, dynamics->ranking) {
        *ARRAY_ADD(dynamics->heap, dynamics->active_joints) = entry->slot;
        if (joint_at(dynamics, entry->slot)->tended)
            *ARRAY_ADD(dynamics->heap, dynamics->rope_joints) = entry->slot;
    }
    machines_find(dynamics);
    dynamics->joints_stale = false;
    dynamics->plan.stale = true;
}
