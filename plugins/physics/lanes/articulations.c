/* The rows of articulated joints, and their errors.
 *
 * A substep is RATTLE (Andersen, 1983). The solving pass looks ahead to where the bodies'
 * velocities would leave each joint, and aims to end the substep closed. The relaxing pass then
 * leaves no speed against a joint in its new pose.
 */
#include "lanes/articulation_batch.h"
#include "lanes/joint_errors.h"

/* An island whose motors and limits have not settled by then needs more effort. */
enum { MOST_SWEEPS = 6 };

/* m/s or rad/s, plus a share of the row's speed: by how much a motor or a limit may be missed. */
#define SETTLED_SPEED 1e-3f
#define SETTLED_SHARE 1e-4f
/* Of the greatest terms in a row's response: more than rounding can make it wrong by. Every row is
 * this soft, so a mode that is too stiff for floats is a damped spring, and never unstable. */
#define BLUR 4e-7f
/* A joint that starts a slice this many tolerances open has been pulled apart, and needs
 * projection. */
#define PULLED_APART 10.0f
/* Past these a result is not just inexact, but may fly apart: at 4, a vibration grows in each
 * substep. */
#define UNSTABLE_SHAKING 4.0f
#define UNSTABLE_OPENING 0.05f
/* Of the span: an opening that rounding accounts for. */
#define ROUNDED_OPENING 1e-6f

enum { PIN_ROWS = JOINT_ROWS - FIRST_PIN_ROW };

static size_t batch_size(uint32_t kind) {
    size_t rows = kind == JOINT_BALL ? PIN_ROWS : JOINT_ROWS;
    return joint_batch_size(kind) + sizeof(tree_lanes) + rows * sizeof(tree_row);
}

static void prepare_batch(const solve *solve, constraint_batch span) {
    joint_batch *batch = span.lanes;
    tree_lanes *tree = tree_of(batch);
    float signs[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        bool is_b = lane < span.count && span.constraints[lane].colour == PARENT_IS_B;
        signs[lane] = is_b ? 1 : -1;
        tree->parents.offsets[lane] = (is_b ? batch->b : batch->a).offsets[lane];
        tree->children.offsets[lane] = (is_b ? batch->a : batch->b).offsets[lane];
    }
    tree->toward_parent = wide_load(signs);
    tree->opening = tree->pull_square = ZERO;
    joint_view view;
    measure(solve, batch, false, &view);
    tree->first_opening = opening_of(batch, faults_of(&view));
}

static void prepare_trees(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++)
        prepare_batch(solve, solve_batch(solve, JOINTS, i));
}

/* Rows. */

/* Nothing is soft, and an error is closed in one substep. */
INLINE void begin_view(const solve *solve, joint_batch *batch, joint_view *view) {
    view_joint(solve, batch, solve->sweep.is_relaxing, view);
    view->pass.softness = (softness){solve->substep_rate, 0};
    view->pass.iterates = false;
}

/* Sets `positions`, a pin's after the others, to those at which the substep would end. */
INLINE void look_ahead(const solve *solve, joint_batch *batch, wide positions[JOINT_ROWS]) {
    wide_motion a = gather_motion_from(solve->foreseen, &batch->a);
    wide_motion b = gather_motion_from(solve->foreseen, &batch->b);
    pin_lanes then;
    place_anchors(batch, &a, &b, &then);
    uint32_t count = 0;
    if (batch->kind != JOINT_BALL) {
        joint_view view;
        turn_counter turns = batch->rows->turns;
        begin_view(solve, batch, &view);
        view.anchor_a = then.anchor_a;
        view.anchor_b = then.anchor_b;
        view.gap = then.gap;
        view.frame_a = wide_quat_multiply(a.turn, batch->rows->first_frame_a);
        view.frame_b = wide_quat_multiply(b.turn, batch->rows->first_frame_b);
        view.turns = &turns;
        view.pass.wants_only_positions = true;
        FOR_WIDTH(joint_measures)[batch->kind](&view);
        for (; count < view.count; count++)
            positions[count] = view.rows[count].position;
    }
    if (joint_traits_of(batch->kind).pinned)
        memcpy(positions + count, &then.gap, sizeof then.gap);
}

INLINE wide blur_of(const wide_mass *mass, wide_vec3 twist) {
    const wide_symmetric3 *m = &mass->inverse_inertia;
    return (m->xx + m->yy + m->zz) * wide_vec3_dot(twist, twist);
}

