/* Makes each constraint's joint. */
#include "bodies/bodies.h"
#include "contacts/contacts.h"
#include "joints/general.h"
#include "joints/joints.h"

static const joint no_joint = {
    .kind = JOINT_NONE, .a.body = NONE, .b.body = NONE, .collides = true};

static float bounded(double value) {
    return value < -UNLIMITED ? -UNLIMITED : value > UNLIMITED ? UNLIMITED : (float)value;
}

static joint_kind kind_of(const constraint *constraint) {
    switch (constraint->type) {
    case CONSTRAINT_BALL: {
        bool limited = constraint->cone < PI || isfinite(constraint->limits.low) ||
                       isfinite(constraint->limits.high);
        return limited ? JOINT_LIMITED_BALL : JOINT_BALL;
    }
    case CONSTRAINT_HINGE:
        return JOINT_HINGE;
    case CONSTRAINT_SLIDER:
        return JOINT_SLIDER;
    case CONSTRAINT_SUSPENSION:
        return constraint->steers ? JOINT_STEERED_SUSPENSION : JOINT_SUSPENSION;
    case CONSTRAINT_ROD:
        return constraint->length > 0 ? JOINT_ROD : JOINT_BALL;
    case CONSTRAINT_ROPE:
        return JOINT_ROPE;
    case CONSTRAINT_GENERAL:
        return JOINT_GENERAL;
    case CONSTRAINT_PULLEY:
        return JOINT_PULLEY;
    case CONSTRAINT_GEAR:
        return JOINT_GEAR;
    case CONSTRAINT_SPRING:
        return constraint->length > 0 ? JOINT_SPRING : JOINT_POINT_SPRING;
    case CONSTRAINT_BUNGEE:
        return JOINT_BUNGEE;
    case CONSTRAINT_MAGNET:
        return JOINT_MAGNET;
    default:
        return JOINT_NONE;
    }
}

/* An end on a body with drives is kept in the frame of rest, since its segment moves. */
static joint_end make_end(const dynamics *dynamics, joint *joint, uint32_t part, pose frame) {
    membership held = membership_of(dynamics, part);
    const body *body = held.body == NONE ? NULL : body_at(dynamics, held.body);
    if (!body || body->motion_type == MOTION_STATIC) {
        pose placed = constraint_frame(dynamics, part, frame);
        joint->ground = placed.position;
        return (joint_end){.body = NONE, .frame = placed.rotation};
    }
    transform within = body_has_drives(body)
                           ? body->compound->members.items[held.member].rest
                           : body_member_local(body, held.member, part_at(dynamics, part));
    transform local =
        transform_compose(within, (transform){dvec3_narrow(frame.position), frame.rotation});
    joint->prescribed |= body_has_drives(body) || !body_is_dynamic(body);
    return (joint_end){local.position, held.body, local.rotation};
}

/* Turns both frames so that x is the axle, and the strut lies toward +y. */
static void face_axle(joint *joint, vec3 axle) {
    float across = sqrtf(axle.y * axle.y + axle.z * axle.z);
    vec3 side = across > 0 ? (vec3){0, axle.y / across, axle.z / across} : (vec3){0, 1, 0};
    /* A roll about x takes -y to `side`; a pitch about z then takes x to the axle. */
    quat roll =
        side.y < 0.5f ? (quat){-side.z, 0, 0, 1 - side.y} : (quat){1 + side.y, 0, 0, -side.z};
    quat pitch = axle.x > 0 ? (quat){0, 0, -across, 1 + axle.x} : (quat){0, 0, axle.x - 1, across};
    quat turn = quat_normalize(quat_multiply(roll, pitch));
    joint->a.frame = quat_multiply(joint->a.frame, turn);
    joint->b.frame = quat_multiply(joint->b.frame, turn);
    joint->settings.travel_x = axle.x;
    joint->settings.travel_y = across;
}

