/* Follows the model's changes. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "dynamics/life.h"
#include "joints/joints.h"

void dynamics_part_added(cairn_world *world, uint32_t part) {
    if (world->dynamics->built)
        *ARRAY_ADD(&world->heap, world->dynamics->loose_parts) = part;
}

static void dissolve_holder(dynamics *dynamics, uint32_t part) {
    if (membership_of(dynamics, part).body != NONE)
        body_dissolve(dynamics, membership_of(dynamics, part).body);
}

void dynamics_release_part(cairn_world *world, uint32_t part) {
    dynamics *dynamics = world->dynamics;
    if (membership_of(dynamics, part).body == NONE)
        return;
    /* Those anchored to it are bodies of their own, for as long as it is static. */
    FOR_EACH_CONSTRAINT(slot, dynamics, part) {
        const constraint *constraint = constraint_at(dynamics, slot);
        if (constraint_is_rigid(constraint->type) &&
            part_at(dynamics, part)->motion_type == MOTION_STATIC)
            dissolve_holder(dynamics, constraint->a == part ? constraint->b : constraint->a);
    }
    dissolve_holder(dynamics, part);
}

void dynamics_surface_changed(cairn_world *world, uint32_t part) {
    uint32_t body = membership_of(world->dynamics, part).body;
    if (body == NONE)
        return;
    body_survey(world->dynamics, body_at(world->dynamics, body));
    pairs_review(world->dynamics, body);
}

void dynamics_target_changed(cairn_world *world, uint32_t part) {
    body_request_wake(world->dynamics, membership_of(world->dynamics, part).body);
}

void dynamics_constraint_changed(cairn_world *world, uint32_t constraint) {
    dynamics *dynamics = world->dynamics;
    dynamics->functions_checked &= !constraint_at(dynamics, constraint)->drive.function;
    if (dynamics->built)
        joint_touch(dynamics, constraint);
}

void dynamics_force_changed(cairn_world *world, uint32_t slot) {
    dynamics *dynamics = world->dynamics;
    const force *force = &world->model.forces.items[slot];
    dynamics->forces_stale = true;
    dynamics->functions_checked &= !force->function;
    if (force->part == NONE)
        dynamics_wake_all(world);
    else
        body_request_wake(dynamics, membership_of(dynamics, force->part).body);
}

void dynamics_wake_all(cairn_world *world) {
    dynamics *dynamics = world->dynamics;
    dynamics_read_settings(dynamics);
    dynamics->plan.stale = dynamics->joints_stale = true;
    for (uint32_t slot = 0; slot < dynamics->bodies.count; slot++) {
        if (body_at(dynamics, slot)->id && body_at(dynamics, slot)->motion_type != MOTION_STATIC) {
            body_request_wake(dynamics, slot);
            broadphase_recheck(dynamics, slot);
        }
    }
}

void dynamics_layers_changed(cairn_world *world) {
    dynamics *dynamics = world->dynamics;
    for (uint32_t slot = 0; slot < dynamics->bodies.count; slot++) {
        body *body = body_at(dynamics, slot);
        if (!body->id)
            continue;
        body_survey(dynamics, body);
        while (body->first_pair != NONE)
            pair_destroy(dynamics, body->first_pair, &dynamics->early_events);
        if (dynamics->live && body->motion_type != MOTION_STATIC)
            broadphase_introduce(dynamics, slot);
    }
    dynamics_wake_all(world);
}
