/* Joints of one kind, a lane each. */
#ifndef PHYSICS_LANES_JOINT_BATCH_H
#define PHYSICS_LANES_JOINT_BATCH_H

#include "lanes/joint_rows.h"
#include "lanes/rows.h"

/* A pin's geometry, as the last relaxing pass left it: bodies do not move until the next. */
typedef struct pin_lanes {
    wide_vec3 anchor_a, anchor_b, gap;
    wide_symmetric3 mass;
} pin_lanes;

/* What any joint but a plain ball has. */
typedef struct row_lanes {
    /* The sum of the rows' impulses, along their directions in the last relaxing pass. */
    wide_vec3 linear, angular_a, angular_b;
    wide_vec3 twisted; /* angular impulse about b's anchor, over the substeps */
    wide impulses[JOINT_ROWS];
    wide_quat first_frame_a, first_frame_b; /* as the step began */
    wide_quat frame_a, frame_b;
    turn_counter turns;
    wide goal; /* where the last solving pass meant the first row to end its substep */
    wide springs_a, springs_b;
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

/* Rounded up, because an articulation puts rows that hold pointers right behind the batch. */
INLINE size_t joint_batch_size(uint32_t kind) {
    size_t size = sizeof(joint_batch) + (kind != JOINT_BALL) * sizeof(row_lanes);
    return (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
}

/* The impulse that would meet a row's rule, if it had no bounds and no other row answered it. */
INLINE wide wanted_impulse(wide old, wide speed, wide response, wide compliance, wide slowest,
                           wide fastest) {
    wide mass = reciprocal(response + compliance);
    wide free = old - (speed + compliance * old) * mass;
    return wide_max(free + mass * slowest, ZERO) + wide_min(free + mass * fastest, ZERO);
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

/* Leaves the pin's mass as it is. */
INLINE void place_anchors(const joint_batch *batch, const wide_motion *a, const wide_motion *b,
                          pin_lanes *pin) {
    pin->anchor_a = wide_quat_rotate(a->turn, batch->anchor_a);
    pin->anchor_b = wide_quat_rotate(b->turn, batch->anchor_b);
    wide_vec3 swing = wide_vec3_sub(wide_vec3_sub(pin->anchor_b, batch->anchor_b),
                                    wide_vec3_sub(pin->anchor_a, batch->anchor_a));
    pin->gap = wide_vec3_add(batch->gap, wide_vec3_add(wide_vec3_sub(b->shift, a->shift), swing));
}

/* Returns the islands' leverages. */
INLINE wide follow_bodies(const solve *solve, joint_batch *batch) {
    wide_motion a = gather_motion(solve, &batch->a), b = gather_motion(solve, &batch->b);
    place_anchors(batch, &a, &b, &batch->now);
    if (joint_traits_of(batch->kind).pinned) {
        meet_anchors(batch);
        batch->now.mass = pin_mass(batch);
    }
    if (joint_traits_of(batch->kind).has_frames) {
        batch->rows->frame_a = wide_quat_multiply(a.turn, batch->rows->first_frame_a);
        batch->rows->frame_b = wide_quat_multiply(b.turn, batch->rows->first_frame_b);
    }
    return wide_max(a.leverage, b.leverage);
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

/* Adds those sums to the loads of the slice. */
INLINE void tally_rows(joint_batch *batch) {
    row_lanes *rows = batch->rows;
    batch->carried = wide_vec3_add(batch->carried, rows->linear);
    rows->twisted = wide_vec3_add(
        rows->twisted,
        wide_vec3_sub(rows->angular_b, wide_vec3_cross(batch->now.anchor_b, rows->linear)));
}

/* Leaves the view with no rows. */
INLINE void view_joint(const solve *solve, joint_batch *batch, bool relaxing, joint_view *view) {
    view->anchor_a = batch->now.anchor_a;
    view->anchor_b = batch->now.anchor_b;
    view->gap = batch->now.gap;
    view->mass_a = &batch->mass_a;
    view->mass_b = &batch->mass_b;
    view->pass = joint_pass_of(solve, relaxing);
    view->count = 0;
    if (batch->kind == JOINT_BALL)
        return;
    if (joint_traits_of(batch->kind).has_frames) {
        view->frame_a = batch->rows->frame_a;
        view->frame_b = batch->rows->frame_b;
    }
    view->springs_a = batch->rows->springs_a;
    view->springs_b = batch->rows->springs_b;
    view->settings = &batch->rows->settings;
    view->impulses = batch->rows->impulses;
    view->turns = &batch->rows->turns;
}

static inline void measure(const solve *solve, joint_batch *batch, bool relaxing,
                           joint_view *view) {
    view_joint(solve, batch, relaxing, view);
    FOR_WIDTH(joint_measures)[batch->kind](view);
}

kernel FOR_WIDTH(prepare_joints), FOR_WIDTH(store_joints);

#endif
