/* Integrates velocities and poses. */
#include "lanes/rotation.h"
#include "lanes/rows.h"

/* Of the least moment: a smaller product of inertia is below a float's precision. */
#define ROUNDED_PRODUCT 1e-8f

typedef struct body_batch {
    wide_motion motion;
    wide linear_keep, angular_keep; /* what damping leaves of a velocity in one substep */
    wide_twist unconstrained;       /* the velocities before the last substep's impulses */
    wide_quat axes;                 /* of inertia, as the step began */
    wide_vec3 inverse_inertia;
    wide inverse_mass, inner_radius;
    bool tumbles;               /* some lane's three moments are not all equal */
    bool has_force, has_torque; /* some lane is pushed so, and only then do the rest count */
    wide_vec3 pushed_velocity, pushed_momentum; /* what a substep adds; the second is angular */
} body_batch;

INLINE void own_rows(void *rows, uint32_t batch, void *records[LANES]) {
    UNROLL for (int lane = 0; lane < LANES; lane++) records[lane] =
        (velocity_row *)rows + 1 + (size_t)batch * LANES + lane;
}

INLINE wide_twist load_twist(void *const records[LANES]) {
    wide columns[ROW_FLOATS];
    gather((const void *const *)records, 0, columns);
    return (wide_twist){vec3_in(columns), vec3_in(columns + 4)};
}

INLINE void store_motion(motion_row *motions, uint32_t batch, wide_motion motion) {
    void *records[LANES];
    wide_vec3 p = motion.shift;
    wide_quat q = motion.turn;
    own_rows(motions, batch, records);
    scatter(records, 0, (wide[ROW_FLOATS]){p.x, p.y, p.z, motion.leverage, q.x, q.y, q.z, q.w});
}

INLINE void store_inertia(const solve *solve, uint32_t index, wide_quat axes) {
    const body_batch *batch = (body_batch *)solve->body_batches + index;
    wide_symmetric3 m = wide_symmetric3_from_principal(axes, batch->inverse_inertia);
    /* Products of inertia that are only rounding would make dust of every impulse. */
    wide least = ROUNDED_PRODUCT * wide_min(m.xx, wide_min(m.yy, m.zz));
    m.xy = choose(above(least, wide_abs(m.xy)), ZERO, m.xy);
    m.xz = choose(above(least, wide_abs(m.xz)), ZERO, m.xz);
    m.yz = choose(above(least, wide_abs(m.yz)), ZERO, m.yz);
    void *records[LANES];
    own_rows(solve->inertias, index, records);
    scatter(records, 0,
            (wide[ROW_FLOATS]){m.xx, m.yy, m.zz, m.xy, m.xz, m.yz, batch->inverse_mass,
                               batch->inner_radius});
}

INLINE wide_motion load_motion(const solve *solve, uint32_t batch) {
    void *records[LANES];
    wide columns[ROW_FLOATS];
    own_rows(solve->motions, batch, records);
    gather((const void *const *)records, 0, columns);
    return (wide_motion){vec3_in(columns), quat_in(columns + 4), columns[3]};
}

static wide_mask have_angular_locks(const solve *solve, const uint32_t indices[LANES]) {
    float locked[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        locked[lane] = (float)(solve_body(solve, indices[lane])->locks & ANGULAR_AXES);
    return above(wide_load(locked), ZERO);
}

/* A spare lane repeats the first body, unread. */
INLINE void own_bodies(const solve *solve, uint32_t batch, uint32_t indices[LANES]) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t index = batch * LANES + lane;
        indices[lane] = 1 + (index < solve->group->bodies.count ? index : batch * LANES);
    }
}

INLINE wide_mask is_nonzero(wide_vec3 a) {
    return above(wide_abs(a.x) + wide_abs(a.y) + wide_abs(a.z), ZERO);
}

static void load_pushes(const solve *solve, const uint32_t indices[LANES], body_batch *batch) {
    const void *rows[LANES];
    wide columns[ROW_FLOATS];
    for (uint32_t lane = 0; lane < LANES; lane++)
        rows[lane] = push_row_of(solve->dynamics, solve->body_slots[indices[lane] - 1]);
    gather(rows, 0, columns);
    batch->pushed_velocity =
        wide_vec3_scale(vec3_in(columns), solve->substep_time * batch->inverse_mass);
    batch->pushed_momentum = wide_vec3_scale(vec3_in(columns + 4), splat(solve->substep_time));
    batch->has_force = mask_bits(is_nonzero(batch->pushed_velocity));
    batch->has_torque = mask_bits(is_nonzero(batch->pushed_momentum));
}

/* A body with an angular lock turns at a steady spin, as an even one does: the lock takes the
 * gyroscopic torque. hold_inertias() gives the constraints its real inertia. */
