/* Every joint is a few rows, and every row is one rule about one speed. A kind of joint only says
 * which rows it has at a given pose; the lanes and the exact solver both work from those. */
#ifndef PHYSICS_LANES_JOINT_ROWS_H
#define PHYSICS_LANES_JOINT_ROWS_H

#include "lanes/wide.h"
#include "solver/solve.h"

/* Of a servo's error: what it sets out to close in one step. */
#define SERVO_SHARE 0.5f

typedef JOINT_SETTINGS(wide) wide_settings;

/* The row's speed is linear . (vb - va) + angular_b . wb - angular_a . wa. An impulse between
 * `least` and `most` keeps speed + compliance * impulse between `slowest` and `fastest`. */
typedef struct joint_row {
    wide_vec3 linear, angular_a, angular_b;
#ifdef LANES_PRECISE
    wide_vec3 linear_a; /* takes the place of `linear` on a: a pulley's differ */
#endif
    wide response; /* the speed that a unit impulse adds */
    wide slowest, fastest, compliance;
    wide least, most;
    wide position;  /* the coordinate whose rate the speed is */
    wide low, high; /* a lock or a limit is wrong by as much as that is outside these */
    wide_vec3 bend; /* turning about this swings a torque's axis, by its length for each radian */
    bool is_rate;   /* the rule is about the speed alone */
} joint_row;

/* Follows an angle through whole turns. */
typedef struct turn_counter {
    wide start, travel; /* the angle is their sum */
    wide last;          /* as it was last measured, within a turn */
} turn_counter;

typedef struct joint_pass {
    float time, rate; /* of a substep, and its inverse */
    float elapsed;    /* s since the step began */
    float step_rate;
    softness softness;
    bool relaxing, iterates;
    bool wants_only_positions; /* and their bounds: the rows get no responses */
} joint_pass;

INLINE joint_pass joint_pass_of(const solve *solve, bool relaxing) {
    return (joint_pass){.time = solve->substep_time,
                        .rate = solve->substep_rate,
                        .elapsed = solve->slice.start +
                                   (float)(solve->substep + relaxing) * solve->substep_time,
                        .step_rate = (float)solve->dynamics->model->settings.rate,
                        .softness = solve->joint,
                        .relaxing = relaxing,
                        .iterates = true};
}

/* A joint as it stands at this instant, in world axes. */
typedef struct joint_view {
    wide_vec3 anchor_a, anchor_b; /* from the bodies' centres */
    wide_vec3 gap;                /* from a's anchor to b's */
    wide_quat frame_a, frame_b;
    const wide_mass *mass_a, *mass_b;
    wide springs_a, springs_b; /* of a sprung joint: see solve_springs() */
    const wide_settings *settings;
    const wide *impulses;
    turn_counter *turns;
    joint_pass pass;

    uint32_t count;
#ifdef LANES_PRECISE
    joint_row rows[MOST_EXACT_ROWS];
    dvec3 place; /* of a's anchor, in the world */
#else
    joint_row rows[JOINT_ROWS];
#endif
} joint_view;

/* Adds the joint's rows, other than a pin's, in the order in which they are solved. */
typedef void joint_measure(joint_view *view);

#define DECLARE(name, measure, ...) joint_measure FOR_WIDTH(measure_##measure);
FOR_EACH_JOINT_KIND(DECLARE) // NOLINT(readability-redundant-declaration): some share one
#undef DECLARE

extern joint_measure *const FOR_WIDTH(joint_measures)[JOINT_KIND_COUNT];

/* Directions. */

INLINE joint_row *add_row(joint_view *view, wide_vec3 linear, wide_vec3 angular_a,
                          wide_vec3 angular_b, wide linear_response) {
    joint_row *row = &view->rows[view->count++];
    row->linear = linear;
#ifdef LANES_PRECISE
    row->linear_a = linear;
#endif
    row->angular_a = angular_a;
    row->angular_b = angular_b;
    row->response = linear_response;
    if (!view->pass.wants_only_positions)
        row->response = linear_response + (turning(view->mass_a, angular_a, angular_a) +
                                           turning(view->mass_b, angular_b, angular_b));
    row->compliance = ZERO;
    row->least = row->low = splat(-UNLIMITED);
    row->most = row->high = splat(UNLIMITED);
    row->position = ZERO;
    row->bend = ZERO3;
    row->is_rate = true;
    return row;
}

