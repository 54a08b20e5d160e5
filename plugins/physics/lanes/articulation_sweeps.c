/* Solves trees of joints in time that is linear in their size.
 *
 * This is Featherstone's articulated-body algorithm in the form of a Kalman filter and smoother
 * (Rodriguez, 1987), on inverse masses. Each body has the 6 by 6 response W of itself with all the
 * joints that have been eliminated into it. A joint's rows, with Jacobians Jp and Jc on its parent
 * and its child, then have the response
 *
 *     S = Jp Wp Jpᵀ + Jc Wc Jcᵀ + compliance = L D Lᵀ,
 *
 * and eliminating them takes Wp Jpᵀ S⁻¹ Jp Wp from Wp. Going back from the root, each joint learns
 * what the later ones do to its parent, and so its own impulses. The world's W is zero, no rigid
 * row needs a penalty, and only changes of the warm start are solved for: so floats are enough.
 */
#include "lanes/articulation_batch.h"

enum { MOBILITY_ROWS = 4 };

/* As articulated_body. */
typedef union mobility {
    struct {
        wide_symmetric3 linear, angular;
        wide_mat3 mixed;
        wide_twist change;
    };
    wide columns[MOBILITY_ROWS][ROW_FLOATS];
} mobility;

_Static_assert(offsetof(articulated_body, push) == MOBILITY_ROWS * sizeof(velocity_row),
               "the lanes move a mobility by whole rows");

typedef struct wide_wrench {
    wide_vec3 push, twist;
} wide_wrench;

INLINE void find_records(const solve *solve, const lane_bodies *bodies, void *records[LANES]) {
    UNROLL for (int lane = 0; lane < LANES; lane++) records[lane] =
        (char *)solve->articulated +
        (size_t)bodies->offsets[lane] * (sizeof(articulated_body) / sizeof(velocity_row));
}

/* Body 0 stays as it is. */
INLINE void spare_the_world(const solve *solve, void *records[LANES], articulated_body *nowhere) {
    UNROLL for (int lane = 0; lane < LANES; lane++) records[lane] =
        records[lane] == solve->articulated ? nowhere : records[lane];
}

INLINE void gather_mobility(void *const records[LANES], mobility *body) {
    UNROLL for (size_t row = 0; row < MOBILITY_ROWS; row++)
        gather((const void *const *)records, row * sizeof(velocity_row), body->columns[row]);
}

/* The change of velocity that a unit impulse of a row gives. `sign` is that of `linear`. */
INLINE wide_twist respond(const mobility *body, const tree_row *row, wide_vec3 twist, float sign) {
    const wide_mat3 *mixed = &body->mixed;
    wide_twist change = {
        wide_vec3_add_scaled(
            wide_vec3_add_scaled(wide_vec3_scale(mixed->x, twist.x), mixed->y, twist.y), mixed->z,
            twist.z),
        wide_symmetric3_apply(body->angular, twist)};
    if (row->only_turns)
        return change;
    wide_vec3 push = sign > 0 ? row->linear : wide_vec3_negate(row->linear);
    return (wide_twist){wide_vec3_add(change.velocity, wide_symmetric3_apply(body->linear, push)),
                        wide_vec3_add(change.spin, (wide_vec3){wide_vec3_dot(mixed->x, push),
                                                               wide_vec3_dot(mixed->y, push),
                                                               wide_vec3_dot(mixed->z, push)})};
}

INLINE wide_twist twist_add_scaled(wide_twist a, wide_twist b, wide by) {
    return (wide_twist){wide_vec3_add_scaled(a.velocity, b.velocity, by),
                        wide_vec3_add_scaled(a.spin, b.spin, by)};
}

INLINE void subtract_outer(wide_symmetric3 *m, wide_vec3 a, wide_vec3 scaled) {
    *m = (wide_symmetric3){m->xx - a.x * scaled.x, m->yy - a.y * scaled.y, m->zz - a.z * scaled.z,
                           m->xy - a.x * scaled.y, m->xz - a.x * scaled.z, m->yz - a.y * scaled.z};
}