static void keep_from_tumbling(wide_mask locked, wide_vec3 *inverse_inertia) {
    wide even = inverse_inertia->x;
    *inverse_inertia = choose_vec3(locked, (wide_vec3){even, even, even}, *inverse_inertia);
}

static void load(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        body_batch *batch = (body_batch *)solve->body_batches + i;
        const void *bodies[LANES];
        float leverages[LANES];
        uint32_t indices[LANES];
        own_bodies(solve, i, indices);
        for (uint32_t lane = 0; lane < LANES; lane++) {
            bodies[lane] = solve_body(solve, indices[lane]);
            leverages[lane] = solve_island(solve, indices[lane])->leverage;
        }
        wide moving[ROW_FLOATS], turned[ROW_FLOATS], massive[ROW_FLOATS];
        gather(bodies, offsetof(body, velocity), moving);
        gather(bodies, offsetof(body, rotation), turned);
        gather(bodies, offsetof(body, inverse_inertia), massive);

        batch->motion = (wide_motion){ZERO3, {ZERO, ZERO, ZERO, splat(1)}, ZERO};
        memcpy(&batch->motion.leverage, leverages, sizeof leverages);
        batch->axes = wide_quat_multiply(quat_in(turned), quat_in(turned + 4));
        batch->inverse_inertia = vec3_in(massive);
        if (solve->group->has_locks)
            keep_from_tumbling(have_angular_locks(solve, indices), &batch->inverse_inertia);
        batch->inverse_mass = moving[3];
        batch->inner_radius = moving[7];
        batch->tumbles = mask_bits(is_uneven(batch->inverse_inertia));
        batch->linear_keep = 1.0f / (1.0f + solve->substep_time * massive[3]);
        batch->angular_keep = 1.0f / (1.0f + solve->substep_time * massive[4]);
        batch->has_force = batch->has_torque = false;
        if (solve->dynamics->pushes.count)
            load_pushes(solve, indices, batch);

        void *records[LANES];
        own_rows(solve->velocities, i, records);
        scatter(records, 0, moving);
        store_motion(solve->motions, i, batch->motion);
        store_inertia(solve, i, batch->axes);
    }
}

/* The spin that a substep of the pushes' torque adds, through the inertia as it lies now. */
static wide_vec3 pushed_spin(const solve *solve, uint32_t index) {
    const body_batch *batch = (body_batch *)solve->body_batches + index;
    wide_quat axes = wide_quat_multiply(batch->motion.turn, batch->axes);
    wide_symmetric3 inverse = wide_symmetric3_from_principal(axes, batch->inverse_inertia);
    wide_vec3 spin = wide_symmetric3_apply(inverse, batch->pushed_momentum);
    if (!solve->group->has_locks)
        return spin;
    uint32_t indices[LANES];
    void *records[LANES];
    wide c[ROW_FLOATS];
    own_bodies(solve, index, indices);
    own_rows(solve->inertias, index, records);
    gather((const void *const *)records, 0, c);
    wide_symmetric3 locked = {c[0], c[1], c[2], c[3], c[4], c[5]};
    return choose_vec3(have_angular_locks(solve, indices),
                       wide_symmetric3_apply(locked, batch->pushed_momentum), spin);
}

/* Adding a zero could change a sign, and then a lane's bits would depend on its neighbours. */
INLINE wide_vec3 add_unless_zero(wide_vec3 a, wide_vec3 change) {
    return choose_vec3(is_nonzero(change), wide_vec3_add(a, change), a);
}

/* A contact's directions hold for the whole step, so the sum of all the impulses that a body took
 * in one substep is just what a warm start would give it in the next. Where only contacts act, that
 * sum is added here, and a pass over the contacts is saved. */
static void accelerate(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    wide_vec3 fall =
        splat_vec3(vec3_scale(solve->dynamics->model->settings.gravity, solve->substep_time));
    bool repeats = solve->substep > 0 && !solve->group->style.has_extras;
    for (uint32_t i = first; i < end; i++) {
        body_batch *batch = (body_batch *)solve->body_batches + i;
        void *records[LANES];
        own_rows(solve->velocities, i, records);
        wide_twist now = load_twist(records);
        wide_twist free = {wide_vec3_add(now.velocity, fall), now.spin};
        if (batch->has_force)
            free.velocity = add_unless_zero(free.velocity, batch->pushed_velocity);
        if (batch->has_torque)
            free.spin = add_unless_zero(free.spin, pushed_spin(solve, i));
        free = (wide_twist){wide_vec3_scale(free.velocity, batch->linear_keep),
                            wide_vec3_scale(free.spin, batch->angular_keep)};
        wide_twist next = free;
        if (repeats) {
            next.velocity = wide_vec3_add(
                free.velocity, wide_vec3_sub(now.velocity, batch->unconstrained.velocity));
            next.spin =
                wide_vec3_add(free.spin, wide_vec3_sub(now.spin, batch->unconstrained.spin));
        }
        batch->unconstrained = free;
        scatter_twist_to(records, next);
    }
}