INLINE joint_row *about(joint_view *view, wide_vec3 axis) {
    return add_row(view, ZERO3, axis, axis, ZERO);
}

/* Along a unit direction, pulling on a at `lever`. */
INLINE joint_row *pulling(joint_view *view, wide_vec3 direction, wide_vec3 lever) {
    return add_row(view, direction, wide_vec3_cross(lever, direction),
                   wide_vec3_cross(view->anchor_b, direction),
                   view->mass_a->inverse_mass + view->mass_b->inverse_mass);
}

/* Along a direction that turns with a. */
INLINE joint_row *along(joint_view *view, wide_vec3 direction) {
    return pulling(view, direction, wide_vec3_add(view->anchor_a, view->gap));
}

/* Along the line between the anchors, whose length it gives. */
INLINE joint_row *between(joint_view *view, wide *length) {
    *length = wide_vec3_length(view->gap);
    wide_vec3 direction = choose_vec3(above(*length, splat(1e-12f)),
                                      wide_vec3_scale(view->gap, 1.0f / (*length + TINY)),
                                      (wide_vec3){ZERO, splat(-1), ZERO});
    return pulling(view, direction, view->anchor_a);
}

/* Rules. */

INLINE wide correction(const joint_view *view, wide error) {
    float rate = view->pass.relaxing ? 0 : view->pass.softness.rate;
    return wide_clamp(-rate * error, splat(-FASTEST_CORRECTION), splat(FASTEST_CORRECTION));
}

INLINE wide softly(const joint_view *view, const joint_row *row) {
    return row->response * (view->pass.relaxing ? 0 : view->pass.softness.compliance);
}

INLINE void follow(joint_row *row, wide position, wide low, wide high) {
    row->position = position;
    row->low = low;
    row->high = high;
    row->is_rate = false;
}

/* Holds an error at zero. */
INLINE void lock(const joint_view *view, joint_row *row, wide error) {
    follow(row, error, ZERO, ZERO);
    row->slowest = row->fastest = correction(view, error);
    row->compliance = softly(view, row);
}

/* Keeps a value within limits. Short of one, it may close the gap in a substep. */
INLINE void limit(const joint_view *view, joint_row *row, wide value, wide low, wide high) {
    follow(row, value, low, high);
    wide_mask under = above(low, value), over = above(value, high);
    row->slowest = choose(under, correction(view, value - low), (low - value) * view->pass.rate);
    row->fastest = choose(over, correction(view, value - high), (high - value) * view->pass.rate);
    row->compliance = choose(under, softly(view, row), choose(over, softly(view, row), ZERO));
}

/* Keeps a length within a rope's, which a winch may be changing. */
INLINE void rope(const joint_view *view, joint_row *row, wide length) {
    wide winch = view->settings->motor_speed;
    wide allowed = wide_max(view->settings->high + winch * view->pass.elapsed, ZERO);
    limit(view, row, length, splat(-UNLIMITED), allowed);
    row->fastest = row->fastest + choose(above(allowed, ZERO), winch, ZERO);
    if (view->pass.relaxing) /* a snap belongs to the next substep, and its impact stage */
        row->least = choose(
            both(above(allowed - TOUCHING_GAP, length), above(view->impulses[0], splat(-TINY))),
            ZERO, row->least);
}

/* Drives at `speed` or, for a servo, toward `position` no faster than it could stop from. */
INLINE void power(const joint_view *view, joint_row *row, wide value, wide speed, wide force,
                  wide position) {
    wide error = position - value, distance = wide_abs(error);
    wide top = choose(above(wide_abs(speed), ZERO), wide_abs(speed), splat(UNLIMITED));
    wide brisk = wide_min(distance * (SERVO_SHARE * view->pass.step_rate),
                          wide_sqrt(force * row->response) * wide_sqrt(distance));
    brisk = wide_min(brisk, top);
    row->slowest = row->fastest =
        choose(above(splat(UNLIMITED), position), choose(above(error, ZERO), brisk, -brisk), speed);
    follow(row, value, splat(-UNLIMITED), splat(UNLIMITED));
    row->most = force * view->pass.time;
    row->least = -row->most;
}

