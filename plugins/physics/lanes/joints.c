/* Solves joints iteratively. Rows are measured afresh in each pass that solves or relaxes: that is
 * quicker than keeping them, and follows a fast-turning body. */
#include "lanes/joint_batch.h"

/* Of a pinned row's response without its pin. Less than this would be mostly rounding. */
#define LEAST_RESPONSE 1e-3f

joint_measure *const FOR_WIDTH(joint_measures)[JOINT_KIND_COUNT] = {
    [JOINT_LIMITED_BALL] = FOR_WIDTH(measure_limited_ball),
    [JOINT_HINGE] = FOR_WIDTH(measure_hinge),
    [JOINT_SLIDER] = FOR_WIDTH(measure_slider),
    [JOINT_SUSPENSION] = FOR_WIDTH(measure_suspension),
    [JOINT_STEERED_SUSPENSION] = FOR_WIDTH(measure_steered_suspension),
    [JOINT_ROD] = FOR_WIDTH(measure_rod),
    [JOINT_ROPE] = FOR_WIDTH(measure_rope),
    [JOINT_SPRING] = FOR_WIDTH(measure_spring),
    [JOINT_POINT_SPRING] = FOR_WIDTH(measure_point_spring),
    [JOINT_BUNGEE] = FOR_WIDTH(measure_bungee),
    [JOINT_MAGNET] = FOR_WIDTH(measure_magnet)};

static size_t batch_size(uint32_t kind) {
    return sizeof(joint_batch) + (kind != JOINT_BALL) * sizeof(row_lanes);
}

/* Returns the change of its impulse. */
INLINE wide settle_row(const joint_row *row, wide speed, wide response, wide *held) {
    wide old = *held, mass = reciprocal(response + row->give);
    wide free = old - (speed + row->give * old) * mass;
    wide impulse =
        wide_max(free + mass * row->slowest, ZERO) + wide_min(free + mass * row->fastest, ZERO);
    *held = wide_clamp(impulse, row->least, row->most);
    return *held - old;
}

INLINE void solve_row(const joint_batch *batch, const joint_row *row, wide *held, wide_twist *a,
                      wide_twist *b) {
    wide speed = wide_vec3_dot(row->linear, wide_vec3_sub(b->velocity, a->velocity)) +
                 (wide_vec3_dot(row->angular_b, b->spin) - wide_vec3_dot(row->angular_a, a->spin));
    wide change = settle_row(row, speed, row->response, held);
    wide_vec3 linear = wide_vec3_scale(row->linear, change);
    push_back(a, &batch->mass_a, linear, wide_vec3_scale(row->angular_a, change));
    push_forward(b, &batch->mass_b, linear, wide_vec3_scale(row->angular_b, change));
}

/* A pinned joint's row is a torque, and comes with the push that keeps the pin as it is. So the
 * bodies turn about the pin, with the inertia that they have there. Solved apart, row and pin would
 * undo each other so slowly that a few hinges on one body could shake themselves to pieces. */
INLINE void solve_pinned_row(joint_batch *batch, const joint_row *row, wide *held, wide_twist *a,
                             wide_twist *b) {
    const pin_lanes *pin = &batch->now;
    wide_vec3 axis = row->angular_b;
    wide_vec3 opening = wide_vec3_add(
        wide_vec3_cross(wide_symmetric3_apply(batch->mass_a.inverse_inertia, axis), pin->anchor_a),
        wide_vec3_cross(wide_symmetric3_apply(batch->mass_b.inverse_inertia, axis), pin->anchor_b));
    wide_vec3 closing = wide_symmetric3_apply(pin->mass, opening);
    wide response =
        wide_max(row->response - wide_vec3_dot(opening, closing), LEAST_RESPONSE * row->response);
    wide change =
        settle_row(row, wide_vec3_dot(axis, wide_vec3_sub(b->spin, a->spin)), response, held);
    wide_vec3 torque = wide_vec3_scale(axis, change), push = wide_vec3_scale(closing, -change);
    batch->pin_impulse = wide_vec3_add(batch->pin_impulse, push);
    push_back(a, &batch->mass_a, push, wide_vec3_add(torque, wide_vec3_cross(pin->anchor_a, push)));
    push_forward(b, &batch->mass_b, push,
                 wide_vec3_add(torque, wide_vec3_cross(pin->anchor_b, push)));
}

