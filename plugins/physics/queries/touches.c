/* What the last step did to each part: whether it moved, and what it touches. */
#include "contacts/contacts.h"
#include "tables.h"

typedef struct reading {
    const dynamics *dynamics;
    cairn_id part;
    void *output;
    size_t capacity, count;
} reading;

static void add_members(reading *reading, uint32_t slot, bool fell_asleep) {
    const dynamics *dynamics = reading->dynamics;
    const body *body = body_at(dynamics, slot);
    for (uint32_t i = 0; i < body_member_count(body); i++, reading->count++) {
        if (reading->count >= reading->capacity)
            continue;
        const part *part = member_part(dynamics, body, i);
        pose now = dynamics_part_motion(dynamics->world, body_part(body, i)).pose;
        ((cairn_moved_part *)reading->output)[reading->count] =
            (cairn_moved_part){part->id,
                               part->user_data,
                               {now.position.x, now.position.y, now.position.z},
                               {now.rotation.x, now.rotation.y, now.rotation.z, now.rotation.w},
                               fell_asleep};
    }
}

static void list_moved(void *context, heap *scratch) {
    (void)scratch;
    reading *reading = context;
    const dynamics *dynamics = reading->dynamics;
    FOR_EACH (slot, dynamics->awake)
        if (*slot != NONE)
            add_members(reading, *slot, false);
    FOR_EACH (slot, dynamics->slept)
        if (body_at(dynamics, *slot)->id && body_at(dynamics, *slot)->home == HOME_ASLEEP)
            add_members(reading, *slot, true);
}

static size_t moved_parts(const cairn_world *world, cairn_moved_part *parts, size_t capacity) {
    reading reading = {world->dynamics, .output = parts, .capacity = capacity};
    return world_share(world, list_moved, &reading) ? reading.count : 0;
}

static const part *other_part(const dynamics *dynamics, const pair *pair, const contact *contact,
                              bool is_b) {
    return member_part(dynamics, body_at(dynamics, is_b ? pair->a : pair->b),
                       is_b ? contact->member_a : contact->member_b);
}

/* As the pair's b, or else its a, has it. The solver keeps only the last substep's force at each
 * point, so the step's impulse is shared in proportion to those. */
static cairn_contact describe(const dynamics *dynamics, const pair *pair, const contact *contact,
                              bool is_b) {
    const part *other = other_part(dynamics, pair, contact, is_b);
    vec3 normal = vec3_scale(contact->normal, is_b ? 1 : -1);
    vec3 friction = vec3_scale(contact->friction_force, is_b ? 1 : -1);
    cairn_contact described = {.other = other->id,
                               .other_user_data = other->user_data,
                               .normal = {normal.x, normal.y, normal.z},
                               .impulse = contact->impulse,
                               .friction = {friction.x, friction.y, friction.z},
                               .point_count = contact->count};
    float load = contact_load(contact);
    for (uint32_t i = 0; i < contact->count; i++) {
        dvec3 at = dvec3_offset(body_at(dynamics, pair->b)->position, contact_anchor(contact, i));
        float share = load > 0 ? contact->force[i] / load : 1 / (float)contact->count;
        described.points[i] = (cairn_contact_point){
            {at.x, at.y, at.z}, contact->separation[i], share * contact->impulse};
    }
    return described;
}

static void list_contacts(void *context, heap *scratch) {
    reading *reading = context;
    const dynamics *dynamics = reading->dynamics;
    membership held =
        membership_of(dynamics, world_slot(dynamics->world, CAIRN_PART, reading->part));
    if (held.body == NONE)
        return;
    ranking order = {0};
    FOR_EACH_PAIR(slot, dynamics, held.body) {
        const pair *pair = pair_at(dynamics, slot);
        bool is_b = pair->b == held.body;
        for (uint32_t i = 0; i < pair->count; i++) {
            const contact *each = &pair->contacts[i];
            if ((is_b ? each->member_b : each->member_a) == held.member && !each->idle &&
                contact_touches(each))
                *ARRAY_ADD(scratch, order) =
                    (rank){other_part(dynamics, pair, each, is_b)->id, i, slot, is_b};
        }
    }
    ranking_sort(&order);
    reading->count = order.count;
    for (size_t i = 0; i < order.count && i < reading->capacity; i++) {
        const pair *pair = pair_at(dynamics, order.items[i].slot);
        ((cairn_contact *)reading->output)[i] =
            describe(dynamics, pair, &pair->contacts[order.items[i].second], order.items[i].other);
    }
}

static size_t contacts(const cairn_world *world, cairn_id part, cairn_contact *contacts,
                       size_t capacity) {
    reading reading = {world->dynamics, part, contacts, capacity, 0};
    return world_share(world, list_contacts, &reading) ? reading.count : 0;
}

static void set_hooks(cairn_world *world, const cairn_contact_hooks *hooks) {
    world->dynamics->hooks = hooks ? *hooks : (cairn_contact_hooks){0};
}

const cairn_physics_contacts physics_contacts = {sizeof physics_contacts, moved_parts, contacts,
                                                 set_hooks};