/* A force that is decided in the solving pass alone. */
INLINE void leave_when_relaxing(const joint_view *view, joint_row *row) {
    if (view->pass.relaxing)
        row->least = row->most = view->impulses[row - view->rows];
}

/* A row's response if each body's mass were split among its springs. No vibration of theirs, in
 * whatever network, is faster than the fastest that this gives one of them alone. */
INLINE wide shared_response(const joint_view *view, const joint_row *row) {
    wide pushes = wide_vec3_dot(row->linear, row->linear);
    return view->springs_a * (view->mass_a->inverse_mass * pushes +
                              turning(view->mass_a, row->angular_a, row->angular_a)) +
           view->springs_b * (view->mass_b->inverse_mass * pushes +
                              turning(view->mass_b, row->angular_b, row->angular_b));
}

/* Makes a lock of a spring that is past STIFFEST_SPRING, with as much compliance as keeps its
 * stiffness.
 */
INLINE void lock_if_stiff(const joint_view *view, joint_row *row, wide stretch, wide pull) {
    wide_mask stiff = above(pull * view->pass.time * row->response, splat(STIFFEST_SPRING));
    wide compliance = view->pass.relaxing ? ZERO : view->pass.softness.rate / (pull + TINY);
    row->compliance = choose(stiff, wide_max(compliance, softly(view, row)), row->compliance);
    row->slowest = row->fastest = choose(stiff, correction(view, stretch), row->slowest);
    row->least = choose(stiff, splat(-UNLIMITED), row->least);
    row->most = choose(stiff, splat(UNLIMITED), row->most);
    wide hooke = wide_abs(view->impulses[row - view->rows]) / (pull + TINY);
    row->high = choose(stiff, hooke, row->high);
    row->low = choose(stiff, -hooke, row->low);
}

/* A spring that the substeps can follow is stepped explicitly, which keeps its energy. The stiffer
 * it is, and the more springs share its bodies, the more of its force is taken at the substep's
 * end, which is stable in any network. */
INLINE void spring(const joint_view *view, joint_row *row, wide stretch, wide stiffness,
                   wide damping) {
    float time = view->pass.time;
    wide pull = stiffness * time;
    wide implicit = wide_min(2 * time * pull * shared_response(view, row), splat(1));
    wide drag = wide_max(time * (damping + implicit * pull), 1e-9f * pull + 1e-18f);
    follow(row, stretch, splat(-UNLIMITED), splat(UNLIMITED));
    row->compliance = 1.0f / drag;
    row->slowest = row->fastest = -(pull * row->compliance) * stretch;
    leave_when_relaxing(view, row);
    if (view->pass.iterates)
        lock_if_stiff(view, row, stretch, pull);
}

/* Measures. */

/* b's angle about the frames' x axes, within a turn. */
INLINE wide twist_angle(wide_quat frame_a, wide_quat frame_b) {
    wide_quat turn = wide_quat_multiply(wide_quat_conjugate(frame_a), frame_b);
    return wide_atan2(2.0f * turn.x * turn.w, turn.w * turn.w - turn.x * turn.x);
}

INLINE wide count_turns(const joint_view *view) {
    turn_counter *turns = view->turns;
    wide angle = twist_angle(view->frame_a, view->frame_b);
    turns->travel = turns->travel + wrap_angle(angle - turns->last);
    turns->last = angle;
    return turns->start + turns->travel;
}

/* Holds b's x axis along a's. */
INLINE void align_axes(joint_view *view, const wide_mat3 *a, wide_vec3 axis_b) {
    lock(view, about(view, wide_vec3_cross(axis_b, a->y)), wide_vec3_dot(axis_b, a->y));
    lock(view, about(view, wide_vec3_cross(axis_b, a->z)), wide_vec3_dot(axis_b, a->z));
}

/* Holds b's anchor in the plane through a's that has this normal. */
INLINE void guide(joint_view *view, wide_vec3 normal) {
    lock(view, along(view, normal), wide_vec3_dot(view->gap, normal));
}

#endif