INLINE void take_row(joint_batch *batch, const joint_row *from, wide *impulse, bool only_turns) {
    tree_lanes *tree = tree_of(batch);
    tree_row *row = &tree->rows[tree->row_count++];
    wide_mask is_b = above(tree->toward_parent, ZERO);
    wide_vec3 on_a = wide_vec3_negate(from->angular_a);
    row->linear = wide_vec3_scale(from->linear, tree->toward_parent);
    row->on_parent = choose_vec3(is_b, from->angular_b, on_a);
    row->on_child = choose_vec3(is_b, on_a, from->angular_b);
    row->slowest = from->slowest;
    row->fastest = from->fastest;
    row->compliance = from->compliance;
    row->least = from->least;
    row->most = from->most;
    row->response = from->response;
    row->blur = BLUR * (from->response + (blur_of(&batch->mass_a, from->angular_a) +
                                          blur_of(&batch->mass_b, from->angular_b)));
    row->impulse = impulse;
    row->only_turns = only_turns;
}

/* Makes each rule one about the mean rate of its position over the substep. A motor's angle is left
 * out: it has no curve to speak of, and after many turns too few digits. */
INLINE void follow_curves(const solve *solve, joint_batch *batch, const joint_view *view) {
    tree_lanes *tree = tree_of(batch);
    wide ahead[JOINT_ROWS];
    look_ahead(solve, batch, ahead);
    wide_twist parent = gather_twist(solve, &tree->parents);
    wide_twist child = gather_twist(solve, &tree->children);
    for (uint32_t i = 0; i < view->count; i++) {
        const joint_row *from = &view->rows[i];
        tree_row *row = &tree->rows[i];
        wide curvature = (ahead[i] - from->position) * solve->substep_rate -
                         tree_row_speed(row, &parent, &child);
        wide_mask is_bounded = above(splat(UNLIMITED), wide_min(from->high, -from->low));
        curvature = choose(either(is_bounded, is_linear(from)), curvature, ZERO);
        row->slowest = row->slowest - curvature;
        row->fastest = row->fastest - curvature;
        row->compliance = row->compliance + choose(is_bounded, row->blur, ZERO);
    }
}

static void measure_batch(const solve *solve, constraint_batch span) {
    joint_batch *batch = span.lanes;
    tree_lanes *tree = tree_of(batch);
    bool is_pinned = joint_traits_of(batch->kind).pinned;
    if (solve->sweep.is_relaxing)
        follow_bodies(solve, batch);

    joint_view view;
    begin_view(solve, batch, &view);
    FOR_WIDTH(joint_measures)[batch->kind](&view);
    tree->row_count = 0;
    for (uint32_t i = 0; i < view.count; i++)
        take_row(batch, &view.rows[i], &batch->rows->impulses[i], is_pinned);
    const wide gap[PIN_ROWS] = {view.gap.x, view.gap.y, view.gap.z};
    wide *const pin[PIN_ROWS] = {&batch->pin_impulse.x, &batch->pin_impulse.y,
                                 &batch->pin_impulse.z};
    UNROLL for (int i = 0; i < PIN_ROWS; i++) {
        if (!is_pinned)
            break;
        joint_row *row = pulling(&view, splat_vec3((vec3){i == 0, i == 1, i == 2}), view.anchor_a);
        lock(&view, row, gap[i]);
        take_row(batch, row, pin[i], false);
    }

    if (!solve->sweep.is_relaxing)
        follow_curves(solve, batch, &view);
    else
        tree->opening = wide_max(tree->opening, opening_of(batch, faults_of(&view)));
}

static void measure_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++)
        measure_batch(solve, solve_batch(solve, JOINTS, i));
}

/* After a sweep. */

/* By how much its motors, limits and ropes miss their rules, as a multiple of the tolerance. */
INLINE wide unrest_of(const solve *solve, const joint_batch *batch, const tree_lanes *tree) {
    wide_twist parent = gather_twist(solve, &tree->parents);
    wide_twist child = gather_twist(solve, &tree->children);
    uint32_t count = tree->row_count - (joint_traits_of(batch->kind).pinned ? PIN_ROWS : 0);
    wide worst = ZERO;
    FOR_EACH_OF (row, tree->rows, count) {
        wide_mask can_let_go = either(above(row->fastest, row->slowest),
                                      above(splat(UNLIMITED), wide_min(row->most, -row->least)));
        if (!mask_bits(can_let_go))
            continue;
        wide speed = tree_row_speed(row, &parent, &child);
        wide change = wide_clamp(tree_row_wish(row, speed), row->least, row->most) - *row->impulse;
        wide miss =
            wide_abs(change) * row->response / (SETTLED_SPEED + SETTLED_SHARE * wide_abs(speed));
        worst = wide_max(worst, choose(can_let_go, miss, ZERO));
    }
    return worst;
}

static void review_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        constraint_batch span = solve_batch(solve, JOINTS, i);
        const tree_lanes *tree = tree_of(span.lanes);
        if (!tree->is_swept || span.constraints->kind == JOINT_BALL)
            continue;
        wide unrest = unrest_of(solve, span.lanes, tree);
        if (solve->sweep.count == MOST_SWEEPS) {
            note_errors(solve, JOINTS, i, unrest);
            continue;
        }
        unsigned lanes = mask_bits(above(unrest, splat(1))) & ((1u << span.count) - 1);
        solve->sweep.has_unsettled |= lanes != 0;
        for (; lanes; lanes &= lanes - 1)
            constraint_island(solve, &span.constraints[__builtin_ctz(lanes)])->is_unsettled = true;
    }
}

