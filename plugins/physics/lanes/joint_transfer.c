/* Brings joints into lanes for a step, and takes the results back. */
#include "joints/joints.h"
#include "lanes/joint_batch.h"

/* m: no joint's stretch is judged against less. */
#define SHORTEST_SPAN 0.01f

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

void FOR_WIDTH(prepare_joints)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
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

void FOR_WIDTH(store_joints)(solve *solve, worker *worker, uint32_t first, uint32_t end) {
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
