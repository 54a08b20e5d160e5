#include "measures.h"

/* A joint as its two parts have carried it. */
typedef struct carried_joint {
    dquat turn_a, turn_b; /* since the start */
    dvec3 span;           /* from a's anchor to b's */
    dvec3 axis;           /* a's */
} carried_joint;

static dquat turn_of(const mechanism *machine, const frame *now, int part) {
    if (part == THE_WORLD)
        return (dquat){.w = 1};
    return dquat_multiply(now->parts[part].rotation,
                          dquat_conjugate(machine->parts[part].start.rotation));
}

static dvec3 carry_point(const mechanism *machine, const frame *now, int part, dvec3 point) {
    if (part == THE_WORLD)
        return point;
    dvec3 lever = dvec3_sub(point, machine->parts[part].start.position);
    return dvec3_add(now->parts[part].position, dquat_rotate(turn_of(machine, now, part), lever));
}

static carried_joint carry(const mechanism *machine, const frame *now,
                           const mechanism_joint *joint) {
    dquat turn_a = turn_of(machine, now, joint->a);
    return (carried_joint){.turn_a = turn_a,
                           .turn_b = turn_of(machine, now, joint->b),
                           .span = dvec3_sub(carry_point(machine, now, joint->b, joint->at_b),
                                             carry_point(machine, now, joint->a, joint->at_a)),
                           .axis = dquat_rotate(turn_a, joint->axis)};
}

static double elastic_energy(const mechanism *machine, const frame *now,
                             const mechanism_joint *joint) {
    if (joint->stiffness == 0)
        return 0;
    carried_joint carried = carry(machine, now, joint);
    double stretch = joint->type == LINK_SUSPENSION ? dvec3_dot(carried.span, carried.axis)
                                                    : dvec3_length(carried.span) - joint->length;
    return joint->type == LINK_BUNGEE && stretch < 0 ? 0 : joint->stiffness * stretch * stretch / 2;
}

static dvec3 spin_momentum(const mechanism_part *part, const part_motion *motion) {
    dvec3 own = dquat_rotate(dquat_conjugate(motion->rotation), motion->spin);
    dvec3 inertia = part_inertia(part);
    return dquat_rotate(motion->rotation,
                        (dvec3){inertia.x * own.x, inertia.y * own.y, inertia.z * own.z});
}

totals measure_totals(const mechanism *machine, const frame *now) {
    totals sum = {0};
    dvec3 moment = {0};
    for (int i = 0; i < machine->part_count; i++) {
        sum.mass += machine->parts[i].mass;
        moment = dvec3_add_scaled(moment, now->parts[i].position, machine->parts[i].mass);
    }
    sum.gravitational = mechanism_gravity(machine) * moment.y;
    for (int i = 0; i < machine->part_count; i++) {
        const mechanism_part *part = &machine->parts[i];
        const part_motion *motion = &now->parts[i];
        dvec3 lever = dvec3_add_scaled(motion->position, moment, -1 / sum.mass);
        dvec3 linear = dvec3_scale(motion->velocity, part->mass);
        dvec3 angular = spin_momentum(part, motion), own = part_inertia(part);
        sum.kinetic += (dvec3_dot(linear, motion->velocity) + dvec3_dot(angular, motion->spin)) / 2;
        sum.inertia += (own.x + own.y + own.z + 2 * part->mass * dvec3_dot(lever, lever)) / 3;
        sum.momentum = dvec3_add(sum.momentum, linear);
        sum.angular_momentum =
            dvec3_add(sum.angular_momentum, dvec3_add(angular, dvec3_cross(lever, linear)));
    }
    for (int i = 0; i < machine->joint_count; i++)
        sum.elastic += elastic_energy(machine, now, &machine->joints[i]);
    return sum;
}

double angle_between_rotations(dquat a, dquat b) {
    dquat turn = dquat_multiply(dquat_conjugate(a), b);
    return 2 * atan2(dvec3_length((dvec3){turn.x, turn.y, turn.z}), fabs(turn.w));
}

/* The angle between the two parts' copies of one direction. */
static double swing_of(const carried_joint *carried, dvec3 direction) {
    dvec3 a = dquat_rotate(carried->turn_a, direction),
          b = dquat_rotate(carried->turn_b, direction);
    return atan2(dvec3_length(dvec3_cross(a, b)), dvec3_dot(a, b));
}

/* From -π to π, which is enough for stops and servos. */
static double hinge_angle(const carried_joint *carried, dvec3 axis) {
    dquat turn = dquat_multiply(dquat_conjugate(carried->turn_a), carried->turn_b);
    return remainder(2 * atan2(dvec3_dot((dvec3){turn.x, turn.y, turn.z}, axis), turn.w), 2 * M_PI);
}

static double overrun(const mechanism_joint *joint, double coordinate) {
    if (joint->hold == HOLD_SERVO)
        return fabs(coordinate);
    return joint->is_limited ? fmax(0, fmax(joint->low - coordinate, coordinate - joint->high)) : 0;
}

/* A rack's error is a gap. That of two wheels is the slower one's angle. */
static joint_error measure_gear(const mechanism *machine, const frame *now,
                                const mechanism_joint *gear) {
    double slip = fabs(now->coordinates[gear->b] - gear->ratio * now->coordinates[gear->a]);
    if (machine->joints[gear->b].type == LINK_SLIDER)
        return (joint_error){.gap = slip};
    return (joint_error){.angle = slip / fmax(1, fabs(gear->ratio))};
}

joint_error measure_joint(const mechanism *machine, const frame *now, int index) {
    const mechanism_joint *joint = &machine->joints[index];
    if (joint->type == LINK_GEAR)
        return measure_gear(machine, now, joint);
    carried_joint carried = carry(machine, now, joint);
    double distance = dvec3_length(carried.span), travel = dvec3_dot(carried.span, carried.axis);
    double off_rail =
        hypot(dvec3_length(dvec3_cross(carried.span, carried.axis)), overrun(joint, travel));
    double swing = swing_of(&carried, joint->axis);
    switch (joint->type) {
    case LINK_BALL:
        return (joint_error){distance, fmax(joint->cone > 0 ? swing - joint->cone : 0,
                                            overrun(joint, now->coordinates[index]))};
    case LINK_HINGE:
        return (joint_error){distance,
                             fmax(swing, overrun(joint, hinge_angle(&carried, joint->axis)))};
    case LINK_SLIDER:
        return (joint_error){off_rail, angle_between_rotations(carried.turn_a, carried.turn_b)};
    case LINK_SUSPENSION:
        return (joint_error){off_rail, swing_of(&carried, joint->wheel_axis)};
    case LINK_ROD:
        return (joint_error){.gap = fabs(distance - joint->length)};
    case LINK_ROPE:
        return (joint_error){.gap = fmax(0, distance - joint->length)};
    default:
        return (joint_error){0};
    }
}
