/* Gives the direct solver a joint's rows. They come from the same code as the iterative solver's;
 * what is added here is ends that move by prescription, and gears. */
#include "bodies/bodies.h"
#include "lanes/joint_rows.h"
#include "solver/direct.h"

/* The share of a joint's error that one substep takes out. */
#define CORRECTED_SHARE 0.5f

/* An end of a joint at this instant, in world axes. */
typedef struct placed_end {
    uint32_t index; /* in the group; zero if the solver cannot move it */
    dvec3 start;    /* its body's centre, as the step began */
    vec3 shift, anchor;
    quat frame;
    twist twist; /* its body's, with all that is imposed */
    wide_mass mass;
} placed_end;

static placed_end place_end(const solve *solve, const joint *joint, const joint_end *end,
                            uint32_t part, float time) {
    const dynamics *dynamics = solve->dynamics;
    if (end->body == NONE)
        return (placed_end){.start = joint->ground, .frame = end->frame};
    const body *body = body_at(dynamics, end->body);
    placed_end placed = {.start = body->position, .twist = body_twist(body)};
    quat turn;
    if (body_is_dynamic(body)) {
        uint32_t index = placed.index =
            dynamics->plan.nodes.items[dynamics->awake_places.items[end->body]].index;
        placed.shift = solve->motions[index].shift;
        placed.twist = (twist){solve->velocities[index].velocity, solve->velocities[index].spin};
        placed.mass = (wide_mass){solve->inertias[index].inverse_inertia, body->inverse_mass, 0};
        turn = solve->motions[index].turn;
    } else {
        placed.shift = vec3_scale(body->velocity, time);
        turn = rotation_by(vec3_scale(body->spin, time));
    }
    quat rotation = quat_multiply(turn, body->rotation);
    transform local = {end->anchor, end->frame};
    if (body_has_drives(body)) {
        const compound *compound = body->compound;
        uint32_t member = membership_of(dynamics, part).member;
        local = transform_compose(
            segment_place_at(compound, compound->members.items[member].segment, time), local);
        local.position = vec3_sub(
            local.position, vec3_add_scaled(compound->centre, compound->centre_velocity, time));
        placed.twist =
            twist_add(placed.twist, twist_rotate(rotation, body_inner_twist(body, member)));
    }
    placed.anchor = quat_rotate(rotation, local.position);
    placed.frame = quat_multiply(rotation, local.rotation);
    return placed;
}

typedef struct measured {
    placed_end a, b;
    turn_counter turns;
    wide_settings settings;
    float impulses[JOINT_ROWS];
    joint_view view;
} measured;

/* The angle is looked for near where its present rate would have taken it. */
static turn_counter expect_turns(const measured *joint, double coordinate, float time) {
    vec3 axis = quat_rotate(joint->a.frame, (vec3){1, 0, 0});
    float travel = vec3_dot(axis, vec3_sub(joint->b.twist.spin, joint->a.twist.spin)) * time;
    return (turn_counter){(float)coordinate, travel, within_a_turn(coordinate) + travel};
}

static void measure(const solve *solve, uint32_t slot, bool relaxing, measured *out) {
    const joint *joint = joint_at(solve->dynamics, slot);
    const constraint *constraint = constraint_at(solve->dynamics, slot);
    joint_view *view = &out->view;
    view->pass =
        joint_pass_of(solve, (softness){CORRECTED_SHARE * solve->substep_rate, 0}, relaxing, false);
    out->a = place_end(solve, joint, &joint->a, constraint->a, view->pass.elapsed);
    out->b = place_end(solve, joint, &joint->b, constraint->b, view->pass.elapsed);
    out->turns = expect_turns(out, constraint->coordinate, view->pass.elapsed);
    memcpy(&out->settings, &joint->settings, sizeof out->settings);
    for (int i = 0; i < JOINT_ROWS; i++)
        out->impulses[i] = joint->forces[i] * solve->substep_time;

    view->anchor_a = out->a.anchor;
    view->anchor_b = out->b.anchor;
    view->gap = vec3_add(
        vec3_add(dvec3_between(out->a.start, out->b.start), vec3_sub(out->b.anchor, out->a.anchor)),
        vec3_sub(out->b.shift, out->a.shift));
    view->frame_a = out->a.frame;
    view->frame_b = out->b.frame;
    view->mass_a = &out->a.mass;
    view->mass_b = &out->b.mass;
    view->settings = &out->settings;
    view->impulses = out->impulses;
    view->turns = &out->turns;
    view->count = 0;
    if (joint_measures_scalar[joint->kind])
        joint_measures_scalar[joint->kind](view);
}

