/* Makes the solver's contacts from the narrow phase's manifolds. */
#include "contacts/hooks.h"
#include "contacts/side.h"

/* m/s: what rolls slower than this is as good as still. */
#define SLOWEST_ROLL 1e-3f
#define LONGEST_LEAD 0.25f /* rad */

/* The motion of a part's surface that the solver cannot change. */
static twist imposed_twist(const side *side) {
    twist motion = twist_rotate(side->body->rotation, body_inner_twist(side->body, side->member));
    return body_is_dynamic(side->body) ? motion : twist_add(motion, body_twist(side->body));
}

static vec3 belt_velocity(const side *side) {
    return quat_rotate(side->placed.pose.rotation, side->part->surface_velocity);
}

static void impose_motion(contact *contact, contact_drive *drive, const side *a, const side *b,
                          vec3 slide) {
    twist of_a = imposed_twist(a), of_b = imposed_twist(b);
    twist relative = {vec3_sub(of_b.velocity, twist_at(of_a, contact->offset)),
                      vec3_sub(of_b.spin, of_a.spin)};
    vec3 belts = vec3_add(vec3_sub(belt_velocity(b), belt_velocity(a)), slide);
    if (vec3_is_zero(relative.velocity) && vec3_is_zero(relative.spin) && vec3_is_zero(belts))
        return;
    contact->driven = true;
    *drive = (contact_drive){.slide_velocity = vec3_add(twist_at(relative, contact->centre), belts),
                             .twist_rate = vec3_dot(contact->normal, relative.spin)};
    vec3 carried = vec3_cross(of_a.spin, vec3_add(contact->centre, contact->offset));
    drive->slide_acceleration = usable_vector(vec3_cross(carried, of_a.spin));
    drive->slide_jerk = usable_vector(vec3_cross(of_a.spin, drive->slide_acceleration));
    for (uint32_t i = 0; i < contact->count; i++)
        drive->normal_rate[i] =
            vec3_dot(contact->normal, twist_at(relative, contact_anchor(contact, i)));
}

static void place_points(contact *contact, const manifold *manifold, const placing *placing) {
    vec3 normal = placing->flipped ? vec3_negate(manifold->normal) : manifold->normal;
    float gap = deepest(manifold), yet_to_close = -vec3_dot(normal, placing->ahead), weights = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const manifold_point *point = &manifold->points[i];
        vec3 anchor = vec3_add(point->position, placing->origin);
        if (placing->flipped)
            anchor = vec3_add_scaled(anchor, normal, point->separation);
        contact_set_anchor(contact, i, anchor);
        contact->separation[i] = point->separation + yet_to_close - placing->skin;
        contact->features[i] = point->feature;
        /* Friction acts among the points that bear, and fades from those that have lifted. */
        float weight = clamp(2 - 4 * (point->separation - gap) / placing->margin, 0, 1);
        contact->centre = vec3_add_scaled(contact->centre, anchor, weight);
        weights += weight;
    }
    contact->normal = normal;
    contact->centre = vec3_scale(contact->centre, 1 / weights);
    contact->offset =
        vec3_sub_scaled(vec3_add(placing->offset, placing->ahead), normal, maximum(gap, 0));
    contact->count = (uint8_t)manifold->count;
    contact->on_face = manifold->on_face;
}

static hooked_contact describe_for_hooks(const contact *contact, const side *a, const side *b) {
    vec3 on_b = twist_at(body_member_twist(b->body, b->member), contact->centre);
    vec3 on_a =
        twist_at(body_member_twist(a->body, a->member), vec3_add(contact->centre, contact->offset));
    return (hooked_contact){a->part, b->part, dvec3_offset(b->body->position, contact->centre),
                            .velocity = vec3_sub(on_b, on_a)};
}

/* The contact is the worker's last. */
static void ask_hooks(const dynamics *dynamics, worker *worker, contact *contact,
                      contact_drive *drive, const side *a, const side *b) {
    hooked_contact hooked = describe_for_hooks(contact, a, b);
    if (hooks_let_touch(dynamics, &hooked, contact))
        impose_motion(contact, drive, a, b, hooked.slide);
    else
        worker->drives.count = --worker->contacts.count;
}

static void add_contacts(const dynamics *dynamics, worker *worker, const side *a, const side *b,
                         const collision *found, const placing *placing) {
    const part *first = a->part, *second = b->part;
    bool imposed = a->body->motion_type == MOTION_KINEMATIC || body_has_drives(a->body) ||
                   body_has_drives(b->body) || a->body->has_conveyor || b->body->has_conveyor;
    for (uint32_t i = 0; i < found->count; i++) {
        contact *added = ARRAY_ADD(&worker->heap, worker->contacts);
        contact_drive *drive = ARRAY_ADD(&worker->heap, worker->drives);
        *added = NO_CONTACT;
        added->friction = parts_friction(first, second);
        added->restitution = parts_restitution(first, second);
        added->rolling_resistance = maximum(first->rolling_resistance, second->rolling_resistance);
        added->member_a = a->member;
        added->member_b = b->member;
        added->idle = first->sensor || second->sensor;
        place_points(added, &found->manifolds[i], placing);
        if (added->idle)
            continue;
        if (are_hooked(first, second))
            ask_hooks(dynamics, worker, added, drive, a, b);
        else if (imposed)
            impose_motion(added, drive, a, b, vec3_all(0));
    }
}

/* The points of what rolls round a curve swing with its axis. Left where the step began, they would
 * trail it, and its weight would drive it on for ever. So they are put where they will be, on
 * average, as a substep begins. `to_b` leads from the side's body to the pair's b. Returns whether
 * it rolls. */
static bool lead_rolling(slice slice, const side *side, vec3 to_b, contact *contacts,
                         const contact *end) {
    if (!has_axis(side) || !body_is_dynamic(side->body))
        return false;
    vec3 axis = axis_of(side), swing = vec3_cross(side->spin, axis);
    float roll = fabsf(vec3_dot(side->spin, axis));
    if (roll * side->part->shape->definition.radius < SLOWEST_ROLL ||
        roll * roll < vec3_dot(swing, swing))
        return false;
    if (body_is_slender(side->body))
        return true; /* the solver swings its points */
    float time = 0.5f * (1 - 1 / (float)slice.substeps) * slice.duration;
    swing = vec3_scale(swing, minimum(time, LONGEST_LEAD / (vec3_length(swing) + SLOWEST_ROLL)));
    for (contact *each = contacts; each < end; each++) {
        for (uint32_t i = 0; i < each->count; i++) {
            vec3 anchor = contact_anchor(each, i);
            contact_set_anchor(
                each, i, vec3_add_scaled(anchor, swing, vec3_dot(axis, vec3_add(anchor, to_b))));
        }
        each->centre =
            vec3_add_scaled(each->centre, swing, vec3_dot(axis, vec3_add(each->centre, to_b)));
    }
    return true;
}

bool contacts_build(const dynamics *dynamics, worker *worker, const side *a, const side *b,
                    const collision *found, const placing *placing, slice slice) {
    if (!found->count)
        return false;
    uint32_t first = worker->contacts.count;
    add_contacts(dynamics, worker, a, b, found, placing);
    contact *added = worker->contacts.items + first,
            *end = worker->contacts.items + worker->contacts.count;
    bool a_rolls = lead_rolling(slice, a, placing->offset, added, end);
    return !lead_rolling(slice, b, vec3_all(0), added, end) && !a_rolls &&
           !are_hooked(a->part, b->part);
}
