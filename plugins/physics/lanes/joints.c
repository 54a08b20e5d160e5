/* Solves joints iteratively. Rows are measured afresh in each pass that solves or relaxes: that is
 * quicker than keeping them, and follows a fast-turning body. */
#include "lanes/joint_errors.h"

#include <float.h>

/* Of a pinned row's response without its pin. Less than this would be mostly rounding. */
#define LEAST_RESPONSE 1e-3f

/* A joint is converged if the last pass changes its speed by less than this share of the speeds at
 * which it swings, plus this share of what gravity adds in a substep. */
#define SWING_TOLERANCE 0.01f
#define FALL_TOLERANCE 0.05f
#define LEAST_SPEED_TOLERANCE 1e-4f /* m/s */
/* m/s: how fast a motor that is not overloaded may creep, besides the share above of its speed. */
#define CREEP_TOLERANCE 5e-4f
/* Radians a substep. A joint that turns faster would fall behind, and then lose count of its turns.
 */
#define LONGEST_COUNTED_TURN 0.75f

/* What the last relaxing pass of a slice finds wrong with each lane. */
typedef struct verdict {
    faults faults;
    wide creep; /* as a multiple of its tolerance */
} verdict;

static size_t batch_size(uint32_t kind) {
    return joint_batch_size(kind);
}

/* Returns the change of its impulse. */
INLINE wide settle_row(const joint_row *row, wide speed, wide response, wide *held) {
    wide old = *held;
    wide impulse =
        wanted_impulse(old, speed, response, row->compliance, row->slowest, row->fastest);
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
                      solver_pass type) {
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
            impulse = wide_vec3_scale(impulse, splat(1 / (1 + solve->joint.compliance)));
        change = wide_vec3_sub(impulse, old);
        batch->pin_impulse = impulse;
    }
    push_back(a, &batch->mass_a, change, wide_vec3_cross(pin->anchor_a, change));
    push_forward(b, &batch->mass_b, change, wide_vec3_cross(pin->anchor_b, change));
}

/* A joint's motor is its first row. It has no spring to take it along a curve, so on a rail that
 * turns it creeps outward. */
INLINE wide creep_of(const joint_view *view, wide goal) {
    const joint_row *row = view->rows;
    wide_mask is_motor = above(row->high, splat(UNLIMITED / 2));
    wide_mask holds = both(is_motor, above(row->most, wide_abs(view->impulses[0])));
    wide miss = wide_abs(row->position - goal) - 2 * FLT_EPSILON * wide_abs(goal);
    wide tolerance = CREEP_TOLERANCE + SWING_TOLERANCE * wide_abs(row->slowest);
    return choose(both(holds, is_linear(row)), miss * view->pass.rate / tolerance, ZERO);
}

INLINE void solve_rows(const solve *solve, joint_batch *batch, wide_twist *a, wide_twist *b,
                       solver_pass type, verdict *verdict) {
    row_lanes *rows = batch->rows;
    if (type == WARM) {
        push_back(a, &batch->mass_a, rows->linear, rows->angular_a);
        push_forward(b, &batch->mass_b, rows->linear, rows->angular_b);
        return;
    }
    joint_view view;
    measure(solve, batch, type == RELAX, &view);
    if (type == SOLVE)
        rows->goal = view.rows->position + view.rows->slowest * view.pass.time;
    else if (verdict)
        *verdict = (struct verdict){faults_of(&view), creep_of(&view, rows->goal)};
    for (uint32_t i = 0; i < view.count; i++) {
        if (joint_traits_of(batch->kind).pinned)
            solve_pinned_row(batch, &view.rows[i], &rows->impulses[i], a, b);
        else
            solve_row(batch, &view.rows[i], &rows->impulses[i], a, b);
    }
    if (type == RELAX) {
        sum_rows(rows, &view);
        tally_rows(batch);
    }
}

/* The square of the speed that a pass has changed a body by, at its anchor and about it. */
INLINE wide change_of(wide_twist before, wide_twist after, wide_vec3 anchor, wide radius) {
    wide_twist change = {wide_vec3_sub(after.velocity, before.velocity),
                         wide_vec3_sub(after.spin, before.spin)};
    wide_vec3 at_anchor = wide_twist_at(change, anchor);
    return wide_vec3_dot(at_anchor, at_anchor) +
           wide_vec3_dot(change.spin, change.spin) * (radius * radius);
}

/* How far a pass is from having nothing to change, which shows a shaking before it shows as a gap.
 */
