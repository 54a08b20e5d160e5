/* Contacts, a lane each. */
#ifndef PHYSICS_LANES_CONTACT_BATCH_H
#define PHYSICS_LANES_CONTACT_BATCH_H

#include "lanes/rows.h"

typedef struct point_lanes {
    wide_vec3 arm_a, arm_b;   /* anchor x normal */
    wide_vec3 turn_a, turn_b; /* the spin that a unit impulse gives */
    wide mass, separation, impulse;
    wide total;            /* impulse, over the step */
    wide approach;         /* speed, as the step began */
    wide first_separation; /* as the slice began */
    wide lever;            /* from the centre of friction */
} point_lanes;

/* It has only as many points as some lane does, and then its extras if it is driven or rolls. */
typedef struct contact_batch {
    lane_bodies a, b;
    uint32_t point_count;
    bool is_static; /* every lane's a is immovable */
    bool driven, rolls;

    wide_vec3 normal;
    wide_mass mass_a, mass_b;
    wide_vec3 centre_a, centre_b;
    wide friction, slide_mass, twist_mass;
    wide_vec3 slide_impulse;
    wide twist_impulse;
    wide first_load; /* the points' impulses, as the slice began */
    point_lanes points[];
} contact_batch;

typedef struct contact_extras {
    wide normal_rate[MANIFOLD_POINTS];
    wide_vec3 slide_velocity, slide_acceleration, slide_jerk;
    wide twist_rate;
    wide rolling_resistance, rolling_mass;
    wide_vec3 rolling_impulse;
} contact_extras;

INLINE contact_extras *extras_of(const contact_batch *batch) {
    return (contact_extras *)(batch->points + batch->point_count);
}

INLINE void list_contacts(const solver_constraint *constraints, uint32_t count,
                          const void *contacts[LANES]) {
    for (uint32_t lane = 0; lane < LANES; lane++)
        contacts[lane] = lane < count ? constraints[lane].item : &NO_CONTACT;
}

/* The points' separations and then their forces, as the step began. */
INLINE void gather_stored_points(constraint_batch constraints, wide columns[ROW_FLOATS]) {
    const void *contacts[LANES];
    list_contacts(constraints.constraints, constraints.count, contacts);
    gather(contacts, offsetof(contact, separation), columns);
}

/* The two bodies' velocities. `is_static` is a constant wherever these are used, so that half of
 * the work drops out of the copy that is compiled for it. */
typedef struct twist_pair {
    wide_twist a, b;
} twist_pair;

INLINE twist_pair gather_pair(const solve *solve, const contact_batch *batch, bool is_static) {
    twist_pair pair = {{ZERO3, ZERO3}, gather_twist(solve, &batch->b)};
    if (!is_static)
        pair.a = gather_twist(solve, &batch->a);
    return pair;
}

INLINE void scatter_pair(const solve *solve, const contact_batch *batch, const twist_pair *pair,
                         bool is_static) {
    if (!is_static)
        scatter_twist(solve, &batch->a, pair->a);
    scatter_twist(solve, &batch->b, pair->b);
}

/* The part of a point's normal speed that comes from spin and from imposed motion. */
INLINE wide turning_speed(const contact_batch *batch, uint32_t point, const twist_pair *pair,
                          bool is_static) {
    wide speed = wide_vec3_dot(batch->points[point].arm_b, pair->b.spin);
    if (!is_static)
        speed = speed - wide_vec3_dot(batch->points[point].arm_a, pair->a.spin);
    return batch->driven ? speed + extras_of(batch)->normal_rate[point] : speed;
}

/* How far the two bodies' turns have parted a point: to first order, which is exact for what rolls.
 */
INLINE wide turning_gap(const point_lanes *point, wide_quat a, wide_quat b, bool is_static) {
    wide half = wide_vec3_dot(point->arm_b, wide_quat_vector(b));
    if (!is_static)
        half = half - wide_vec3_dot(point->arm_a, wide_quat_vector(a));
    return half + half;
}

INLINE wide parting_speed(const contact_batch *batch, const twist_pair *pair) {
    return wide_vec3_dot(batch->normal, wide_vec3_sub(pair->b.velocity, pair->a.velocity));
}

/* The points' impulses change the velocities along one normal, so that is done once, at the end. */
typedef struct normal_pass {
    twist_pair pair;
    wide parting, sum;
} normal_pass;

INLINE normal_pass begin_pass(const solve *solve, const contact_batch *batch, bool is_static) {
    twist_pair pair = gather_pair(solve, batch, is_static);
    return (normal_pass){pair, parting_speed(batch, &pair), ZERO};
}

INLINE void push_point(normal_pass *pass, const contact_batch *batch, const point_lanes *point,
                       wide impulse, bool is_static) {
    pass->sum = pass->sum + impulse;
    pass->parting =
        pass->parting + impulse * (batch->mass_a.inverse_mass + batch->mass_b.inverse_mass);
    pass->pair.b.spin = wide_vec3_add_scaled(pass->pair.b.spin, point->turn_b, impulse);
    if (!is_static)
        pass->pair.a.spin = wide_vec3_sub_scaled(pass->pair.a.spin, point->turn_a, impulse);
}

INLINE void end_pass(normal_pass *pass, const contact_batch *batch, bool is_static) {
    twist_pair *pair = &pass->pair;
    pair->b.velocity = wide_vec3_add_scaled(pair->b.velocity, batch->normal,
                                            pass->sum * batch->mass_b.inverse_mass);
    if (!is_static)
        pair->a.velocity = wide_vec3_sub_scaled(pair->a.velocity, batch->normal,
                                                pass->sum * batch->mass_a.inverse_mass);
}

INLINE void slide(twist_pair *pair, const contact_batch *batch, wide_vec3 impulse, bool is_static) {
    push_forward(&pair->b, &batch->mass_b, impulse, wide_vec3_cross(batch->centre_b, impulse));
    if (!is_static)
        push_back(&pair->a, &batch->mass_a, impulse, wide_vec3_cross(batch->centre_a, impulse));
}

kernel FOR_WIDTH(depenetrate_contacts), FOR_WIDTH(hide_overlaps), FOR_WIDTH(restore_overlaps);
kernel FOR_WIDTH(prepare_contacts), FOR_WIDTH(swing_contacts), FOR_WIDTH(store_contacts);

#endif
