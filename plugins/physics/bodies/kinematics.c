/* Where a body's parts are and how they move, now or later in the step, given the body's motion and
 * its drives' coordinates. */
#include "bodies/bodies.h"

#include <cairn/exact_math.h>

static quat rotation_about(vec3 axis, double angle) {
    vec3 half = vec3_scale(axis, (float)cairn_sin(angle / 2));
    return (quat){half.x, half.y, half.z, (float)cairn_cos(angle / 2)};
}

quat rotation_by(vec3 angle) {
    return rotation_about(vec3_direction(angle, (vec3){0, 0, 0}), vec3_length(angle));
}

void body_coast(body *body, float time) {
    body_displace(body, vec3_scale(body->velocity, time),
                  rotation_by(vec3_scale(body->spin, time)));
}

transform segment_own_move(const segment *segment, float time) {
    double travel = segment->coordinate - segment->rest_coordinate + (double)segment->rate * time;
    if (segment->slides)
        return (transform){vec3_scale(segment->axis, (float)travel), NO_ROTATION};
    quat turn = rotation_about(segment->axis, travel);
    return (transform){vec3_sub(segment->pivot, quat_rotate(turn, segment->pivot)), turn};
}

transform segment_place_at(const compound *compound, uint32_t index, float time) {
    transform place = {.rotation = NO_ROTATION};
    for (; index != 0; index = compound->segments.items[index].parent)
        place = transform_compose(segment_own_move(&compound->segments.items[index], time), place);
    return place;
}

transform body_member_local_at(const body *body, uint32_t member, const part *part, float time) {
    if (time == 0 || !body_has_drives(body))
        return body_member_local(body, member, part);
    const compound *compound = body->compound;
    const struct member *own = &compound->members.items[member];
    transform place = transform_compose(segment_place_at(compound, own->segment, time), own->rest);
    place.position = vec3_sub(place.position,
                              vec3_add_scaled(compound->centre, compound->centre_velocity, time));
    return place;
}

vec3 member_centre(const dynamics *dynamics, membership held) {
    const body *body = body_at(dynamics, held.body);
    const part *part = member_part(dynamics, body, held.member);
    return quat_rotate(body->rotation,
                       transform_point(body_member_local(body, held.member, part), part->centre));
}

part_motion body_member_motion(const dynamics *dynamics, const body *body, uint32_t member) {
    const part *part = member_part(dynamics, body, member);
    part_motion motion = {body_member_pose(body, member, part), body->velocity, body->spin};
    if (body->compound) {
        twist whole = body_member_twist(body, member);
        vec3 centre = transform_point(body_member_local(body, member, part), part->centre);
        motion.velocity = twist_at(whole, quat_rotate(body->rotation, centre));
        motion.spin = whole.spin;
        motion.pose.rotation = quat_normalize(motion.pose.rotation);
    }
    return motion;
}

part_motion dynamics_part_motion(const cairn_world *world, uint32_t part) {
    const dynamics *dynamics = world->dynamics;
    membership held = membership_of(dynamics, part);
    if (held.body == NONE || !body_at(dynamics, held.body)->has_moved)
        return part_at(dynamics, part)->motion;
    return body_member_motion(dynamics, body_at(dynamics, held.body), held.member);
}
