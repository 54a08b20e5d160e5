/* Solves joints iteratively. Rows are measured afresh in every pass: that is quicker than keeping
 * them, and follows a fast-turning body. */
#include "joints/joints.h"
#include "lanes/joint_rows.h"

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

/* m: no joint's stretch is judged against less. */
#define SHORTEST_SPAN 0.01f

/* A pin's geometry, as the last relaxing pass left it: bodies do not move until the next. */
typedef struct pin_lanes {
    wide_vec3 anchor_a, anchor_b, gap;
    wide_symmetric3 mass;
} pin_lanes;

/* What any joint but a plain ball has. */
typedef struct row_lanes {
    /* The sum of the rows' impulses, along their directions in the last relaxing pass. */
    wide_vec3 linear, angular_a, angular_b;
    wide impulses[JOINT_ROWS];
    wide_quat first_frame_a, first_frame_b; /* as the step began */
    wide_quat frame_a, frame_b;
    turn_counter turns;
    wide_settings settings;
} row_lanes;

typedef struct joint_batch {
    lane_bodies a, b;
    joint_kind kind;
    wide_mass mass_a, mass_b;
    wide_vec3 pin_impulse;
    pin_lanes now;
    wide_vec3 carried;                 /* linear impulse, over the substeps */
    wide_vec3 anchor_a, anchor_b, gap; /* as the step began */
    row_lanes rows[];                  /* one or none */
} joint_batch;

static size_t batch_size(uint32_t kind) {
    return sizeof(joint_batch) + (kind != JOINT_BALL) * sizeof(row_lanes);
}

/* The inverse mass that a point of a body shows, from its turning alone. */
INLINE wide_symmetric3 lever_response(const wide_mass *mass, wide_vec3 r) {
    const wide_symmetric3 *m = &mass->inverse_inertia;
    wide_vec3 x = {m->xy * r.z - m->xz * r.y, m->yy * r.z - m->yz * r.y, m->yz * r.z - m->zz * r.y};
    wide_vec3 y = {m->xz * r.x - m->xx * r.z, m->yz * r.x - m->xy * r.z, m->zz * r.x - m->xz * r.z};
    wide_vec3 z = {m->xx * r.y - m->xy * r.x, m->xy * r.y - m->yy * r.x, m->xz * r.y - m->yz * r.x};
    return (wide_symmetric3){x.y * r.z - x.z * r.y, y.z * r.x - y.x * r.z, z.x * r.y - z.y * r.x,
                             y.y * r.z - y.z * r.y, z.y * r.z - z.z * r.y, z.z * r.x - z.x * r.z};
}

INLINE wide_symmetric3 pin_mass(const joint_batch *batch) {
    wide_symmetric3 k = wide_symmetric3_add(lever_response(&batch->mass_a, batch->now.anchor_a),
                                            lever_response(&batch->mass_b, batch->now.anchor_b));
    /* Scaled to order one, so that the determinant stays within a float for any mass. */
    wide scale = reciprocal(batch->mass_a.inverse_mass + batch->mass_b.inverse_mass);
    k = wide_symmetric3_scale(k, scale);
    wide xx = k.xx + 1.0f, yy = k.yy + 1.0f, zz = k.zz + 1.0f;
    wide_symmetric3 cofactors = {yy * zz - k.yz * k.yz,   xx * zz - k.xz * k.xz,
                                 xx * yy - k.xy * k.xy,   k.xz * k.yz - k.xy * zz,
                                 k.xy * k.yz - k.xz * yy, k.xy * k.xz - xx * k.yz};
    wide determinant = xx * cofactors.xx + k.xy * cofactors.xy + k.xz * cofactors.xz;
    return wide_symmetric3_scale(cofactors, scale / wide_max(determinant, splat(1)));
}

/* A loaded pin is a little open. Its impulse acts on both bodies at one point, the heavier one's
 * anchor, or else the gap would be a lever that brakes whatever whirls on it. */
INLINE void meet_anchors(joint_batch *batch) {
    pin_lanes *now = &batch->now;
    wide share = batch->mass_a.inverse_mass *
                 reciprocal(batch->mass_a.inverse_mass + batch->mass_b.inverse_mass);
    now->anchor_a = wide_vec3_add_scaled(now->anchor_a, now->gap, share);
    now->anchor_b = wide_vec3_sub_scaled(now->anchor_b, now->gap, 1.0f - share);
}