/* Where a substep takes the bodies. Changes the spin of those that tumble. */
INLINE wide_motion moved(const solve *solve, uint32_t index, wide_twist *twist) {
    const body_batch *batch = (body_batch *)solve->body_batches + index;
    wide time = splat(solve->substep_time);
    wide_motion motion = solve->was_displaced ? load_motion(solve, index) : batch->motion;
    wide_quat turn = turn_by(wide_vec3_scale(twist->spin, time));
    if (batch->tumbles) {
        wide_mask uneven = is_uneven(batch->inverse_inertia);
        wide_vec3 spin = twist->spin;
        wide_quat axes = wide_quat_normalize(wide_quat_multiply(motion.turn, batch->axes));
        turn = choose_quat(uneven, tumble(axes, batch->inverse_inertia, time, &spin), turn);
        twist->spin = choose_vec3(uneven, spin, twist->spin);
    }
    motion.shift = wide_vec3_add_scaled(motion.shift, twist->velocity, time);
    motion.turn = wide_quat_normalize(wide_quat_multiply(turn, motion.turn));
    return motion;
}

static void foresee(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        void *records[LANES];
        own_rows(solve->velocities, i, records);
        wide_twist twist = load_twist(records);
        store_motion(solve->foreseen, i, moved(solve, i, &twist));
    }
}

static void advance(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        body_batch *batch = (body_batch *)solve->body_batches + i;
        void *records[LANES];
        own_rows(solve->velocities, i, records);
        wide_twist before = load_twist(records), after = before;
        batch->motion = moved(solve, i, &after);
        store_motion(solve->motions, i, batch->motion);
        if (!batch->tumbles)
            continue;
        batch->unconstrained.spin =
            wide_vec3_add(batch->unconstrained.spin, wide_vec3_sub(after.spin, before.spin));
        scatter_twist_to(records, after);
    }
}

/* Moves the bodies by the displacements that depenetration has left in the velocities' place. */
static void displace(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        body_batch *batch = (body_batch *)solve->body_batches + i;
        void *records[LANES];
        own_rows(solve->velocities, i, records);
        wide_twist by = load_twist(records);
        batch->motion.shift = by.velocity;
        batch->motion.turn = wide_quat_normalize(turn_by(by.spin));
        store_motion(solve->motions, i, batch->motion);
    }
}

INLINE wide_mask is_slender(wide_vec3 inverse) {
    return above(wide_max(inverse.x, wide_max(inverse.y, inverse.z)),
                 SLENDER_RATIO * wide_min(inverse.x, wide_min(inverse.y, inverse.z)));
}

/* Turns the inertia of slender bodies with them; and where there are joints, that of any uneven
 * body, or a steady pull would pump it up as it tumbles. Any other's comes out as it was. */
static void turn_inertia(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        const body_batch *batch = (body_batch *)solve->body_batches + i;
        wide_vec3 inverse = batch->inverse_inertia;
        wide_mask turns = solve->group->style.tumbles ? is_uneven(inverse) : is_slender(inverse);
        if (!mask_bits(turns))
            continue;
        wide_quat axes =
            choose_quat(turns, wide_quat_multiply(batch->motion.turn, batch->axes), batch->axes);
        store_inertia(solve, i, axes);
    }
}

/* Notes each slender body's long axis, and how that has changed. */
static void swing(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        const body_batch *batch = (body_batch *)solve->body_batches + i;
        wide_vec3 inverse = batch->inverse_inertia;
        wide_mask slender = is_slender(inverse);
        wide columns[ROW_FLOATS] = {0};
        if (mask_bits(slender)) {
            wide most = wide_max(inverse.x, wide_max(inverse.y, inverse.z));
            wide_mat3 m = wide_quat_matrix(batch->axes);
            wide_vec3 axis = choose_vec3(above(most, inverse.x),
                                         choose_vec3(above(most, inverse.y), m.z, m.y), m.x);
            axis = choose_vec3(slender, axis, ZERO3);
            wide_vec3 change = wide_vec3_sub(wide_quat_rotate(batch->motion.turn, axis), axis);
            memcpy(columns, &axis, sizeof axis);
            memcpy(columns + 4, &change, sizeof change);
        }
        void *records[LANES];
        own_rows(solve->swings, i, records);
        scatter(records, 0, columns);
    }
}

const body_kernels FOR_WIDTH(body_kernels) = {
    sizeof(body_batch), load, displace, accelerate, foresee, advance, turn_inertia, swing};