/* Decides whether the row's speed or its impulse is given, in the lanes that are `open`. For now
 * its inverse pivot is one where it is the speed. */
INLINE void choose_rule(tree_row *row, wide speed, wide_mask open) {
    wide wish = tree_row_wish(row, speed);
    wide pushes = choose(above(row->fastest, row->slowest), wide_abs(wish), splat(1));
    wide_mask holds = both(both(above(wish, row->least), above(row->most, wish)),
                           both(above(pushes, ZERO), open));
    wide goal = choose(above(wish, ZERO), row->slowest, row->fastest);
    row->miss = choose(holds, goal - (speed + row->compliance * *row->impulse), ZERO);
    row->inverse_pivot = choose(holds, splat(1), ZERO);
    row->prescribed = choose(
        holds, ZERO, choose(open, wide_clamp(wish, row->least, row->most) - *row->impulse, ZERO));
    row->is_solved_for = mask_bits(holds);
    row->is_prescribed = mask_bits(above(wide_abs(row->prescribed), ZERO));
}

/* One more row of L D Lᵀ. One that repeats an earlier row, as a motor does a limit, has only its
 * blur for a pivot: the two push on each other until one is at a bound. */
INLINE void factor_row(tree_lanes *tree, uint32_t index, const mobility *parent,
                       const mobility *child) {
    tree_row *row = &tree->rows[index];
    wide_twist of_parent = respond(parent, row, row->on_parent, 1);
    wide_twist of_child = respond(child, row, row->on_child, -1), gain = of_parent;
    wide miss = row->miss - tree_row_speed(row, &parent->change, &child->change);
    wide pivot = tree_row_speed(row, &of_parent, &of_child) + row->compliance;
    wide couplings[JOINT_ROWS - 1];
    for (uint32_t k = 0; k < index; k++) {
        const tree_row *earlier = &tree->rows[k];
        if (!earlier->is_solved_for)
            continue;
        wide coupling = tree_row_speed(earlier, &of_parent, &of_child);
        for (uint32_t m = 0; m < k; m++)
            if (tree->rows[m].is_solved_for) /* and so has its coupling, from an earlier turn */
                /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
                coupling = coupling - couplings[m] * earlier->factors[m];
        wide factor = row->factors[k] = coupling * earlier->inverse_pivot;
        couplings[k] = coupling;
        pivot = pivot - coupling * factor;
        miss = miss - earlier->miss * factor;
        gain = twist_add_scaled(gain, earlier->gain, -factor);
    }
    row->gain = gain;
    row->miss = miss;
    row->inverse_pivot = row->inverse_pivot * reciprocal(wide_max(pivot, ZERO) + row->blur);
}

INLINE void absorb_row(mobility *parent, const tree_row *row) {
    wide_twist gain = row->gain, scaled = {wide_vec3_scale(gain.velocity, row->inverse_pivot),
                                           wide_vec3_scale(gain.spin, row->inverse_pivot)};
    parent->change = twist_add_scaled(parent->change, scaled, row->miss);
    subtract_outer(&parent->linear, gain.velocity, scaled.velocity);
    subtract_outer(&parent->angular, gain.spin, scaled.spin);
    parent->mixed =
        (wide_mat3){wide_vec3_sub_scaled(parent->mixed.x, gain.velocity, scaled.spin.x),
                    wide_vec3_sub_scaled(parent->mixed.y, gain.velocity, scaled.spin.y),
                    wide_vec3_sub_scaled(parent->mixed.z, gain.velocity, scaled.spin.z)};
}