static void add_term(direct_row *row, const placed_end *end, vec3 linear, vec3 angular,
                     float scale) {
    linear = vec3_scale(linear, scale);
    angular = vec3_scale(angular, scale);
    row->speed +=
        (double)vec3_dot(linear, end->twist.velocity) + vec3_dot(angular, end->twist.spin);
    if (end->index)
        row->terms[row->term_count++] = (row_term){end->index, linear, angular};
}

static void add_terms(direct_row *row, const measured *joint, const joint_row *from, float scale) {
    add_term(row, &joint->a, from->linear, from->angular_a, -scale);
    add_term(row, &joint->b, from->linear, from->angular_b, scale);
}

static void start_row(direct_row *row, const joint_row *rule, float *force) {
    row->term_count = 0;
    row->force = force;
    row->direction = rule->linear;
    row->speed = 0;
    row->slowest = rule->slowest;
    row->fastest = rule->fastest;
    row->give = rule->give;
    row->least = rule->least;
    row->most = rule->most;
}

/* Adds a hinge's or a slider's own motion to a gear's row, and returns its coordinate. */
static double add_axle(const solve *solve, uint32_t slot, bool relaxing, direct_row *row,
                       double scale) {
    const dynamics *dynamics = solve->dynamics;
    if (joint_at(dynamics, slot)->kind == JOINT_NONE)
        return scale * constraint_at(dynamics, slot)->coordinate;
    measured axle;
    measure(solve, slot, relaxing, &axle);
    const joint_row *motor = axle.view.rows;
    add_terms(row, &axle, motor, (float)scale);
    if (joint_at(dynamics, slot)->kind == JOINT_SLIDER)
        return scale * vec3_dot(axle.view.gap, motor->linear);
    return scale * (constraint_at(dynamics, slot)->coordinate + axle.turns.travel);
}

static void measure_gear(const solve *solve, bool relaxing, direct_joint *out, direct_row *row) {
    const constraint *gear = constraint_at(solve->dynamics, out->slot);
    joint_row rule = {.linear = {1, 0, 0}, .least = -UNLIMITED, .most = UNLIMITED};
    start_row(row, &rule, joint_at(solve->dynamics, out->slot)->forces);
    double error = add_axle(solve, gear->b, relaxing, row, 1) - gear->phase;
    error += add_axle(solve, gear->a, relaxing, row, -gear->ratio);
    float correction = clamp((float)error * CORRECTED_SHARE * solve->substep_rate,
                             -FASTEST_CORRECTION, FASTEST_CORRECTION);
    row->slowest = row->fastest = relaxing ? 0 : -correction;
    out->row_count = 1;
}

/* Two dampers across a line, idle until its tension calls for them. */
static void add_sway_rows(joint_view *view) {
    vec3 line = view->rows->linear, across = vec3_perpendicular(line);
    for (int i = 0; i < SWAY_ROWS; i++) {
        joint_row *row = pulling(view, i ? vec3_cross(line, across) : across, view->anchor_a);
        row->slowest = row->fastest = row->least = row->most = 0;
        leave_when_relaxing(view, row);
    }
}

void machine_measure(const solve *solve, bool relaxing, direct_joint *out, direct_row *rows) {
    joint *joint = joint_at(solve->dynamics, out->slot);
    if (joint->kind == JOINT_GEAR) {
        measure_gear(solve, relaxing, out, rows);
        return;
    }
    measured now;
    measure(solve, out->slot, relaxing, &now);
    joint_view *view = &now.view;
    uint32_t own_rows = joint_is_pinned(joint->kind) ? view->count : JOINT_ROWS;
    for (int i = 0; joint_is_pinned(joint->kind) && i < 3; i++) {
        vec3 axis = {i == 0, i == 1, i == 2};
        lock(view, pulling(view, axis, view->anchor_a), vec3_dot(view->gap, axis));
    }
    if (joint_is_line(joint->kind))
        add_sway_rows(view);
    for (uint32_t i = 0; i < view->count; i++) {
        start_row(&rows[i], &view->rows[i],
                  &joint->forces[i < own_rows ? i : FIRST_PIN_ROW + i - own_rows]);
        add_terms(&rows[i], &now, &view->rows[i], 1);
    }
    out->row_count = view->count;
    out->bodies[0] = now.a.index;
    out->bodies[1] = now.b.index;
    out->anchors[0] = now.a.anchor;
    out->anchors[1] = now.b.anchor;
    out->length = joint_is_line(joint->kind) ? vec3_length(view->gap) : 0;
    out->travel = now.turns.travel;
}