static void copy_settings(joint *joint, const constraint *constraint) {
    const motor *motor = &constraint->motor, *steering = &constraint->steering;
    __typeof__(joint->settings) *settings = &joint->settings;
    settings->stiffness =
        constraint->type == CONSTRAINT_MAGNET ? constraint->strength : constraint->stiffness;
    settings->damping = constraint->damping;
    if (!joint_traits_of(joint->kind).has_frames) {
        settings->high = constraint->length;
        settings->motor_speed = constraint->winch;
        joint->prevents_sleep = settings->motor_speed != 0;
        joint->is_watched |= joint->prevents_sleep;
        settings->restitution = joint->kind == JOINT_ROPE ? constraint->restitution : 0;
        return;
    }
    settings->low = bounded(constraint->limits.low);
    settings->high = bounded(constraint->limits.high);
    settings->cone = constraint->cone < PI ? constraint->cone : UNLIMITED;
    settings->motor_speed = motor->speed;
    settings->motor_force = bounded(motor->max_force);
    settings->motor_position = !motor->is_servo ? UNLIMITED
                               : constraint->type == CONSTRAINT_SUSPENSION
                                   ? bounded(motor->position)
                                   : clamp(bounded(motor->position), settings->low, settings->high);
    settings->steer_low = bounded(constraint->steering_limits.low);
    settings->steer_high = bounded(constraint->steering_limits.high);
    settings->steer_speed = steering->speed;
    settings->steer_force = bounded(steering->max_force);
    settings->steer_position =
        clamp(bounded(steering->position), settings->steer_low, settings->steer_high);
    joint->prevents_sleep = motor->max_force > 0 && motor->speed != 0 && !motor->is_servo;
}

static bool is_dynamic(const dynamics *dynamics, uint32_t body) {
    return body != NONE && body_is_dynamic(body_at(dynamics, body));
}

static bool is_driven(const dynamics *dynamics, uint32_t body) {
    return body != NONE && body_has_drives(body_at(dynamics, body));
}

static joint make_joint(const dynamics *dynamics, const constraint *constraint) {
    joint made = no_joint;
    made.collides = constraint->collide || constraint->broken;
    made.is_watched = isfinite(constraint->break_force) || isfinite(constraint->break_torque);
    made.kind = (uint8_t)(constraint->broken ? JOINT_NONE : kind_of(constraint));
    if (made.kind == JOINT_NONE || made.kind == JOINT_GEAR)
        return made;
    made.a = make_end(dynamics, &made, constraint->a, constraint->frame_a);
    made.b = make_end(dynamics, &made, constraint->b, constraint->frame_b);
    copy_settings(&made, constraint);
    if (constraint->type == CONSTRAINT_SUSPENSION)
        face_axle(&made, constraint->wheel_axis);
    if (made.kind == JOINT_GENERAL)
        general_arrange(&made, constraint);
    /* A pulley pulls against the world, so it can hold one body by two points. */
    if ((made.a.body != made.b.body || made.kind == JOINT_PULLEY) &&
        (is_dynamic(dynamics, made.a.body) || is_dynamic(dynamics, made.b.body)))
        return made;
    made.is_captive = is_driven(dynamics, made.a.body) || is_driven(dynamics, made.b.body);
    made.kind = made.is_captive ? made.kind : JOINT_NONE;
    return made;
}

static bool same_role(const joint *a, const joint *b) {
    return a->kind == b->kind && a->a.body == b->a.body && a->b.body == b->b.body &&
           a->prescribed == b->prescribed && a->prevents_sleep == b->prevents_sleep &&
           a->is_captive == b->is_captive && a->is_watched == b->is_watched &&
           a->settings.restitution == b->settings.restitution;
}

/* Wakes a constraint's parts; with `review`, has their contacts found again too. */
static void disturb(dynamics *dynamics, const constraint *constraint, bool review) {
    if (constraint->type == CONSTRAINT_GEAR) {
        disturb(dynamics, constraint_at(dynamics, constraint->a), false);
        disturb(dynamics, constraint_at(dynamics, constraint->b), false);
        return;
    }
    for (int side = 0; side < 2; side++) {
        uint32_t body = membership_of(dynamics, side ? constraint->b : constraint->a).body;
        if (review && body != NONE && body_at(dynamics, body)->motion_type != MOTION_STATIC)
            pairs_review(dynamics, body);
        else
            body_request_wake(dynamics, body);
    }
}

