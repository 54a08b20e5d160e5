/* Events are about two parts, however many contacts those have. */
#include "contacts/contacts.h"
#include "dynamics/workers.h"

static cairn_event describe(const dynamics *dynamics, const pair *pair, const contact *contact,
                            cairn_event_type type) {
    const body *b = body_at(dynamics, pair->b);
    const part *first = member_part(dynamics, body_at(dynamics, pair->a), contact->member_a);
    const part *second = member_part(dynamics, b, contact->member_b);
    vec3 normal = second->sensor ? vec3_negate(contact->normal) : contact->normal;
    dvec3 point = dvec3_offset(b->position, contact->centre);
    if (first->sensor || second->sensor)
        type =
            type == CAIRN_EVENT_CONTACT_BEGIN ? CAIRN_EVENT_SENSOR_BEGIN : CAIRN_EVENT_SENSOR_END;
    return (cairn_event){.type = type,
                         .a = second->sensor ? second->id : first->id,
                         .b = second->sensor ? first->id : second->id,
                         .point = {point.x, point.y, point.z},
                         .normal = {normal.x, normal.y, normal.z}};
}

void event_add_end(const dynamics *dynamics, heap *heap, event_list *events, const pair *pair,
                   const contact *contact) {
    bool repeats =
        contact > pair->contacts && contact_members(contact - 1) == contact_members(contact);
    if (contact->reported && !repeats)
        *ARRAY_ADD(heap, *events) = describe(dynamics, pair, contact, CAIRN_EVENT_CONTACT_END);
}

/* `contacts` are all those between two parts. */
static void report(dynamics *dynamics, const pair *pair, contact *contacts, uint32_t count) {
    const contact *hardest = contacts;
    float impulse = 0, speed = 0;
    bool touching = false, reported = contacts->reported;
    for (contact *each = contacts; each < contacts + count; each++) {
        touching |= contact_touches(each);
        impulse += each->impulse;
        speed = maximum(speed, each->approach);
        hardest = each->impulse > hardest->impulse ? each : hardest;
        each->approach = 0;
    }
    for (contact *each = contacts; each < contacts + count; each++)
        each->reported = touching;
    if (touching == reported && speed == 0)
        return;

    cairn_event event = describe(dynamics, pair, hardest,
                                 touching ? CAIRN_EVENT_CONTACT_BEGIN : CAIRN_EVENT_CONTACT_END);
    event.impulse = impulse;
    event.speed = speed;
    if (touching != reported)
        *ARRAY_ADD(dynamics->heap, dynamics->events) = event;
    event.type = CAIRN_EVENT_HIT;
    if (speed > 0)
        *ARRAY_ADD(dynamics->heap, dynamics->events) = event;
}

static void report_pair(dynamics *dynamics, const pair *pair) {
    for (uint32_t first = 0, end = 0; first < pair->count; first = end) {
        uint64_t members = contact_members(&pair->contacts[first]);
        while (end < pair->count && contact_members(&pair->contacts[end]) == members)
            end++;
        report(dynamics, pair, pair->contacts + first, end - first);
    }
}

/* A pair may have been noticed once for each of its contacts, and is reported only once. */
void events_gather(dynamics *dynamics) {
    uint8_t *marks = dynamics->pair_marks.items;
    size_t expected = dynamics->events.count;
    FOR_EACH_WORKER(worker, dynamics) {
        expected += worker->events.count + worker->noticed_pairs.count;
        FOR_EACH (slot, worker->noticed_pairs) {
            marks[*slot] |= PAIR_NOTICED;
        }
    }
    ARRAY_RESERVE(dynamics->heap, dynamics->events, expected);
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (event, worker->events) {
            *ARRAY_ADD(dynamics->heap, dynamics->events) = *event;
        }
        FOR_EACH (slot, worker->noticed_pairs) {
            if (marks[*slot] & PAIR_NOTICED)
                report_pair(dynamics, pair_at(dynamics, *slot));
            marks[*slot] &= (uint8_t)~PAIR_NOTICED;
        }
        worker->events.count = worker->noticed_pairs.count = 0;
    }
    dynamics->events_sorted = false;
}

/* Sorting waits until here, since most steps' events are never read. */
const cairn_event *dynamics_events(cairn_world *world, size_t *count) {
    event_list *events = &world->dynamics->events;
    if (!world->dynamics->events_sorted)
        events_sort(events);
    world->dynamics->events_sorted = true;
    *count = events->count;
    return events->items;
}
