/* Where a constraint is, and what it carries. */
#include "bodies/bodies.h"
#include "joints/general.h"
#include "joints/joints.h"

#include <cairn/exact_math.h>
#include <formats/dvector.h>

pose constraint_frame(const dynamics *dynamics, uint32_t part, pose frame) {
    if (part == NONE)
        return frame;
    return pose_compose(dynamics_part_motion(dynamics->world, part).pose,
                        (transform){dvec3_narrow(frame.position), frame.rotation});
}

/* In doubles, since a load's square may be past a float. */
static float magnitude(vec3 load) {
    return (float)dvec3_length(vec3_widen(load));
}

/* The angle as the parts stand, in the turn that the last step left it in. */
static double hinge_angle(const constraint *hinge, transform relative, uint32_t axis) {
    double angle =
        2 * cairn_atan2(vec3_at(quat_vector(relative.rotation), axis), relative.rotation.w);
    return angle + 2 * PI * floor((hinge->coordinate - angle) / (2 * PI) + 0.5);
}

/* The one of the six axes of its frames that its coordinate is on, or NONE. */
static uint32_t coordinate_axis(const constraint *read) {
    switch (read->type) {
    case CONSTRAINT_HINGE:
    case CONSTRAINT_MOTOR:
        return FIRST_ANGULAR_AXIS;
    case CONSTRAINT_SLIDER:
    case CONSTRAINT_SUSPENSION:
    case CONSTRAINT_PISTON:
        return 0;
    case CONSTRAINT_GENERAL:
        return general_only_axis(read);
    default:
        return NONE;
    }
}

void dynamics_read_constraint(const cairn_world *world, uint32_t slot,
                              cairn_constraint_state *state) {
    const dynamics *dynamics = world->dynamics;
    const constraint *read = constraint_at(dynamics, slot);
    bool is_gear = read->type == CONSTRAINT_GEAR;
    const constraint *first = is_gear ? constraint_at(dynamics, read->a) : read;
    const constraint *second = is_gear ? constraint_at(dynamics, read->b) : read;
    pose a = constraint_frame(dynamics, first->a, first->frame_a);
    pose b = constraint_frame(dynamics, second->b, second->frame_b);
    vec3 axis = quat_rotate(a.rotation, (vec3){1, 0, 0});
    dvec3_store(state->at_a, a.position);
    dvec3_store(state->at_b, b.position);
    state->axis[0] = axis.x;
    state->axis[1] = axis.y;
    state->axis[2] = axis.z;
    state->length = read->length;
    state->force = slot < dynamics->joints.count ? magnitude(joint_at(dynamics, slot)->force) : 0;
    state->flags = (read->broken ? CAIRN_CONSTRAINT_BROKEN : 0) | CAIRN_CONSTRAINT_HAS_COORDINATE;

    uint32_t own = coordinate_axis(read);
    if (own != NONE && !constraint_is_rigid(read->type)) {
        state->coordinate = own < FIRST_ANGULAR_AXIS
                                ? vec3_at(pose_relative(a, b).position, own)
                                : hinge_angle(read, pose_relative(a, b), own - FIRST_ANGULAR_AXIS);
    } else if (own != NONE) {
        state->coordinate = read->coordinate;
        state->flags |= drive_is_stalled(dynamics, slot) ? CAIRN_CONSTRAINT_STALLED : 0;
    } else {
        state->coordinate = 0;
        state->flags &= ~(uint32_t)CAIRN_CONSTRAINT_HAS_COORDINATE;
    }
}

/* The velocity of a part's point at `place`, and its spin. */
static twist motion_at(const dynamics *dynamics, uint32_t slot, dvec3 place) {
    if (slot == NONE)
        return (twist){{0, 0, 0}, {0, 0, 0}};
    part_motion motion = dynamics_part_motion(dynamics->world, slot);
    vec3 lever = dvec3_between(pose_point(motion.pose, part_at(dynamics, slot)->centre), place);
    return (twist){twist_at((twist){motion.velocity, motion.spin}, lever), motion.spin};
}

static float parting_speed(dvec3 from, dvec3 to, vec3 velocity) {
    return vec3_dot(vec3_direction(dvec3_between(from, to), vec3_all(0)), velocity);
}

static float constraint_speed(const dynamics *dynamics, const constraint *read) {
    if (read->type == CONSTRAINT_GEAR)
        return 0;
    pose a = constraint_frame(dynamics, read->a, read->frame_a);
    pose b = constraint_frame(dynamics, read->b, read->frame_b);
    twist of_a = motion_at(dynamics, read->a, a.position),
          of_b = motion_at(dynamics, read->b, b.position);
    vec3 spin = vec3_sub(of_b.spin, of_a.spin);
    uint32_t own = coordinate_axis(read);
    if (own != NONE) {
        vec3 travel =
            vec3_sub(of_b.velocity, twist_at(of_a, dvec3_between(a.position, b.position)));
        return vec3_at(quat_unrotate(a.rotation, own < FIRST_ANGULAR_AXIS ? travel : spin),
                       own % 3);
    }
    switch (read->type) {
    case CONSTRAINT_BALL:
    case CONSTRAINT_GENERAL:
        return vec3_length(spin);
    case CONSTRAINT_PULLEY:
        return parting_speed(read->over_a, a.position, of_a.velocity);
    case CONSTRAINT_ATTACH:
    case CONSTRAINT_FIXED:
    case CONSTRAINT_NO_COLLIDE:
        return 0;
    default:
        return parting_speed(a.position, b.position, vec3_sub(of_b.velocity, of_a.velocity));
    }
}

void dynamics_read_constraint_detail(const cairn_world *world, uint32_t slot,
                                     cairn_constraint_detail *detail) {
    const dynamics *dynamics = world->dynamics;
    detail->speed = usable(constraint_speed(dynamics, constraint_at(dynamics, slot)));
    detail->torque =
        slot < dynamics->joints.count ? magnitude(joint_at(dynamics, slot)->torque) : 0;
}