INLINE void follow_bodies(const solve *solve, joint_batch *batch) {
    wide_motion a = gather_motion(solve, &batch->a), b = gather_motion(solve, &batch->b);
    pin_lanes *now = &batch->now;
    now->anchor_a = wide_quat_rotate(a.turn, batch->anchor_a);
    now->anchor_b = wide_quat_rotate(b.turn, batch->anchor_b);
    wide_vec3 swing = wide_vec3_sub(wide_vec3_sub(now->anchor_b, batch->anchor_b),
                                    wide_vec3_sub(now->anchor_a, batch->anchor_a));
    now->gap = wide_vec3_add(batch->gap, wide_vec3_add(wide_vec3_sub(b.shift, a.shift), swing));
    if (joint_is_pinned(batch->kind)) {
        meet_anchors(batch);
        now->mass = pin_mass(batch);
    }
    if (joint_has_frames(batch->kind)) {
        batch->rows->frame_a = wide_quat_multiply(a.turn, batch->rows->first_frame_a);
        batch->rows->frame_b = wide_quat_multiply(b.turn, batch->rows->first_frame_b);
    }
}

INLINE void solve_row(const joint_batch *batch, const joint_row *row, wide *held, wide_twist *a,
                      wide_twist *b) {
    wide speed = wide_vec3_dot(row->linear, wide_vec3_sub(b->velocity, a->velocity)) +
                 (wide_vec3_dot(row->angular_b, b->spin) - wide_vec3_dot(row->angular_a, a->spin));
    wide old = *held, mass = reciprocal(row->response + row->give);
    wide free = old - (speed + row->give * old) * mass;
    wide impulse =
        wide_max(free + mass * row->slowest, ZERO) + wide_min(free + mass * row->fastest, ZERO);
    *held = wide_clamp(impulse, row->least, row->most);
    wide change = *held - old;
    wide_vec3 linear = wide_vec3_scale(row->linear, change);
    push_back(a, &batch->mass_a, linear, wide_vec3_scale(row->angular_a, change));
    push_forward(b, &batch->mass_b, linear, wide_vec3_scale(row->angular_b, change));
}

/* Lets the next warm start do without measuring. */
INLINE void sum_rows(row_lanes *rows, const joint_view *view) {
    wide_vec3 linear = ZERO3, angular_a = ZERO3, angular_b = ZERO3;
    for (uint32_t i = 0; i < view->count; i++) {
        linear = wide_vec3_add_scaled(linear, view->rows[i].linear, rows->impulses[i]);
        angular_a = wide_vec3_add_scaled(angular_a, view->rows[i].angular_a, rows->impulses[i]);
        angular_b = wide_vec3_add_scaled(angular_b, view->rows[i].angular_b, rows->impulses[i]);
    }
    rows->linear = linear;
    rows->angular_a = angular_a;
    rows->angular_b = angular_b;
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
        else
            batch->carried = wide_vec3_add(batch->carried, impulse);
        change = wide_vec3_sub(impulse, old);
        batch->pin_impulse = impulse;
    }
    push_back(a, &batch->mass_a, change, wide_vec3_cross(pin->anchor_a, change));
    push_forward(b, &batch->mass_b, change, wide_vec3_cross(pin->anchor_b, change));
}

static void measure(const solve *solve, joint_batch *batch, bool relaxing, joint_view *view) {
    view->anchor_a = batch->now.anchor_a;
    view->anchor_b = batch->now.anchor_b;
    view->gap = batch->now.gap;
    if (joint_has_frames(batch->kind)) {
        view->frame_a = batch->rows->frame_a;
        view->frame_b = batch->rows->frame_b;
    }
    view->mass_a = &batch->mass_a;
    view->mass_b = &batch->mass_b;
    view->settings = &batch->rows->settings;
    view->impulses = batch->rows->impulses;
    view->turns = &batch->rows->turns;
    view->pass = joint_pass_of(solve, solve->joint, relaxing, true);
    view->count = 0;
    FOR_WIDTH(joint_measures)[batch->kind](view);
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
    for (uint32_t i = 0; i < view.count; i++)
        solve_row(batch, &view.rows[i], &rows->impulses[i], a, b);
    if (type == RELAX) {
        sum_rows(rows, &view);
        batch->carried = wide_vec3_add(batch->carried, rows->linear);
    }
}