static void eliminate(const solve *solve, tree_lanes *tree, wide_mask open) {
    void *parents[LANES], *children[LANES];
    mobility parent, child;
    find_records(solve, &tree->parents, parents);
    find_records(solve, &tree->children, children);
    gather_mobility(parents, &parent);
    gather_mobility(children, &child);
    wide_twist of_parent = gather_twist(solve, &tree->parents);
    wide_twist of_child = gather_twist(solve, &tree->children);
    FOR_EACH_OF (row, tree->rows, tree->row_count) {
        choose_rule(row, tree_row_speed(row, &of_parent, &of_child), open);
        if (!row->is_prescribed)
            continue;
        parent.change = twist_add_scaled(parent.change, respond(&parent, row, row->on_parent, 1),
                                         row->prescribed);
        child.change = twist_add_scaled(child.change, respond(&child, row, row->on_child, -1),
                                        row->prescribed);
    }
    for (uint32_t i = 0; i < tree->row_count; i++)
        if (tree->rows[i].is_solved_for)
            factor_row(tree, i, &parent, &child);
    FOR_EACH_OF (row, tree->rows, tree->row_count) {
        if (row->is_solved_for)
            absorb_row(&parent, row);
    }
    articulated_body nowhere;
    spare_the_world(solve, parents, &nowhere);
    UNROLL for (size_t row = 0; row < MOBILITY_ROWS; row++)
        scatter(parents, row * sizeof(velocity_row), parent.columns[row]);
}

/* An island that has settled is left as it is, so its result does not depend on the others. */
static wide_mask unsettled_lanes(const solve *solve, constraint_batch batch) {
    float flags[LANES] = {0};
    for (uint32_t lane = 0; lane < batch.count; lane++)
        flags[lane] = constraint_island(solve, &batch.constraints[lane])->is_unsettled;
    return above(wide_load(flags), ZERO);
}

void FOR_WIDTH(eliminate_joints)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        constraint_batch batch = solve_batch(solve, JOINTS, i);
        tree_lanes *tree = tree_of(batch.lanes);
        wide_mask open = solve->sweep.count ? unsettled_lanes(solve, batch) : above(splat(1), ZERO);
        tree->is_swept = mask_bits(open);
        if (tree->is_swept)
            eliminate(solve, tree, open);
    }
}

INLINE void scatter_wrench(void *const records[LANES], wide_wrench wrench) {
    wide_vec3 p = wrench.push, t = wrench.twist;
    scatter(records, offsetof(articulated_body, push),
            (wide[ROW_FLOATS]){p.x, p.y, p.z, p.z, t.x, t.y, t.z, t.z});
}

static void substitute(const solve *solve, tree_lanes *tree) {
    void *parents[LANES], *children[LANES];
    wide columns[ROW_FLOATS], solved[JOINT_ROWS];
    find_records(solve, &tree->parents, parents);
    find_records(solve, &tree->children, children);
    gather((const void *const *)parents, offsetof(articulated_body, push), columns);
    const wide_wrench later = {vec3_in(columns), vec3_in(columns + 4)};
    wide_vec3 push = ZERO3, on_parent = ZERO3, on_child = ZERO3;
    for (uint32_t i = tree->row_count; i-- > 0;) {
        tree_row *row = &tree->rows[i];
        if (!row->is_solved_for && !row->is_prescribed)
            continue;
        wide change = row->prescribed;
        if (row->is_solved_for) {
            solved[i] = (row->miss - (wide_vec3_dot(row->gain.velocity, later.push) +
                                      wide_vec3_dot(row->gain.spin, later.twist))) *
                        row->inverse_pivot;
            for (uint32_t k = i + 1; k < tree->row_count; k++)
                if (tree->rows[k].is_solved_for)
                    solved[i] = solved[i] - tree->rows[k].factors[i] * solved[k];
            change = change + solved[i];
        }
        *row->impulse = *row->impulse + change;
        push = wide_vec3_add_scaled(push, row->linear, change);
        on_parent = wide_vec3_add_scaled(on_parent, row->on_parent, change);
        on_child = wide_vec3_add_scaled(on_child, row->on_child, change);
    }
    articulated_body nowhere;
    spare_the_world(solve, parents, &nowhere);
    spare_the_world(solve, children, &nowhere);
    scatter_wrench(parents, (wide_wrench){wide_vec3_add(later.push, push),
                                          wide_vec3_add(later.twist, on_parent)});
    scatter_wrench(children, (wide_wrench){wide_vec3_negate(push), on_child});
}

void FOR_WIDTH(substitute_joints)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = end; i-- > first;) {
        tree_lanes *tree = tree_of(solve_batch(solve, JOINTS, i).lanes);
        if (tree->is_swept)
            substitute(solve, tree);
    }
}
