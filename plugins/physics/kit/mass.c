/* A body's frame, mass and motion from its parts', and their motion from its own. */
#include "kit/kit.h"

#include "core/inertia.h"

static dvec3 centre_of(const part *part) {
    return dtransform_point(frame_widen(part->motion.pose), vec3_widen(part->centre));
}

dvec3 body_spin_from(const body *body, dvec3 momentum) {
    const double *inertia = body->shown.inertia;
    if (inertia[0] == 0)
        return DVEC3_ZERO;
    dquat axes = frame_load(&body->shown.pose).rotation;
    dvec3 own = dquat_unrotate(axes, momentum);
    return dquat_rotate(axes, (dvec3){own.x / inertia[0], own.y / inertia[1], own.z / inertia[2]});
}

/* Returns the frame at the centre of mass, with the first part's axes. */
static dtransform sum_masses(const dynamics *dynamics, body *body) {
    const part *first = part_at(dynamics, body->slots[0]);
    dtransform frame = {centre_of(first), frame_widen(first->motion.pose).rotation};
    FOR_EACH_OF (slot, body->slots, body->shown.part_count)
        body->shown.mass += part_at(dynamics, *slot)->mass;
    dvec3 shift = DVEC3_ZERO;
    FOR_EACH_OF (slot, body->slots, body->shown.part_count) {
        const part *part = part_at(dynamics, *slot);
        double share = part->mass / body->shown.mass;
        shift = dvec3_add_scaled(shift, dvec3_sub(centre_of(part), frame.position), share);
        body->linear_damping += share * part->linear_damping;
        body->angular_damping += share * part->angular_damping;
        body->gravity_scale += share * part->gravity_scale;
    }
    frame.position = dvec3_add(frame.position, shift);
    return frame;
}

/* Returns the frame, turned to the principal axes. */
static dtransform sum_inertias(const dynamics *dynamics, body *body, dtransform frame) {
    symmetric3 inertia = {0}; /* for 1 kg */
    FOR_EACH_OF (slot, body->slots, body->shown.part_count) {
        const part *part = part_at(dynamics, *slot);
        dtransform local = dtransform_relative(frame, frame_widen(part->motion.pose));
        vec3 centre = dvec3_narrow(dtransform_local_point(frame, centre_of(part)));
        symmetric3 own =
            symmetric3_add(inertia_rotate(dquat_narrow(local.rotation), part_inertia(part)),
                           symmetric3_of_point(centre));
        inertia =
            symmetric3_add(inertia, symmetric3_scale(own, (float)(part->mass / body->shown.mass)));
    }
    principal_inertia principal = inertia_diagonalize(inertia, body->shown.part_count > 1);
    dvec3_store(body->shown.inertia, dvec3_scale(vec3_widen(principal.moments), body->shown.mass));
    frame.rotation = dquat_unit(dquat_multiply(frame.rotation, quat_widen(principal.axes)));
    return frame;
}

/* Joining parts is a wholly inelastic collision. */
static void sum_momenta(const dynamics *dynamics, body *body) {
    dvec3 centre = dvec3_load(body->shown.pose.position), linear = {0}, angular = {0};
    FOR_EACH_OF (slot, body->slots, body->shown.part_count) {
        const part *part = part_at(dynamics, *slot);
        quat turned = part->motion.pose.rotation;
        vec3 own = symmetric3_apply(part_inertia(part), quat_unrotate(turned, part->motion.spin));
        dvec3 velocity = vec3_widen(part->motion.velocity);
        dvec3 orbit = dvec3_cross(dvec3_sub(centre_of(part), centre), velocity);
        linear = dvec3_add_scaled(linear, velocity, part->mass / body->shown.mass);
        angular = dvec3_add_scaled(angular, dvec3_add(vec3_widen(quat_rotate(turned, own)), orbit),
                                   part->mass);
    }
    dvec3_store(body->shown.velocity, linear);
    dvec3_store(body->shown.spin, body_spin_from(body, angular));
}

/* A kinematic body follows the first of its parts that is kinematic itself. */
static void follow_leader(const dynamics *dynamics, body *body) {
    const uint32_t *slot = body->slots;
    while (part_at(dynamics, *slot)->motion_type != MOTION_KINEMATIC)
        slot++;
    const part *leader = part_at(dynamics, *slot);
    body->shown.pose =
        frame_show((dtransform){centre_of(leader), frame_widen(leader->motion.pose).rotation});
    dvec3_store(body->shown.velocity, vec3_widen(leader->motion.velocity));
    if (part_turns(leader) || body->shown.part_count > 1)
        dvec3_store(body->shown.spin, vec3_widen(leader->motion.spin));
}

void body_weigh(const dynamics *dynamics, body *body) {
    if (body->shown.motion == CAIRN_PART_STATIC) {
        body->shown.pose = frame_show(frame_widen(part_at(dynamics, body->slots[0])->motion.pose));
        body->parts[0].pose = frame_show(DTRANSFORM_IDENTITY);
        return;
    }
    if (is_dynamic(body)) {
        body->shown.pose = frame_show(sum_inertias(dynamics, body, sum_masses(dynamics, body)));
        sum_momenta(dynamics, body);
    } else {
        follow_leader(dynamics, body);
    }
    for (size_t i = 0; i < body->shown.part_count; i++)
        body->parts[i].pose = frame_show(
            dtransform_relative(frame_load(&body->shown.pose),
                                frame_widen(part_at(dynamics, body->slots[i])->motion.pose)));
}

void body_write_back(const dynamics *dynamics, const body *body, bool with_pose) {
    dvec3 spin = dvec3_load(body->shown.spin);
    for (size_t i = 0; i < body->shown.part_count; i++) {
        part_motion *motion = &part_at(dynamics, body->slots[i])->motion;
        dtransform frame =
            dtransform_compose(frame_load(&body->shown.pose), frame_load(&body->parts[i].pose));
        dvec3 velocity = dvec3_add(dvec3_load(body->shown.velocity),
                                   dvec3_cross(spin, lever_of(dynamics, body->slots[i])));
        pose placed = {frame.position, dquat_narrow(frame.rotation)};
        *motion = confine_motion((part_motion){with_pose ? placed : motion->pose,
                                               dvec3_narrow(velocity), dvec3_narrow(spin)});
    }
}