/* `has_rows` is a constant, so a plain ball's velocities stay in registers. */
INLINE void solve_lanes(const solve *solve, joint_batch *batch, bool has_rows, link_pass type) {
    wide_twist a = gather_twist(solve, &batch->a), b = gather_twist(solve, &batch->b);
    if (has_rows)
        solve_rows(solve, batch, &a, &b, type);
    if (!has_rows || joint_is_pinned(batch->kind))
        solve_pin(solve, batch, &a, &b, type);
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

/* What is worked out in doubles, a lane at a time. */
typedef struct start_row {
    ROW vec3 offset; /* from a's centre to b's */
    float angle, wrapped_angle;
    float unused[3];
} start_row;

static const body unturned = {.rotation = {0, 0, 0, 1}};

INLINE void place_end(const void *const joints[LANES], size_t end, const void *const bodies[LANES],
                      wide_vec3 *anchor, wide_quat *frame) {
    wide local[ROW_FLOATS], turned[ROW_FLOATS];
    gather(joints, end, local);
    gather(bodies, offsetof(body, rotation), turned);
    *anchor = wide_quat_rotate(quat_in(turned), vec3_in(local));
    *frame = wide_quat_multiply(quat_in(turned), quat_in(local + 4));
}

static void prepare_rows(const solve *solve, joint_batch *batch, const void *const joints[LANES]) {
    wide columns[2 * ROW_FLOATS];
    gather(joints, offsetof(joint, settings), columns);
    gather(joints, offsetof(joint, settings) + sizeof(velocity_row), columns + ROW_FLOATS);
    memcpy(&batch->rows->settings, columns, sizeof batch->rows->settings);
    follow_bodies(solve, batch);
    joint_view view;
    measure(solve, batch, false, &view);
    sum_rows(batch->rows, &view);
}

static void prepare(const solve *solve, joint_batch *batch, const solver_link *links,
                    uint32_t count) {
    const void *joints[LANES], *bodies_a[LANES], *bodies_b[LANES], *starts[LANES];
    start_row rows[LANES];
    batch->kind = links->kind;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const solver_link *link = &links[lane < count ? lane : 0];
        const joint *joint = joints[lane] = link->item;
        const body *a = bodies_a[lane] = link->a ? solve_body(solve, link->a) : &unturned;
        const body *b = bodies_b[lane] = link->b ? solve_body(solve, link->b) : &unturned;
        rows[lane] = (start_row){.offset = dvec3_between(link->a ? a->position : joint->ground,
                                                         link->b ? b->position : joint->ground)};
        if (joint_counts_turns(batch->kind)) {
            rows[lane].angle = (float)constraint_at(solve->dynamics, link->slot)->coordinate;
            rows[lane].wrapped_angle =
                within_a_turn(constraint_at(solve->dynamics, link->slot)->coordinate);
        }
        starts[lane] = &rows[lane];
    }
    lanes_of_links(links, count, &batch->a, &batch->b);
    batch->mass_a = gather_mass(solve, &batch->a);
    batch->mass_b = gather_mass(solve, &batch->b);
    wide_quat frame_a, frame_b;
    place_end(joints, offsetof(joint, a), bodies_a, &batch->anchor_a, &frame_a);
    place_end(joints, offsetof(joint, b), bodies_b, &batch->anchor_b, &frame_b);

    wide start[ROW_FLOATS], impulses[JOINT_ROWS];
    gather(starts, 0, start);
    gather(joints, offsetof(joint, forces), impulses);
    UNROLL for (int i = 0; i < JOINT_ROWS; i++) impulses[i] = impulses[i] * solve->substep_time;
    batch->gap = wide_vec3_add(vec3_in(start), wide_vec3_sub(batch->anchor_b, batch->anchor_a));
    batch->pin_impulse = vec3_in(impulses + FIRST_PIN_ROW);
    batch->carried = ZERO3;
    if (batch->kind == JOINT_BALL) {
        follow_bodies(solve, batch);
        return;
    }
    batch->rows->first_frame_a = frame_a;
    batch->rows->first_frame_b = frame_b;
    batch->rows->turns = (turn_counter){start[3], ZERO, start[4]};
    memcpy(batch->rows->impulses, impulses, sizeof impulses);
    prepare_rows(solve, batch, joints);
}