INLINE wide residual_of(const solve *solve, const joint_batch *batch, wide_twist a, wide_twist b) {
    wide_twist old_a = gather_twist(solve, &batch->a), old_b = gather_twist(solve, &batch->b);
    wide radius = wide_min(batch->mass_a.inner_radius, batch->mass_b.inner_radius);
    wide change = change_of(old_a, a, batch->now.anchor_a, radius) +
                  change_of(old_b, b, batch->now.anchor_b, radius);
    wide swing = wide_vec3_length(wide_vec3_sub(b.velocity, a.velocity)) +
                 wide_vec3_length(wide_vec3_cross(a.spin, batch->now.anchor_a)) +
                 wide_vec3_length(wide_vec3_cross(b.spin, batch->now.anchor_b));
    const dynamics *dynamics = solve->dynamics;
    float fall = dynamics->fall_in_step / (dynamics->step_time * BASE_SUBSTEPS);
    wide tolerance = SWING_TOLERANCE * swing + (FALL_TOLERANCE * fall + LEAST_SPEED_TOLERANCE);
    return change / (tolerance * tolerance);
}

INLINE wide turn_error_of(const solve *solve, const joint_batch *batch, wide_twist a,
                          wide_twist b) {
    if (!joint_traits_of(batch->kind).counts_turns)
        return ZERO;
    wide_vec3 spin = wide_vec3_sub(b.spin, a.spin);
    float scale = solve->substep_time / LONGEST_COUNTED_TURN;
    return wide_vec3_dot(spin, spin) * (scale * scale);
}

/* `has_rows` and `judges` are constants, so a plain ball's velocities stay in registers. */
INLINE void solve_lanes(const solve *solve, uint32_t index, solver_pass type, bool has_rows,
                        bool judges) {
    joint_batch *batch = solve_batch(solve, JOINTS, index).lanes;
    wide leverage = type == RELAX ? follow_bodies(solve, batch) : ZERO;
    wide_twist a = gather_twist(solve, &batch->a), b = gather_twist(solve, &batch->b);
    bool is_pinned = !has_rows || joint_traits_of(batch->kind).pinned;
    verdict verdict = {{ZERO, ZERO}, ZERO};
    if (is_pinned)
        solve_pin(solve, batch, &a, &b, type);
    if (has_rows)
        solve_rows(solve, batch, &a, &b, type, judges ? &verdict : NULL);
    if (is_pinned && type == RELAX)
        batch->carried = wide_vec3_add(batch->carried, batch->pin_impulse);
    if (judges) {
        wide error = weigh_opening(solve, batch, opening_of(batch, verdict.faults), leverage);
        error = wide_max(wide_max(error, verdict.creep), turn_error_of(solve, batch, a, b));
        /* wide_max() gives its second if either is not a number, so lanes that blew up are told. */
        note_errors(solve, JOINTS, index, wide_max(error, residual_of(solve, batch, a, b)));
    }
    scatter_twist(solve, &batch->a, a);
    scatter_twist(solve, &batch->b, b);
}

INLINE void run_pass(const solve *solve, uint32_t first, uint32_t end, solver_pass type) {
    for (uint32_t i = first; i < end; i++) {
        bool has_rows = solve_batch(solve, JOINTS, i).constraints->kind != JOINT_BALL;
        if (type == RELAX && solve_is_ending(solve))
            solve_lanes(solve, i, type, has_rows, true);
        else if (has_rows)
            solve_lanes(solve, i, type, true, false);
        else
            solve_lanes(solve, i, type, false, false);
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

/* After an impact has moved some bodies. The lanes of the others come out as they were. */
static void follow_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++)
        follow_bodies(solve, solve_batch(solve, JOINTS, i).lanes);
}

static void swing_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        joint_batch *batch = solve_batch(solve, JOINTS, i).lanes;
        batch->mass_a = gather_mass(solve, &batch->a);
        batch->mass_b = gather_mass(solve, &batch->b);
    }
}

const constraint_kernels FOR_WIDTH(joint_kernels) = {
    .kind_count = JOINT_KIND_COUNT,
    .batch_size = batch_size,
    .passes = {[PREPARE] = FOR_WIDTH(prepare_joints),
               [FOLLOW] = follow_joints,
               [WARM] = warm_joints,
               [SOLVE] = solve_joints,
               [SWING] = swing_joints,
               [RELAX] = relax_joints,
               [STORE] = FOR_WIDTH(store_joints)}};
