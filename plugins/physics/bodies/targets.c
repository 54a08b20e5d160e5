/* Kinematic bodies, and the targets that they may follow.
 *
 * A target decides its body's velocities afresh in every step, so contacts and joints see an
 * ordinary kinematic body. The step then ends exactly at the target, free of rounding, so that in
 * the next those velocities are zero and the body can sleep.
 */
#include "bodies/bodies.h"
#include "broadphase/broadphase.h"
#include "contacts/contacts.h"

#include <cairn/exact_math.h>

/* The part whose target a body follows, and its frame about the body's centre as the step ends. */
typedef struct guide {
    const part *part; /* NULL if there is none */
    transform local;
} guide;

static guide find_guide(const dynamics *dynamics, const body *body) {
    const compound *compound = body->compound;
    if (body_is_dynamic(body) || (compound && compound->anchored))
        return (guide){0};
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        const part *part = member_part(dynamics, body, i);
        if (!part->has_target_position && !part->has_target_rotation)
            continue;
        if (!body_has_drives(body))
            return (guide){part, body_member_local(body, i, part)};
        const member *held = &compound->members.items[i];
        transform local = transform_compose(
            segment_place_at(compound, held->segment, dynamics->step_time), held->rest);
        return (guide){part, {vec3_sub(local.position, compound->centre), local.rotation}};
    }
    return (guide){0};
}

/* Where the body will be when the step ends. What has no target goes on at its own velocity. */
static pose destination(const dynamics *dynamics, const body *body, guide guide) {
    pose end = {dvec3_offset(body->position, vec3_scale(body->velocity, dynamics->step_time)),
                body->rotation};
    if (guide.part->has_target_rotation)
        end.rotation = quat_normalize(
            quat_multiply(guide.part->target.rotation, quat_conjugate(guide.local.rotation)));
    else if (!vec3_is_zero(body->spin))
        end.rotation = quat_normalize(quat_multiply(
            rotation_by(vec3_scale(body->spin, dynamics->step_time)), body->rotation));
    if (guide.part->has_target_position)
        end.position = dvec3_offset(guide.part->target.position,
                                    quat_rotate(end.rotation, vec3_negate(guide.local.position)));
    end.position = (dvec3){within_world(end.position.x), within_world(end.position.y),
                           within_world(end.position.z)};
    return end;
}

static bool vec3_equals(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* The axis times the angle of the shorter turn from one rotation to the other. */
static vec3 turn_between(quat from, quat to) {
    if (from.w == to.w && vec3_equals(quat_vector(from), quat_vector(to)))
        return (vec3){0, 0, 0};
    quat turn = quat_multiply(to, quat_conjugate(from));
    double angle = 2 * cairn_atan2(vec3_length(quat_vector(turn)), fabsf(turn.w));
    return vec3_scale(vec3_direction(quat_vector(turn), (vec3){0, 0, 0}),
                      (float)(turn.w < 0 ? -angle : angle));
}

/* Returns whether its velocities have changed. */
static bool aim(const dynamics *dynamics, body *body, guide guide) {
    const twist before = body_twist(body);
    const pose end = destination(dynamics, body, guide);
    const float rate = (float)dynamics->model->settings.rate;
    if (guide.part->has_target_position)
        body->velocity = limit_speed(vec3_scale(dvec3_between(body->position, end.position), rate));
    if (guide.part->has_target_rotation)
        body->spin = limit_speed(vec3_scale(turn_between(body->rotation, end.rotation), rate));
    return !vec3_equals(before.velocity, body->velocity) || !vec3_equals(before.spin, body->spin);
}

void targets_aim(dynamics *dynamics) {
    bool any = false;
    FOR_EACH (slot, dynamics->prescribed) {
        body *body = body_at(dynamics, *slot);
        guide guide = find_guide(dynamics, body);
        if (!guide.part || !aim(dynamics, body, guide))
            continue;
        any = true;
        pairs_review(dynamics, *slot);
        broadphase_recheck(dynamics, *slot);
    }
    if (!any)
        return;
    bodies_wake(dynamics);
    broadphase_update(dynamics, &dynamics->events);
}

void body_move_kinematic(const dynamics *dynamics, body *body) {
    guide guide = find_guide(dynamics, body);
    if (!guide.part) {
        body_coast(body, dynamics->step_time);
        return;
    }
    pose end = destination(dynamics, body, guide);
    body->position = end.position;
    body->rotation = end.rotation;
    body->has_moved = true;
}
