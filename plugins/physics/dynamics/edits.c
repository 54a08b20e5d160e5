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

static membership ready_holder(cairn_world *world, uint32_t part) {
    dynamics_prepare(world);
    dynamics_commit(world);
    return membership_of(world->dynamics, part);
}

static vec3 part_centre(const dynamics *dynamics, membership held) {
    const body *body = body_at(dynamics, held.body);
    const part *part = member_part(dynamics, body, held.member);
    return quat_rotate(body->rotation,
                       transform_point(body_member_local(body, held.member, part), part->centre));
}

static void after_new_velocity(dynamics *dynamics, uint32_t slot) {
    body *body = body_at(dynamics, slot);
    body_obey_locks(body);
    for (uint32_t i = 0; !body->has_moved && i < body_member_count(body); i++) {
        part_motion moving = body_member_motion(dynamics, body, i),
                    *kept = &member_part(dynamics, body, i)->motion;
        kept->velocity = limit_speed(moving.velocity);
        kept->spin = limit_speed(moving.spin);
    }
    if (!dynamics->live) {
        body_dissolve(dynamics, slot); /* the parts are the whole state */
    } else {
        if (body_is_dynamic(body))
            body_request_wake(dynamics, slot);
        else
            pairs_review(dynamics, slot);
        broadphase_recheck(dynamics, slot);
    }
    dynamics_commit(dynamics->world);
}

void dynamics_set_velocity(cairn_world *world, uint32_t part, vec3 velocity, vec3 spin) {
    dynamics *dynamics = world->dynamics;
    membership held = ready_holder(world, part);
    body *body = body_at(dynamics, held.body);
    if (body->motion_type == MOTION_STATIC || (body->compound && body->compound->anchored)) {
        part_at(dynamics, part)->motion.velocity = velocity;
        part_at(dynamics, part)->motion.spin = spin;
        return;
    }
    twist inner = twist_rotate(body->rotation, body_inner_twist(body, held.member));
    if (part_turns(part_at(dynamics, part)) ||
        (body->compound && (body->outer_radius > 0 || body->inverse_inertia.x > 0)))
        body->spin = limit_speed(vec3_sub(spin, inner.spin));
    body->velocity = velocity;
    if (body->compound)
        body->velocity = limit_speed(vec3_sub(
            velocity, twist_at((twist){inner.velocity, spin}, part_centre(dynamics, held))));
    after_new_velocity(dynamics, held.body);
}

void dynamics_impulse(cairn_world *world, uint32_t part, vec3 impulse, const dvec3 *at) {
    dynamics *dynamics = world->dynamics;
    membership held = ready_holder(world, part);
    body *body = body_at(dynamics, held.body);
    if (!body_is_dynamic(body))
        return;
    body_strike(body, impulse,
                at ? dvec3_between(body->position, *at) : part_centre(dynamics, held));
    after_new_velocity(dynamics, held.body);
}

void dynamics_push(cairn_world *world, uint32_t part, vec3 force, vec3 torque, const dvec3 *at) {
    dynamics *dynamics = world->dynamics;
    membership held = ready_holder(world, part);
    if (at) {
        vec3 lever = vec3_sub(dvec3_between(body_at(dynamics, held.body)->position, *at),
                              part_centre(dynamics, held));
        torque = vec3_add(torque, vec3_cross(lever, force));
    }
    if ((vec3_is_zero(force) && vec3_is_zero(torque)) || !isfinite(vec3_dot(torque, vec3_all(1))))
        return;
    *ARRAY_ADD(dynamics->heap, dynamics->pushes) =
        (push){part_at(dynamics, part)->id, force, torque};
    body_request_wake(dynamics, held.body);
    dynamics_commit(world);
}