/* After a substep. */

/* As sum_rows(), for the next warm start. */
INLINE void sum_tree_rows(joint_batch *batch, const tree_lanes *tree) {
    uint32_t count = tree->row_count - (joint_traits_of(batch->kind).pinned ? PIN_ROWS : 0);
    wide_vec3 linear = ZERO3, on_parent = ZERO3, on_child = ZERO3;
    FOR_EACH_OF (row, tree->rows, count) {
        linear = wide_vec3_add_scaled(linear, row->linear, *row->impulse);
        on_parent = wide_vec3_add_scaled(on_parent, row->on_parent, *row->impulse);
        on_child = wide_vec3_add_scaled(on_child, row->on_child, *row->impulse);
    }
    wide_mask is_b = above(tree->toward_parent, ZERO);
    batch->rows->linear = wide_vec3_scale(linear, tree->toward_parent);
    batch->rows->angular_a = wide_vec3_negate(choose_vec3(is_b, on_child, on_parent));
    batch->rows->angular_b = choose_vec3(is_b, on_parent, on_child);
}

/* What a unit pull at an anchor makes of its body's sideways vibration, if a like one pulls at the
 * body's other end. See solver/tension.c. */
INLINE wide tautness(const wide_mass *mass, wide_vec3 anchor) {
    wide_symmetric3 response = lever_response(mass, anchor);
    return (response.xx + response.yy + response.zz) * reciprocal(wide_vec3_length(anchor));
}

/* In radians a substep, squared: the substeps have to follow it. */
INLINE wide vibration_of(const solve *solve, const joint_batch *batch, const tree_lanes *tree) {
    wide each = wide_max(tautness(&batch->mass_a, batch->now.anchor_a),
                         tautness(&batch->mass_b, batch->now.anchor_b));
    if (joint_traits_of(batch->kind).is_line)
        each = wide_max(each, wide_max(batch->mass_a.inverse_mass, batch->mass_b.inverse_mass) /
                                  (FREE_SWAY * wide_max(wide_vec3_length(batch->now.gap),
                                                        splat(TOUCHING_GAP))));
    return each * wide_sqrt(tree->pull_square) * solve->substep_time;
}

static void judge(const solve *solve, uint32_t index) {
    constraint_batch span = solve_batch(solve, JOINTS, index);
    const joint_batch *batch = span.lanes;
    const tree_lanes *tree = tree_of(span.lanes);
    wide_vec3 spin_a = gather_twist(solve, &batch->a).spin;
    wide_vec3 spin_b = gather_twist(solve, &batch->b).spin;
    float scale = solve->substep_time / LONGEST_TURN;
    wide turn =
        wide_max(wide_vec3_dot(spin_a, spin_a), wide_vec3_dot(spin_b, spin_b)) * (scale * scale);
    wide leverage = gather_motion(solve, &tree->parents).leverage;
    wide opening = weigh_opening(solve, batch, tree->opening - ROUNDED_OPENING, leverage);
    wide error = wide_max(opening, tree->first_opening * (1 / (PULLED_APART * JOINT_TOLERANCE)));
    /* wide_max() gives its second if either is not a number, so lanes that blew up are told. */
    wide shaking = wide_max(vibration_of(solve, batch, tree), turn);
    note_errors(solve, JOINTS, index, wide_max(error, shaking));

    unsigned stable = mask_bits(both(above(splat(UNSTABLE_SHAKING), shaking),
                                     above(splat(UNSTABLE_OPENING), tree->opening)));
    for (unsigned lanes = ~stable & ((1u << span.count) - 1); lanes; lanes &= lanes - 1)
        constraint_island(solve, &span.constraints[__builtin_ctz(lanes)])->is_unstable = true;
}

static void conclude_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        joint_batch *batch = solve_batch(solve, JOINTS, i).lanes;
        tree_lanes *tree = tree_of(batch);
        wide_vec3 pull = joint_traits_of(batch->kind).pinned ? batch->pin_impulse : ZERO3;
        batch->carried = wide_vec3_add(batch->carried, pull);
        if (batch->kind != JOINT_BALL) {
            sum_tree_rows(batch, tree);
            tally_rows(batch);
            pull = wide_vec3_add(pull, batch->rows->linear);
        }
        tree->pull_square = wide_max(tree->pull_square, wide_vec3_dot(pull, pull));
        if (solve_is_ending(solve))
            judge(solve, i);
    }
}

const articulation_kernels FOR_WIDTH(articulation_kernels) = {batch_size,
                                                              prepare_trees,
                                                              measure_joints,
                                                              FOR_WIDTH(eliminate_joints),
                                                              FOR_WIDTH(substitute_joints),
                                                              review_joints,
                                                              conclude_joints};