INLINE void solve_pin(const solve *solve, joint_batch *batch, wide_twist *a, wide_twist *b,
                      link_pass type) {
    const pin_lanes *pin = &batch->now;
    wide_vec3 old = batch->pin_impulse, change = old;
    if (type != WARM) {
        wide_vec3 speed =
            wide_vec3_sub(wide_twist_at(*b, pin->anchor_b), wide_twist_at(*a, pin->anchor_a));
        if (type == SOLVE)
            speed = wide_vec3_add(speed,
                                  limit_length(wide_vec3_scale(pin->gap, splat(solve->joint.rate)),
                                               splat(FASTEST_CORRECTION)));
        wide_vec3 impulse = wide_vec3_sub(old, wide_symmetric3_apply(pin->mass, speed));
        if (type == SOLVE)
            impulse = wide_vec3_scale(impulse, splat(1 / (1 + solve->joint.give)));
        change = wide_vec3_sub(impulse, old);
        batch->pin_impulse = impulse;
    }
    push_back(a, &batch->mass_a, change, wide_vec3_cross(pin->anchor_a, change));
    push_forward(b, &batch->mass_b, change, wide_vec3_cross(pin->anchor_b, change));
}

INLINE void solve_rows(const solve *solve, joint_batch *batch, wide_twist *a, wide_twist *b,
                       link_pass type) {
    row_lanes *rows = batch->rows;
    if (type == WARM) {
        push_back(a, &batch->mass_a, rows->linear, rows->angular_a);
        push_forward(b, &batch->mass_b, rows->linear, rows->angular_b);
        return;
    }
    joint_view view;
    measure(solve, batch, type == RELAX, &view);
    for (uint32_t i = 0; i < view.count; i++) {
        if (joint_is_pinned(batch->kind))
            solve_pinned_row(batch, &view.rows[i], &rows->impulses[i], a, b);
        else
            solve_row(batch, &view.rows[i], &rows->impulses[i], a, b);
    }
    if (type == RELAX) {
        sum_rows(rows, &view);
        batch->carried = wide_vec3_add(batch->carried, rows->linear);
    }
}

/* `has_rows` is a constant, so a plain ball's velocities stay in registers. */
INLINE void solve_lanes(const solve *solve, joint_batch *batch, bool has_rows, link_pass type) {
    wide_twist a = gather_twist(solve, &batch->a), b = gather_twist(solve, &batch->b);
    bool is_pinned = !has_rows || joint_is_pinned(batch->kind);
    if (is_pinned)
        solve_pin(solve, batch, &a, &b, type);
    if (has_rows)
        solve_rows(solve, batch, &a, &b, type);
    if (is_pinned && type == RELAX)
        batch->carried = wide_vec3_add(batch->carried, batch->pin_impulse);
    scatter_twist(solve, &batch->a, a);
    scatter_twist(solve, &batch->b, b);
}

INLINE void run_pass(const solve *solve, uint32_t first, uint32_t end, link_pass type) {
    for (uint32_t i = first; i < end; i++) {
        joint_batch *batch = solve_batch(solve, JOINT_LINKS, i).lanes;
        if (type == RELAX)
            follow_bodies(solve, batch);
        if (batch->kind == JOINT_BALL)
            solve_lanes(solve, batch, false, type);
        else
            solve_lanes(solve, batch, true, type);
    }
}

#define JOINT_KERNEL(name, type)                                                   \
    static void name(solve *solve, worker *worker, uint32_t first, uint32_t end) { \
        (void)worker;                                                              \
        run_pass(solve, first, end, type);                                         \
    }

JOINT_KERNEL(warm_joints, WARM)
JOINT_KERNEL(solve_joints, SOLVE)
JOINT_KERNEL(relax_joints, RELAX)

static void swing_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        joint_batch *batch = solve_batch(solve, JOINT_LINKS, i).lanes;
        batch->mass_a = gather_mass(solve, &batch->a);
        batch->mass_b = gather_mass(solve, &batch->b);
    }
}

const link_kernels FOR_WIDTH(joint_kernels) = {.kind_count = JOINT_KIND_COUNT,
                                               .batch_size = batch_size,
                                               .passes = {[PREPARE] = FOR_WIDTH(prepare_joints),
                                                          [WARM] = warm_joints,
                                                          [SOLVE] = solve_joints,
                                                          [SWING] = swing_joints,
                                                          [RELAX] = relax_joints,
                                                          [STORE] = FOR_WIDTH(store_joints)}};
