/* Tells a runaway from a body that is rightly fast. Speed alone says nothing: a bullet is faster
 * than most failures. A body has run away if it reaches the greatest speed that the model holds, or
 * if it has far more energy than all that it is coupled to could have given it.
 */
#include "dynamics/health.h"

/* m/s: a slower body is never taken for a runaway. */
#define SLOWEST_RUNAWAY 100.0f
/* Of speed, so its square is of energy. It covers the three axes, spin, and any honest error. */
#define RUNAWAY_RATIO 10.0f

static float greatest_component(vec3 vector) {
    vec3 size = vec3_abs(vector);
    return maximum(size.x, maximum(size.y, size.z));
}

/* Of the awake bodies that are this fast, the one with the lowest id. */
static uint32_t find_fastest(const dynamics *dynamics, float speed, bool of_spin) {
    uint32_t found = NONE;
    FOR_EACH (slot, dynamics->awake) {
        const body *body = body_at(dynamics, *slot);
        if (greatest_component(of_spin ? body->spin : body->velocity) >= speed &&
            (found == NONE || body->id < body_at(dynamics, found)->id))
            found = *slot;
    }
    return found;
}

static bool can_do_work(const body *body) {
    return body->motion_type == MOTION_KINEMATIC || body_has_drives(body) || body->has_conveyor ||
           body->first_force != NONE || body->scales_gravity;
}

/* A joint that was left open does work as it closes, and a gear brings it from elsewhere. */
static bool stores_or_drives(const dynamics *dynamics, uint32_t slot) {
    const constraint *joint = constraint_at(dynamics, slot);
    for (uint32_t i = 0; joint->type == CONSTRAINT_GENERAL && i < AXIS_COUNT; i++)
        if (joint->axes[i].has_spring || joint->axes[i].has_motor)
            return true;
    return joint->stiffness != 0 || joint->strength != 0 || joint->has_motor || joint->steers ||
           joint->winch != 0 || joint->first_gear != NONE ||
           dynamics->health.gaps.items[slot] >
               dynamics->step_time * SLOWEST_RUNAWAY / RUNAWAY_RATIO;
}

/* The bodies that contacts and constraints couple to one. */
typedef struct neighbourhood {
    slot_list *bodies;
    double mass;
    float radius; /* of the largest */
    bool is_powered;
} neighbourhood;

static void take_in(dynamics *dynamics, neighbourhood *near, uint32_t slot) {
    body *body = slot == NONE ? NULL : body_at(dynamics, slot);
    if (!body || body->listed)
        return;
    near->is_powered |= can_do_work(body) || is_pushed(dynamics, slot);
    if (!body_is_dynamic(body))
        return;
    body->listed = true;
    *ARRAY_ADD(dynamics->heap, *near->bodies) = slot;
    near->mass += 1.0 / body->inverse_mass;
    near->radius = maximum(near->radius, body->outer_radius);
}

static void take_in_neighbours(dynamics *dynamics, neighbourhood *near, uint32_t slot) {
    FOR_EACH_PAIR(each, dynamics, slot) {
        if (pair_at(dynamics, each)->count)
            take_in(dynamics, near, pair_other(pair_at(dynamics, each), slot));
    }
    const body *body = body_at(dynamics, slot);
    for (uint32_t i = 0; i < body_member_count(body); i++) {
        FOR_EACH_CONSTRAINT(each, dynamics, body_part(body, i)) {
            const constraint *joint = constraint_at(dynamics, each);
            if (joint->broken || joint->type == CONSTRAINT_NO_COLLIDE)
                continue;
            near->is_powered |= stores_or_drives(dynamics, each);
            take_in(dynamics, near, membership_of(dynamics, joint->a).body);
            take_in(dynamics, near, membership_of(dynamics, joint->b).body);
        }
    }
}

/* Whether the body has more energy than its neighbourhood had, even if all of that moved at the top
 * speeds. Where something can do work there is no such bound. */
static bool has_energy_from_nowhere(dynamics *dynamics, uint32_t slot, top_speeds before,
                                    float speed) {
    neighbourhood near = {.bodies = &dynamics->scratch, .is_powered = dynamics->waters.count > 0};
    near.bodies->count = 0;
    take_in(dynamics, &near, slot);
    for (uint32_t i = 0; i < near.bodies->count && !near.is_powered; i++)
        take_in_neighbours(dynamics, &near, near.bodies->items[i]);
    FOR_EACH (each, *near.bodies) {
        body_at(dynamics, *each)->listed = false;
    }
    double rim = RUNAWAY_RATIO * ((double)before.linear + (double)before.angular * near.radius);
    return !near.is_powered &&
           (double)speed * speed > near.mass * body_at(dynamics, slot)->inverse_mass * rim * rim;
}

uint32_t find_runaway(dynamics *dynamics, top_speeds before, top_speeds after) {
    if (after.linear >= FASTEST_SPEED && before.linear < FASTEST_SPEED)
        return find_fastest(dynamics, FASTEST_SPEED, false);
    if (after.angular >= FASTEST_SPEED && before.angular < FASTEST_SPEED)
        return find_fastest(dynamics, FASTEST_SPEED, true);

    before.linear += dynamics->fall_in_step / dynamics->step_time;
    if (after.linear < maximum(SLOWEST_RUNAWAY, RUNAWAY_RATIO * before.linear))
        return NONE;
    uint32_t fastest = find_fastest(dynamics, after.linear, false);
    return has_energy_from_nowhere(dynamics, fastest, before, after.linear) ? fastest : NONE;
}
