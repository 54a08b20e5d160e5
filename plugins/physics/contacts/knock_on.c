/* Estimates the velocity that a hard hit hands on to the other body of a pair. */
#include "contacts/contacts.h"

/* Of its inner radius: a body that is thrown less far cannot get deep into anything. */
#define HARMLESS_THROW 0.5f

knock_on knock_on_none(const dynamics *dynamics, uint32_t slot) {
    const body *body = body_at(dynamics, slot);
    return (knock_on){body->velocity, body->inverse_mass, slot};
}

knock_on knock_on_through(const dynamics *dynamics, const pair *pair, knock_on from) {
    knock_on to = knock_on_none(dynamics, pair_other(pair, from.body));
    const body *target = body_at(dynamics, to.body);
    if (to.inverse_mass == 0)
        return (knock_on){.body = NONE};
    float share = to.inverse_mass / (to.inverse_mass + from.inverse_mass);
    float farthest = HARMLESS_THROW * target->inner_radius + dynamics->fall_in_step;
    vec3 travel = vec3_scale(vec3_sub(from.velocity, target->velocity), dynamics->step_time);
    FOR_EACH_OF (each, pair->contacts, pair->count) {
        vec3 way = pair->a == from.body ? each->normal : vec3_negate(each->normal);
        /* The impact stage does not wait for a gap that would close within a tick. */
        float closing = vec3_dot(travel, way);
        float distance =
            share * (closing - maximum(contact_gap(each) - closing / TICKS_IN_STEP, 0));
        if (distance > farthest && !each->idle) {
            farthest = distance;
            to.velocity = vec3_add_scaled(target->velocity, way, distance / dynamics->step_time);
        }
    }
    to.inverse_mass = share * from.inverse_mass;
    bool is_faster =
        vec3_dot(to.velocity, to.velocity) > vec3_dot(target->velocity, target->velocity);
    return is_faster ? to : (knock_on){.body = NONE};
}

bool pair_propagates_hit(const dynamics *dynamics, const pair *pair) {
    return body_at(dynamics, pair->a)->motion_type != MOTION_STATIC &&
           (knock_on_through(dynamics, pair, knock_on_none(dynamics, pair->a)).body != NONE ||
            knock_on_through(dynamics, pair, knock_on_none(dynamics, pair->b)).body != NONE);
}
