/* How far open a joint is, for both of the lanes' methods. */
#ifndef PHYSICS_LANES_JOINT_ERRORS_H
#define PHYSICS_LANES_JOINT_ERRORS_H

#include "lanes/joint_batch.h"

/* m: no joint's error is judged against a shorter span. */
#define SHORTEST_SPAN 0.01f

/* By how much locks and limits are missed. */
typedef struct faults {
    wide distance, angle;
} faults;

INLINE wide_mask is_linear(const joint_row *row) {
    return above(wide_vec3_dot(row->linear, row->linear), ZERO);
}

INLINE faults faults_of(const joint_view *view) {
    faults found = {ZERO, ZERO};
    FOR_EACH_OF (row, view->rows, view->count) {
        wide excess = wide_abs(row->position - wide_clamp(row->position, row->low, row->high));
        found.distance = wide_max(found.distance, choose(is_linear(row), excess, ZERO));
        found.angle = wide_max(found.angle, choose(is_linear(row), ZERO, excess));
    }
    return found;
}

INLINE wide span_of(const joint_batch *batch) {
    wide span = wide_vec3_length(batch->now.anchor_a) + wide_vec3_length(batch->now.anchor_b);
    if (joint_traits_of(batch->kind).is_line)
        span = span + batch->rows->settings.high;
    wide thinner = wide_min(batch->mass_a.inner_radius, batch->mass_b.inner_radius);
    return wide_max(span, wide_max(thinner + thinner, splat(SHORTEST_SPAN)));
}

/* A share of the joint's span, or radians. */
INLINE wide opening_of(const joint_batch *batch, faults faults) {
    if (joint_traits_of(batch->kind).pinned)
        faults.distance = wide_max(faults.distance, wide_vec3_length(batch->now.gap));
    return wide_max(faults.distance / span_of(batch), faults.angle);
}

/* As a slice ends: the opening as a multiple of the tolerance, by the weight that the joint bore.
 */
INLINE wide weigh_opening(const solve *solve, const joint_batch *batch, wide opening,
                          wide leverage) {
    wide load = wide_vec3_length(batch->carried) * (1 / solve->slice.duration);
    return opening * wide_max(load * leverage, splat(1)) * (1 / JOINT_TOLERANCE);
}

#endif
