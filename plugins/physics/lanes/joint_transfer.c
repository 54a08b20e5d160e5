/* Brings joints into lanes for a step, and takes the results back. */
#include "joints/joints.h"
#include "lanes/joint_batch.h"

/* What is worked out in doubles, a lane at a time. */
typedef struct start_row {
    ROW vec3 offset; /* from a's centre to b's */
    float angle, wrapped_angle;
    float springs_a, springs_b;
    float unused;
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

static void prepare(const solve *solve, joint_batch *batch, const solver_constraint *constraints,
                    uint32_t count) {
    const void *joints[LANES], *bodies_a[LANES], *bodies_b[LANES], *starts[LANES];
    start_row rows[LANES];
    batch->kind = constraints->kind;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const solver_constraint *constraint = &constraints[lane < count ? lane : 0];
        const joint *joint = joints[lane] = constraint->item;
        const body *a = bodies_a[lane] =
            constraint->a ? solve_body(solve, constraint->a) : &unturned;
        const body *b = bodies_b[lane] =
            constraint->b ? solve_body(solve, constraint->b) : &unturned;
        rows[lane] =
            (start_row){.offset = dvec3_between(constraint->a ? a->position : joint->ground,
                                                constraint->b ? b->position : joint->ground)};
        if (joint_traits_of(batch->kind).counts_turns) {
            rows[lane].angle = (float)constraint_at(solve->dynamics, constraint->slot)->coordinate;
            rows[lane].wrapped_angle =
                (float)within_a_turn(constraint_at(solve->dynamics, constraint->slot)->coordinate);
        }
        if (joint_traits_of(batch->kind).is_sprung) {
            rows[lane].springs_a = solve_springs(solve, constraint->a);
            rows[lane].springs_b = solve_springs(solve, constraint->b);
        }
        starts[lane] = &rows[lane];
    }
    lanes_of_constraints(constraints, count, &batch->a, &batch->b);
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
    batch->rows->twisted = ZERO3;
    batch->rows->first_frame_a = frame_a;
    batch->rows->first_frame_b = frame_b;
    batch->rows->turns = (turn_counter){start[3], ZERO, start[4]};
    batch->rows->springs_a = start[5];
    batch->rows->springs_b = start[6];
    memcpy(batch->rows->impulses, impulses, sizeof impulses);
    prepare_rows(solve, batch, joints);
}

PREFETCHER prefetch_joints(constraint_batch coming) {
    for (uint32_t lane = 0; lane < coming.count; lane++) {
        const joint *each = coming.constraints[lane].item;
        __builtin_prefetch(&each->a);
        __builtin_prefetch(&each->forces);
    }
}

void FOR_WIDTH(prepare_joints)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        constraint_batch batch = solve_batch(solve, JOINTS, i);
        if (i + 1 < end)
            prefetch_joints(solve_batch(solve, JOINTS, i + 1));
        prepare(solve, batch.lanes, batch.constraints, batch.count);
    }
}

/* The row that follows a joint's forces: its loads, and its flags, which stay as they are. */
INLINE void store_loads(const solve *solve, const joint_batch *batch, void *const joints[LANES]) {
    wide_vec3 force = batch->carried,
              torque = batch->kind == JOINT_BALL ? ZERO3 : batch->rows->twisted;
    const wide impulses[] = {force.x, force.y, force.z, torque.x, torque.y, torque.z};
    wide columns[ROW_FLOATS];
    gather((const void *const *)joints, offsetof(joint, force), columns);
    UNROLL for (int i = 0; i < 6; i++) columns[i] =
        canonical((solve->adds_to_loads ? columns[i] : ZERO) +
                  impulses[i] * (1 / solve->dynamics->step_time));
    scatter(joints, offsetof(joint, force), columns);
}

void FOR_WIDTH(store_joints)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    joint nowhere = {0};
    for (uint32_t i = first; i < end; i++) {
        constraint_batch span = solve_batch(solve, JOINTS, i);
        const joint_batch *batch = span.lanes;
        const solver_constraint *constraints = span.constraints;
        if (i + 1 < end)
            prefetch_joints(solve_batch(solve, JOINTS, i + 1));
        void *joints[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            joints[lane] = lane < span.count && constraint_is_kept(solve, &constraints[lane])
                               ? constraints[lane].item
                               : &nowhere;
        wide forces[JOINT_ROWS] = {0}, travel = ZERO;
        if (batch->kind != JOINT_BALL) {
            memcpy(forces, batch->rows->impulses, sizeof forces);
            travel = batch->rows->turns.travel;
        }
        if (joint_traits_of(batch->kind).pinned)
            memcpy(forces + FIRST_PIN_ROW, &batch->pin_impulse, sizeof batch->pin_impulse);
        UNROLL for (int row = 0; row < JOINT_ROWS; row++) forces[row] =
            canonical(forces[row] * solve->substep_rate);
        scatter(joints, offsetof(joint, forces), forces);
        store_loads(solve, batch, joints);

        float travels[LANES];
        travel = canonical(travel);
        memcpy(travels, &travel, sizeof travels);
        for (uint32_t lane = 0; joint_traits_of(batch->kind).counts_turns && lane < span.count;
             lane++)
            if (joints[lane] != &nowhere)
                constraint_at(solve->dynamics, constraints[lane].slot)->coordinate += travels[lane];
    }
}
