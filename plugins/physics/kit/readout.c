/* What the model's side reads. Constraints are measured from their parts, and need no body. */
#include "kit/kit.h"

uint32_t dynamics_part_flags(const cairn_world *world, uint32_t slot) {
    const cairn_kit_body *body = member_of(world->dynamics, slot)->body;
    return body->motion | (body->is_asleep ? CAIRN_PART_ASLEEP : 0) |
           (world->model.parts.items[slot].sensor ? CAIRN_PART_SENSOR : 0);
}

/* One end of a constraint, in the world. */
typedef struct anchor {
    dtransform frame;
    dvec3 velocity, spin;
} anchor;

static anchor anchor_on(const dynamics *dynamics, uint32_t slot, pose frame) {
    if (slot == NONE)
        return (anchor){.frame = frame_widen(frame)};
    const part *part = part_at(dynamics, slot);
    dtransform place = frame_widen(part->motion.pose);
    dvec3 lever = dquat_rotate(place.rotation, dvec3_sub(frame.position, vec3_widen(part->centre)));
    dvec3 spin = vec3_widen(part->motion.spin);
    return (anchor){dtransform_compose(place, frame_widen(frame)),
                    dvec3_add(vec3_widen(part->motion.velocity), dvec3_cross(spin, lever)), spin};
}

double constraint_coordinate(const dynamics *dynamics, const constraint *constraint, double near) {
    dtransform relative =
        dtransform_relative(anchor_on(dynamics, constraint->a, constraint->frame_a).frame,
                            anchor_on(dynamics, constraint->b, constraint->frame_b).frame);
    if (constraint->type == CONSTRAINT_SLIDER)
        return relative.position.x;
    double angle = 2 * cairn_atan2(relative.rotation.x, relative.rotation.w);
    return angle + 2 * PI * floor((near - angle) / (2 * PI) + 0.5);
}

double constraint_rate(const dynamics *dynamics, const constraint *constraint) {
    anchor a = anchor_on(dynamics, constraint->a, constraint->frame_a),
           b = anchor_on(dynamics, constraint->b, constraint->frame_b);
    dvec3 axis = dtransform_axis(a.frame, 0), apart = dvec3_sub(b.frame.position, a.frame.position);
    dvec3 velocity = dvec3_sub(b.velocity, a.velocity);
    switch (constraint->type) {
    case CONSTRAINT_BALL:
    case CONSTRAINT_HINGE:
        return dvec3_dot(axis, dvec3_sub(b.spin, a.spin));
    case CONSTRAINT_SLIDER:
        return dvec3_dot(axis, dvec3_sub(velocity, dvec3_cross(a.spin, apart)));
    default:
        return dvec3_dot(dvec3_normalize(apart), velocity);
    }
}

void dynamics_read_constraint(const cairn_world *world, uint32_t slot,
                              cairn_constraint_state *state) {
    const dynamics *dynamics = world->dynamics;
    const constraint *read = constraint_at(dynamics, slot);
    dtransform a = anchor_on(dynamics, read->a, read->frame_a).frame;
    vec3 axis = dvec3_narrow(dtransform_axis(a, 0));
    dvec3_store(state->at_a, a.position);
    dvec3_store(state->at_b, anchor_on(dynamics, read->b, read->frame_b).frame.position);
    memcpy(state->axis, &axis, sizeof state->axis);
    state->length = read->length;
    state->force = joint_of(dynamics, slot) ? (float)joint_of(dynamics, slot)->force : 0;
    state->flags = read->broken ? CAIRN_CONSTRAINT_BROKEN : 0;
    state->coordinate = 0;
    if (read->type == CONSTRAINT_HINGE || read->type == CONSTRAINT_SLIDER) {
        state->flags |= CAIRN_CONSTRAINT_HAS_COORDINATE;
        state->coordinate = constraint_coordinate(dynamics, read, read->coordinate);
    }
}

void dynamics_read_constraint_detail(const cairn_world *world, uint32_t slot,
                                     cairn_constraint_detail *detail) {
    const dynamics *dynamics = world->dynamics;
    const constraint *read = constraint_at(dynamics, slot);
    dvec3 spin = dvec3_sub(anchor_on(dynamics, read->b, read->frame_b).spin,
                           anchor_on(dynamics, read->a, read->frame_a).spin);
    cairn_kit_joint_type type;
    detail->speed = !joint_type_of(read->type, &type) ? 0
                    : type == CAIRN_KIT_BALL          ? (float)dvec3_length(spin)
                                                      : (float)constraint_rate(dynamics, read);
    detail->torque = joint_of(dynamics, slot) ? (float)joint_of(dynamics, slot)->torque : 0;
}

/* Only the drafts of motors and pistons ask, on their way to being refused. */
double dynamics_drive_coordinate(const cairn_world *world, const constraint *constraint) {
    (void)world;
    return constraint->coordinate;
}

uint32_t dynamics_awake_bodies(const cairn_world *world) {
    const dynamics *dynamics = world->dynamics;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->model.parts.count; slot++) {
        const body *body = body_of(dynamics, slot);
        if (body)
            count += body->slots[0] == slot && body->shown.motion != CAIRN_PART_STATIC &&
                     !body->shown.is_asleep;
        else
            count += part_at(dynamics, slot)->id &&
                     part_at(dynamics, slot)->motion_type != MOTION_STATIC;
    }
    return count;
}

void dynamics_read_failures(const cairn_world *world, cairn_world_status *status) {
    const dynamics *dynamics = world->dynamics;
    status->refused_steps = dynamics->refused_steps;
    status->failed_steps = dynamics->failed_steps;
    status->failed_step = dynamics->failed_step;
    status->failed_part = dynamics->failed_part;
    status->failure = dynamics->failed_steps ? CAIRN_FAILURE_NOT_FINITE : CAIRN_FAILURE_NONE;
}

const cairn_event *dynamics_events(cairn_world *world, size_t *count) {
    *count = world->dynamics->events.count;
    return world->dynamics->events.items;
}
