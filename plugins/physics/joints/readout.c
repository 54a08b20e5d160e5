/* Where a constraint is, and what it carries. */
#include "bodies/bodies.h"
#include "joints/joints.h"

#include <cairn/exact_math.h>

pose constraint_frame(const dynamics *dynamics, uint32_t part, pose frame) {
    if (part == NONE)
        return frame;
    return pose_compose(dynamics_part_motion(dynamics->world, part).pose,
                        (transform){dvec3_narrow(frame.position), frame.rotation});
}

/* The angle as the parts stand, in the turn that the last step left it in. */
static double hinge_angle(const constraint *hinge, transform relative) {
    double angle = 2 * cairn_atan2(relative.rotation.x, relative.rotation.w);
    return angle + 2 * PI * floor((hinge->coordinate - angle) / (2 * PI) + 0.5);
}

static void copy_point(double to[3], dvec3 from) {
    to[0] = from.x;
    to[1] = from.y;
    to[2] = from.z;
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
    copy_point(state->at_a, a.position);
    copy_point(state->at_b, b.position);
    state->axis[0] = axis.x;
    state->axis[1] = axis.y;
    state->axis[2] = axis.z;
    state->length = read->length;
    state->force = slot < dynamics->joints.count ? vec3_length(joint_at(dynamics, slot)->force) : 0;
    state->flags = (read->broken ? CAIRN_CONSTRAINT_BROKEN : 0) | CAIRN_CONSTRAINT_HAS_COORDINATE;

    if (read->type == CONSTRAINT_HINGE) {
        state->coordinate = hinge_angle(read, pose_relative(a, b));
    } else if (read->type == CONSTRAINT_SLIDER || read->type == CONSTRAINT_SUSPENSION) {
        state->coordinate = pose_relative(a, b).position.x;
    } else if (read->type == CONSTRAINT_MOTOR || read->type == CONSTRAINT_PISTON) {
        state->coordinate = read->coordinate;
        state->flags |= drive_is_stalled(dynamics, slot) ? CAIRN_CONSTRAINT_STALLED : 0;
    } else {
        state->coordinate = 0;
        state->flags &= ~(uint32_t)CAIRN_CONSTRAINT_HAS_COORDINATE;
    }
}
