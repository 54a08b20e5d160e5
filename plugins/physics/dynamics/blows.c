/* Pushes, impulses and new velocities. A game gives these to every part in every step, so one on an
 * awake body only notes what it has done, and the next step follows that up for all at once. */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"
#include "dynamics/life.h"
#include "dynamics/workers.h"

static membership ready_holder(cairn_world *world, uint32_t part) {
    dynamics_prepare(world);
    dynamics_commit(world);
    return membership_of(world->dynamics, part);
}

/* The part's body, if that has nothing to wake or to assemble first. */
static inline body *awake_holder(const dynamics *dynamics, uint32_t part) {
    uint32_t slot = membership_of(dynamics, part).body;
    return dynamics->live && !dynamics->postponed_parts.count && slot != NONE &&
                   is_awake(dynamics, slot)
               ? body_at(dynamics, slot)
               : NULL;
}

/* The list must have room. */
static inline void leave_unchecked(dynamics *dynamics, body *body) {
    if (!body->is_unchecked)
        dynamics->unchecked.items[dynamics->unchecked.count++] = body->part;
    body->is_unchecked = true;
}

void blows_follow_up(dynamics *dynamics) {
    if (!dynamics->unchecked.count)
        return;
    FOR_EACH (slot, dynamics->unchecked) {
        body *body = body_at(dynamics, *slot);
        if (body->id && body->is_unchecked)
            broadphase_check(dynamics, workers_own(dynamics), *slot);
        body->is_unchecked = false;
    }
    dynamics->unchecked.count = 0;
    dynamics_commit(dynamics->world);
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
        ARRAY_RESERVE(dynamics->heap, dynamics->unchecked, (size_t)dynamics->unchecked.count + 1);
        leave_unchecked(dynamics, body);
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
    twist inner = body_has_drives(body)
                      ? twist_rotate(body->rotation, body_inner_twist(body, held.member))
                      : (twist){{0, 0, 0}, {0, 0, 0}};
    if (part_turns(part_at(dynamics, part)) ||
        (body->compound && (body->outer_radius > 0 || body->inverse_inertia.x > 0)))
        body->spin = limit_speed(vec3_sub(spin, inner.spin));
    body->velocity = velocity;
    if (body->compound)
        body->velocity = limit_speed(vec3_sub(
            velocity, twist_at((twist){inner.velocity, spin}, member_centre(dynamics, held))));
    after_new_velocity(dynamics, held.body);
}

bool dynamics_set_velocity_at_once(cairn_world *world, uint32_t part, const float velocity[3],
                                   const float spin[3]) {
    dynamics *dynamics = world->dynamics;
    body *body = awake_holder(dynamics, part);
    if (!body || !body_is_dynamic(body) || body->compound || !body->has_moved ||
        (spin && body->outer_radius == 0) ||
        dynamics->unchecked.count == dynamics->unchecked.capacity)
        return false;
    if (velocity)
        body->velocity = vec3_load(velocity);
    if (spin)
        body->spin = vec3_load(spin);
    if (body->locks)
        body_obey_locks(body);
    body->rest_time = 0;
    dynamics->health.speeds_known = false;
    leave_unchecked(dynamics, body);
    return true;
}

void dynamics_impulse(cairn_world *world, uint32_t part, vec3 impulse, const dvec3 *at) {
    dynamics *dynamics = world->dynamics;
    membership held = ready_holder(world, part);
    body *body = body_at(dynamics, held.body);
    if (!body_is_dynamic(body))
        return;
    body_strike(body, impulse,
                at ? dvec3_between(body->position, *at) : member_centre(dynamics, held));
    after_new_velocity(dynamics, held.body);
}

void dynamics_push(cairn_world *world, uint32_t part, vec3 force, vec3 torque, const dvec3 *at) {
    dynamics *dynamics = world->dynamics;
    membership held = ready_holder(world, part);
    if (at) {
        vec3 lever = vec3_sub(dvec3_between(body_at(dynamics, held.body)->position, *at),
                              member_centre(dynamics, held));
        torque = vec3_add(torque, vec3_cross(lever, force));
    }
    if ((vec3_is_zero(force) && vec3_is_zero(torque)) || !isfinite(vec3_dot(torque, vec3_all(1))))
        return;
    *ARRAY_ADD(dynamics->heap, dynamics->pushes) =
        (push){part_at(dynamics, part)->id, force, torque};
    body_request_wake(dynamics, held.body);
    dynamics_commit(world);
}

bool dynamics_push_at_once(cairn_world *world, uint32_t part, cairn_id id, const float force[3],
                           const float torque[3]) {
    dynamics *dynamics = world->dynamics;
    body *body = awake_holder(dynamics, part);
    if (!body || dynamics->pushes.count == dynamics->pushes.capacity)
        return false;
    dynamics->pushes.items[dynamics->pushes.count++] =
        (push){id, vec3_load(force), vec3_load(torque)};
    body->rest_time = 0;
    return true;
}