static void replace(dynamics *dynamics, uint32_t slot, joint made) {
    joint *old = joint_at(dynamics, slot);
    const constraint *constraint = constraint_at(dynamics, slot);
    disturb(dynamics, constraint,
            made.collides != old->collides || constraint_is_rigid(constraint->type));
    dynamics->joints_stale |= !same_role(old, &made) || made.kind == JOINT_GEAR;
    if (made.kind == JOINT_GEAR && old->kind != JOINT_GEAR)
        *ARRAY_ADD(dynamics->heap, dynamics->gears) = slot;
    for (uint32_t i = 0;
         made.kind != JOINT_GEAR && old->kind == JOINT_GEAR && i < dynamics->gears.count; i++)
        if (dynamics->gears.items[i] == slot)
            dynamics->gears.items[i] = dynamics->gears.items[--dynamics->gears.count];
    for (int row = 0; made.kind == old->kind && row < JOINT_ROWS; row++)
        made.forces[row] = old->forces[row];
    made.force = made.kind == old->kind ? old->force : vec3_all(0);
    made.torque = made.kind == old->kind ? old->torque : vec3_all(0);
    *old = made;
}

void joint_touch(dynamics *dynamics, uint32_t slot) {
    *ARRAY_ADD(dynamics->heap, dynamics->changed_joints) = slot;
}

void joints_refresh(dynamics *dynamics) {
    if (dynamics->joints.capacity < dynamics->model->constraints.count)
        dynamics->plan.stale = true; /* it points into the array */
    ARRAY_RESERVE(dynamics->heap, dynamics->joints, dynamics->model->constraints.count);
    while (dynamics->joints.count < dynamics->model->constraints.count)
        *ARRAY_ADD(dynamics->heap, dynamics->joints) = no_joint;
    FOR_EACH (slot, dynamics->changed_joints) {
        if (*slot >= dynamics->model->constraints.count || !constraint_at(dynamics, *slot)->id)
            continue;
        replace(dynamics, *slot, make_joint(dynamics, constraint_at(dynamics, *slot)));
    }
    dynamics->changed_joints.count = 0;
}

void dynamics_release_constraint(cairn_world *world, uint32_t constraint) {
    if (constraint < world->dynamics->joints.count)
        replace(world->dynamics, constraint, no_joint);
}

uint32_t joint_bodies(const dynamics *dynamics, uint32_t slot, uint32_t bodies[MOST_JOINT_BODIES]) {
    const joint *joints[2] = {joint_at(dynamics, slot), &no_joint};
    if (joints[0]->kind == JOINT_GEAR) {
        const constraint *gear = constraint_at(dynamics, slot);
        if (constraint_at(dynamics, gear->a)->broken || constraint_at(dynamics, gear->b)->broken)
            return 0;
        joints[0] = joint_at(dynamics, gear->a);
        joints[1] = joint_at(dynamics, gear->b);
    }
    uint32_t count = 0;
    for (int i = 0; i < MOST_JOINT_BODIES; i++) {
        uint32_t body = i % 2 ? joints[i / 2]->b.body : joints[i / 2]->a.body;
        if (joint_is_solved(joints[i / 2]) && is_dynamic(dynamics, body))
            bodies[count++] = body;
    }
    return count;
}

void joints_break(dynamics *dynamics) {
    FOR_EACH (slot, dynamics->watched_joints) {
        constraint *constraint = constraint_at(dynamics, *slot);
        const joint *joint = joint_at(dynamics, *slot);
        if (!(vec3_length(joint->force) > constraint->break_force ||
              vec3_length(joint->torque) > constraint->break_torque))
            continue;
        cairn_constraint_state state = {0};
        dynamics_read_constraint(dynamics->world, *slot, &state);
        *ARRAY_ADD(dynamics->heap, dynamics->events) =
            (cairn_event){.type = CAIRN_EVENT_BREAK,
                          .a = constraint->id,
                          .impulse = state.force * dynamics->step_time,
                          .point = {state.at_b[0], state.at_b[1], state.at_b[2]}};
        constraint->broken = true;
        joint_touch(dynamics, *slot);
    }
    joints_refresh(dynamics);
}
