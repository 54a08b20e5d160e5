/* What a batch of joints has besides, when they belong to articulations. */
#ifndef PHYSICS_LANES_ARTICULATION_BATCH_H
#define PHYSICS_LANES_ARTICULATION_BATCH_H

#include "lanes/joint_batch.h"

/* A joint_row, with its two ends named by their places in the tree. Its speed is
 * linear . (parent's velocity - child's) + on_parent . parent's spin + on_child . child's spin. */
typedef struct tree_row {
    wide_vec3 linear, on_parent, on_child;
    wide slowest, fastest, compliance, least, most, response;
    wide blur; /* a compliance that covers rounding */
    wide *impulse;
    bool only_turns; /* `linear` is zero */

    /* What elimination leaves for substitution. */
    bool is_solved_for;           /* in some lane */
    bool is_prescribed;           /* the same */
    wide prescribed;              /* the change of an impulse that is not solved for */
    wide_twist gain;              /* of the parent, for a unit impulse with the earlier rows held */
    wide miss, inverse_pivot;     /* the second is zero where it is not solved for */
    wide factors[JOINT_ROWS - 1]; /* its row of L in L D Lᵀ */
} tree_row;

typedef struct tree_lanes {
    lane_bodies parents, children;
    wide toward_parent; /* 1 where that is the joint's b, and -1 where it is its a */
    /* The worst so far in the slice. An opening is a share of the span, or radians. */
    wide first_opening, opening, pull_square;
    uint32_t row_count;
    bool is_swept; /* in the present sweep */
    tree_row rows[];
} tree_lanes;

INLINE tree_lanes *tree_of(joint_batch *batch) {
    return (tree_lanes *)((char *)batch + joint_batch_size(batch->kind));
}

INLINE wide tree_row_speed(const tree_row *row, const wide_twist *parent, const wide_twist *child) {
    wide turning =
        wide_vec3_dot(row->on_parent, parent->spin) + wide_vec3_dot(row->on_child, child->spin);
    return row->only_turns
               ? turning
               : turning +
                     wide_vec3_dot(row->linear, wide_vec3_sub(parent->velocity, child->velocity));
}

/* The impulse, without its bounds, that would meet the row's rule if its two bodies were free. */
INLINE wide tree_row_wish(const tree_row *row, wide speed) {
    return wanted_impulse(*row->impulse, speed, row->response, row->compliance, row->slowest,
                          row->fastest);
}

kernel FOR_WIDTH(eliminate_joints), FOR_WIDTH(substitute_joints);

#endif