PREFETCHER prefetch_joints(link_batch coming) {
    for (uint32_t lane = 0; lane < coming.count; lane++) {
        const joint *each = coming.links[lane].item;
        __builtin_prefetch(&each->a);
        __builtin_prefetch(&each->forces);
    }
}

static void prepare_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        link_batch batch = solve_batch(solve, JOINT_LINKS, i);
        if (i + 1 < end)
            prefetch_joints(solve_batch(solve, JOINT_LINKS, i + 1));
        prepare(solve, batch.lanes, batch.links, batch.count);
    }
}

/* How far its load would stretch it at the base substeps, over its span. */
INLINE wide stretch_share(const solve *solve, const joint_batch *batch) {
    if (batch->kind == JOINT_MAGNET)
        return ZERO;
    const pin_lanes *now = &batch->now;
    wide_vec3 force = wide_vec3_scale(batch->carried, splat(1 / solve->dynamics->step_time));
    wide_twist a = {ZERO3, ZERO3}, b = a;
    push_forward(&a, &batch->mass_a, force, wide_vec3_cross(now->anchor_a, force));
    push_forward(&b, &batch->mass_b, force, wide_vec3_cross(now->anchor_b, force));
    wide load = wide_vec3_length(
        wide_vec3_add(wide_twist_at(a, now->anchor_a), wide_twist_at(b, now->anchor_b)));
    wide stretch = load * solve->stretch_per_load;
    if (joint_is_soft(batch->kind)) { /* only what goes beyond Hooke's law */
        wide hooke = wide_vec3_length(force) / (batch->rows->settings.stiffness + TINY);
        stretch = choose(above(stretch, hooke), stretch, ZERO);
    }
    wide span = joint_is_line(batch->kind)
                    ? batch->rows->settings.high
                    : wide_vec3_length(now->anchor_a) + wide_vec3_length(now->anchor_b);
    wide thinner = wide_min(batch->mass_a.inner_radius, batch->mass_b.inner_radius);
    return stretch / wide_max(span, wide_max(thinner + thinner, splat(SHORTEST_SPAN)));
}

static void store_joints(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        link_batch span = solve_batch(solve, JOINT_LINKS, i);
        const joint_batch *batch = span.lanes;
        const solver_link *links = span.links;
        if (i + 1 < end)
            prefetch_joints(solve_batch(solve, JOINT_LINKS, i + 1));
        joint nowhere;
        void *joints[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            joints[lane] = lane < span.count ? links[lane].item : &nowhere;
        wide forces[JOINT_ROWS] = {0}, travel = ZERO;
        if (batch->kind != JOINT_BALL) {
            memcpy(forces, batch->rows->impulses, sizeof forces);
            travel = batch->rows->turns.travel;
        }
        if (joint_is_pinned(batch->kind))
            memcpy(forces + FIRST_PIN_ROW, &batch->pin_impulse, sizeof batch->pin_impulse);
        UNROLL for (int row = 0; row < JOINT_ROWS; row++) forces[row] =
            canonical(forces[row] * solve->substep_rate);
        scatter(joints, offsetof(joint, forces), forces);

        float outcomes[3][LANES];
        wide carried = wide_vec3_length(batch->carried) / solve->dynamics->step_time;
        memcpy(outcomes,
               (wide[3]){canonical(carried), canonical(travel), stretch_share(solve, batch)},
               sizeof outcomes);
        for (uint32_t lane = 0; lane < span.count; lane++) {
            joint_record(solve->dynamics, worker, links[lane].slot, outcomes[0][lane],
                         outcomes[1][lane]);
            if (outcomes[2][lane] > WORST_STRETCH)
                substeps_weigh_joint(solve, &links[lane], outcomes[2][lane]);
        }
    }
}

const link_kernels FOR_WIDTH(joint_kernels) = {.kind_count = JOINT_KIND_COUNT,
                                               .batch_size = batch_size,
                                               .passes = {[PREPARE] = prepare_joints,
                                                          [WARM] = warm_joints,
                                                          [SOLVE] = solve_joints,
                                                          [SWING] = swing_joints,
                                                          [RELAX] = relax_joints,
                                                          [STORE] = store_joints}};
