#include "contacts/hooks.h"

#include "model/ranges.h"

/* A hooked part comes first. */
static cairn_part_pair name_parts(const part *a, const part *b) {
    const part *first = a->hooked ? a : b, *second = a->hooked ? b : a;
    return (cairn_part_pair){first->id, second->id, first->user_data, second->user_data};
}

bool hooks_let_collide(const dynamics *dynamics, const part *a, const part *b) {
    const cairn_contact_hooks *hooks = &dynamics->hooks;
    cairn_part_pair parts = name_parts(a, b);
    return !hooks->filter || hooks->filter(hooks->context, &parts);
}

static void take_if_within(float *kept, float given, float most) {
    if (given >= 0 && given <= most)
        *kept = given;
}

bool hooks_let_touch(const dynamics *dynamics, hooked_contact *hooked, contact *contact) {
    const cairn_contact_hooks *hooks = &dynamics->hooks;
    if (!hooks->change)
        return true;
    float sign = hooked->a->hooked ? 1 : -1;
    vec3 normal = vec3_scale(contact->normal, sign), velocity = vec3_scale(hooked->velocity, sign);
    cairn_pending_contact pending = {.parts = name_parts(hooked->a, hooked->b),
                                     .point = {hooked->point.x, hooked->point.y, hooked->point.z},
                                     .normal = {normal.x, normal.y, normal.z},
                                     .separation = contact_gap(contact),
                                     .velocity = {velocity.x, velocity.y, velocity.z},
                                     .friction = contact->friction,
                                     .restitution = contact->restitution,
                                     .rolling_resistance = contact->rolling_resistance};
    if (!hooks->change(hooks->context, &pending))
        return false;
    take_if_within(&contact->friction, pending.friction, GREATEST_FRICTION);
    take_if_within(&contact->restitution, pending.restitution, 1);
    take_if_within(&contact->rolling_resistance, pending.rolling_resistance, GREATEST_FRICTION);
    vec3 belt = vec3_load(pending.surface_velocity);
    if (vec3_length(belt) <= FASTEST_SPEED)
        hooked->slide = vec3_scale(belt, -sign);
    return true;
}
