/* Which parts may touch, which do, and the events that follow. */
#include "kit/kit.h"

#include "model/filter.h"

/* m/s: parts that meet faster than this give a hit. */
#define HIT_SPEED 1.0f

cairn_kit_contact_rule cairn_kit_meet(const cairn_kit_step *step, const cairn_kit_part *a,
                                      const cairn_kit_part *b) {
    const dynamics *dynamics = (const struct dynamics *)step;
    const part *parts = dynamics->model->parts.items, *first = model_part(dynamics, a),
               *second = model_part(dynamics, b);
    bool meets =
        parts_may_collide(dynamics->model, (uint32_t)(first - parts), (uint32_t)(second - parts));
    return (cairn_kit_contact_rule){
        .size = sizeof(cairn_kit_contact_rule),
        .response = !meets                            ? CAIRN_KIT_IGNORE
                    : first->sensor || second->sensor ? CAIRN_KIT_SENSE
                                                      : CAIRN_KIT_COLLIDE,
        .friction = parts_friction(first, second),
        .restitution = parts_restitution(first, second),
        .rolling_resistance = maximum(first->rolling_resistance, second->rolling_resistance)};
}

static dvec3 velocity_before(const cairn_kit_part *member, dvec3 point) {
    const body *owner = (const body *)member->body;
    return dvec3_add(
        owner->before.velocity,
        dvec3_cross(owner->before.spin, dvec3_sub(point, owner->before.pose.position)));
}

static void make_room_for_report(void *context) {
    dynamics *dynamics = context;
    ARRAY_RESERVE(dynamics->heap, dynamics->reports, (size_t)dynamics->reports.count + 1);
}

bool cairn_kit_touch(const cairn_kit_step *step, const cairn_kit_part *a, const cairn_kit_part *b,
                     const double point[3], const double normal[3], double impulse) {
    dynamics *dynamics = (struct dynamics *)step;
    bool is_sensed = model_part(dynamics, a)->sensor || model_part(dynamics, b)->sensor;
    dvec3 at = dvec3_load(point), way = dvec3_load(normal);
    if (is_sensed ? !model_part(dynamics, a)->sensor : b->id < a->id)
        return cairn_kit_touch(step, b, a, point, (double[]){-way.x, -way.y, -way.z}, impulse);
    /* A failed allocation must not jump through the solver's frames. */
    if (dynamics->reports.count == dynamics->reports.capacity &&
        !heap_guard(dynamics->heap, make_room_for_report, dynamics))
        return false;
    double speed = dvec3_dot(way, dvec3_sub(velocity_before(a, at), velocity_before(b, at)));
    dynamics->reports.items[dynamics->reports.count++] =
        (cairn_event){.type = is_sensed ? CAIRN_EVENT_SENSOR_BEGIN : CAIRN_EVENT_CONTACT_BEGIN,
                      .impulse = (float)impulse,
                      .a = a->id,
                      .b = b->id,
                      .point = {at.x, at.y, at.z},
                      .normal = {(float)way.x, (float)way.y, (float)way.z},
                      .speed = !is_sensed && speed > HIT_SPEED ? (float)speed : 0};
    return true;
}

static body *find_body(const dynamics *dynamics, cairn_id part) {
    return body_of(dynamics, world_slot(dynamics->world, CAIRN_PART, part));
}

void touches_wake_around(dynamics *dynamics, cairn_id part) {
    FOR_EACH (touch, dynamics->touches) {
        body *a = find_body(dynamics, touch->a), *b = find_body(dynamics, touch->b);
        if (!a || !b || touch->a == part || touch->b == part) {
            wake(a);
            wake(b);
        }
    }
}

static bool is_listed(event_list sorted, const cairn_event *event) {
    return sorted.items &&
           bsearch(event, sorted.items, sorted.count, sizeof *event, compare_events);
}

/* Leaves one report of each pair, at the point of its greatest impulse. */
static void merge_reports(event_list *reports) {
    events_sort(reports);
    uint32_t pairs = 0;
    for (uint32_t first = 0, end = 0; first < reports->count; first = end) {
        cairn_event hardest = reports->items[first];
        float impulse = 0, speed = 0;
        for (; end < reports->count && !compare_events(&reports->items[end], &hardest); end++) {
            const cairn_event *report = &reports->items[end];
            impulse += report->impulse;
            speed = maximum(speed, report->speed);
            hardest = report->impulse > hardest.impulse ? *report : hardest;
        }
        hardest.impulse = impulse;
        hardest.speed = speed;
        reports->items[pairs++] = hardest;
    }
    reports->count = pairs;
}

static bool is_still(const body *body) {
    return body->shown.is_asleep || body->shown.motion == CAIRN_PART_STATIC ||
           (!is_dynamic(body) && dvec3_length(body->before.velocity) == 0 &&
            dvec3_length(body->before.spin) == 0);
}

/* Whether the solver had no need to report a pair that still touches. */
static bool sleeps(const dynamics *dynamics, const cairn_event *touch) {
    const body *a = find_body(dynamics, touch->a), *b = find_body(dynamics, touch->b);
    return a && b && is_still(a) && is_still(b) && (a->shown.is_asleep || b->shown.is_asleep);
}

static void add_event(dynamics *dynamics, cairn_event event, cairn_event_type type) {
    event.type = type;
    *ARRAY_ADD(dynamics->heap, dynamics->events) = event;
}

void touches_make_events(dynamics *dynamics) {
    event_list *reports = &dynamics->reports, old = dynamics->touches;
    merge_reports(reports);
    FOR_EACH (report, *reports) {
        if (!is_listed(old, report))
            add_event(dynamics, *report, report->type);
        if (report->speed > 0)
            add_event(dynamics, *report, CAIRN_EVENT_HIT);
        report->impulse = report->speed = 0;
    }
    uint32_t reported = reports->count;
    FOR_EACH (touch, old) {
        if (is_listed((event_list){reports->items, reported, reported}, touch))
            continue;
        if (sleeps(dynamics, touch))
            *ARRAY_ADD(dynamics->heap, *reports) = *touch;
        else
            add_event(dynamics, *touch,
                      touch->type == CAIRN_EVENT_SENSOR_BEGIN ? CAIRN_EVENT_SENSOR_END
                                                              : CAIRN_EVENT_CONTACT_END);
    }
    events_sort(reports);
    events_sort(&dynamics->events);
    dynamics->touches = *reports;
    *reports = old;
    reports->count = 0;
}
