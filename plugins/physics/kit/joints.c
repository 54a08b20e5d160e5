/* Constraints as the solver's joints, and all that the kit does for those: it counts whole turns,
 * steers servos, winds winches and breaks what is overloaded. */
#include "kit/kit.h"

#include "model/objects.h"

/* Of a servo's error: what it sets out to close in one step. */
#define SERVO_SHARE 0.5
/* rad/s or m/s: a servo that wants less than this has arrived, and lets its bodies sleep. */
#define ARRIVED_SPEED 1e-3

static cairn_kit_pose frame_on_body(const cairn_kit_part *member, pose frame) {
    dtransform local = frame_widen(frame);
    return frame_show(member ? dtransform_compose(frame_load(&member->pose), local) : local);
}

void joint_add(dynamics *dynamics, uint32_t slot) {
    const constraint *from = constraint_at(dynamics, slot);
    cairn_kit_joint_type type;
    body *a = body_of(dynamics, from->a), *b = body_of(dynamics, from->b);
    if (joint_of(dynamics, slot) || !joint_type_of(from->type, &type) || from->broken || a == b ||
        !(is_dynamic(a) || is_dynamic(b)))
        return;
    COVER_SLOTS(dynamics->heap, dynamics->joints, slot + 1);
    cairn_kit_joint *joint = heap_allocate(dynamics->heap, sizeof *joint);
    *joint =
        (cairn_kit_joint){.size = sizeof *joint,
                          .type = type,
                          .id = from->id,
                          .a = (cairn_kit_body *)a,
                          .b = (cairn_kit_body *)b,
                          .frame_a = frame_on_body(member_of(dynamics, from->a), from->frame_a),
                          .frame_b = frame_on_body(member_of(dynamics, from->b), from->frame_b),
                          .limits = {from->limits.low, from->limits.high},
                          .cone = dminimum(from->cone, PI),
                          .motor_force = from->motor.max_force,
                          .stiffness = from->stiffness,
                          .damping = from->damping,
                          .coordinate = from->coordinate,
                          .length = from->length};
    if (SOLVER->add_joint && !SOLVER->add_joint(dynamics->solver, joint))
        world_run_out_of_memory(dynamics->world);
    dynamics->joints.items[slot] = joint;
}

static void joint_remove(dynamics *dynamics, uint32_t slot) {
    cairn_kit_joint *joint = joint_of(dynamics, slot);
    if (!joint)
        return;
    if (SOLVER->remove_joint)
        SOLVER->remove_joint(dynamics->solver, joint);
    heap_release(dynamics->heap, joint);
    dynamics->joints.items[slot] = NULL;
}

void joints_remove_all(dynamics *dynamics) {
    for (uint32_t slot = 0; slot < dynamics->joints.count; slot++)
        joint_remove(dynamics, slot);
}

void joint_drop(dynamics *dynamics, uint32_t slot) {
    const constraint *dropped = constraint_at(dynamics, slot);
    joint_remove(dynamics, slot);
    wake(body_of(dynamics, dropped->a));
    wake(body_of(dynamics, dropped->b));
    if (dynamics->is_solver_open)
        roster_note(dynamics->heap, &dynamics->new_joints, dropped->id, slot);
}

/* The coordinate's acceleration for a unit of the motor's force, if only this end moved. */
static double end_mobility(const cairn_kit_body *end, const cairn_kit_pose *pose, bool slides) {
    if (!end || end->motion != CAIRN_PART_DYNAMIC)
        return 0;
    dtransform frame = frame_load(pose);
    dvec3 axis = dtransform_axis(frame, 0), arm = dvec3_cross(frame.position, axis);
    double inertia = dvec3_dot(axis, dvec3_multiply(dvec3_load(end->inertia), axis)) +
                     end->mass * dvec3_dot(arm, arm);
    return slides ? 1 / end->mass : inertia > 0 ? 1 / inertia : 0;
}

/* Toward its position, no faster than half the motor's force could stop it from. */
static double servo_speed(const cairn_kit_joint *joint, const motor *servo, double duration) {
    bool slides = joint->type == CAIRN_KIT_SLIDER;
    double mobility = end_mobility(joint->a, &joint->frame_a, slides) +
                      end_mobility(joint->b, &joint->frame_b, slides);
    double error = servo->position - joint->coordinate;
    double speed =
        fmin(SERVO_SHARE * fabs(error) / duration, sqrt(servo->max_force * mobility * fabs(error)));
    return copysign(servo->speed > 0 ? fmin(speed, servo->speed) : speed, error);
}

/* The model keeps a ball's twist only where it is limited. */
static bool keeps_coordinate(const constraint *constraint) {
    return constraint->type == CONSTRAINT_HINGE || constraint->type == CONSTRAINT_SLIDER ||
           isfinite(constraint->limits.low) || isfinite(constraint->limits.high);
}

static void begin_step(dynamics *dynamics, constraint *from, cairn_kit_joint *joint) {
    const motor *motor = &from->motor;
    double duration = dynamics->step.duration;
    if (joint->type <= CAIRN_KIT_SLIDER)
        joint->coordinate = constraint_coordinate(dynamics, from, from->coordinate);
    joint->motor_speed = motor->is_servo ? servo_speed(joint, motor, duration) : motor->speed;
    if (from->winch != 0)
        from->length = clamp(from->length + from->winch * (float)duration, 0, LONGEST_LINK);
    bool is_driven =
        motor->max_force > 0 && fabs(joint->motor_speed) > (motor->is_servo ? ARRIVED_SPEED : 0);
    if (is_driven || joint->length != from->length) {
        wake((body *)joint->a);
        wake((body *)joint->b);
    }
    joint->length = from->length;
}

void joints_begin_step(dynamics *dynamics) {
    roster_list order = objects_in_order(dynamics->world, CAIRN_CONSTRAINT);
    dynamics->stepped_joints.count = 0;
    FOR_EACH (entry, order) {
        cairn_kit_joint *joint = joint_of(dynamics, entry->slot);
        if (!joint)
            continue;
        begin_step(dynamics, constraint_at(dynamics, entry->slot), joint);
        *ARRAY_ADD(dynamics->heap, dynamics->stepped_joints) = joint;
    }
}

static void break_joint(dynamics *dynamics, uint32_t slot) {
    const cairn_kit_joint *joint = joint_of(dynamics, slot);
    cairn_event *event = ARRAY_ADD(dynamics->heap, dynamics->events);
    *event = (cairn_event){.type = CAIRN_EVENT_BREAK,
                           .a = joint->id,
                           .impulse = (float)(joint->force * dynamics->step.duration)};
    dvec3_store(event->point,
                dtransform_point(frame_load(&joint->b->pose), dvec3_load(joint->frame_b.position)));
    constraint_at(dynamics, slot)->broken = true;
    joint_drop(dynamics, slot);
    dynamics->world->revision++;
}

void joints_end_step(dynamics *dynamics) {
    roster_list order = objects_in_order(dynamics->world, CAIRN_CONSTRAINT);
    FOR_EACH (entry, order) {
        constraint *each = constraint_at(dynamics, entry->slot);
        const cairn_kit_joint *joint = joint_of(dynamics, entry->slot);
        if (keeps_coordinate(each)) {
            double expected =
                each->coordinate + constraint_rate(dynamics, each) * dynamics->step.duration;
            each->coordinate = dclamp(constraint_coordinate(dynamics, each, expected),
                                      -LARGEST_COORDINATE, LARGEST_COORDINATE);
        }
        if (joint && (joint->force > each->break_force || joint->torque > each->break_torque))
            break_joint(dynamics, entry->slot);
    }
}
