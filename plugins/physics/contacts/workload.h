/* What colliding a pair costs, judged beforehand. */
#ifndef PHYSICS_CONTACTS_WORKLOAD_H
#define PHYSICS_CONTACTS_WORKLOAD_H

#include "dynamics/state.h"

/* One part's share. A pair's effort is the sum of its parts', less one. */
workload shape_workload(const shape *shape);
/* The most that the pair can cost, however its bodies lie. It holds for as long as they exist. */
workload pair_workload_bound(const dynamics *dynamics, const pair *pair);
/* For a pair on terrain: a closer bound on its triangles, while b stays within its bounds. */
uint64_t pair_triangle_bound(const dynamics *dynamics, const pair *pair);
/* What it will cost in the coming step. Counting may stop anywhere past `most`. */
workload pair_workload(dynamics *dynamics, const pair *pair, workload most);

static inline void workload_add(workload *sum, workload more) {
    sum->part_pairs += more.part_pairs;
    sum->effort += more.effort;
    sum->triangles += more.triangles;
}

static inline void workload_remove(workload *sum, workload less) {
    sum->part_pairs -= less.part_pairs;
    sum->effort -= less.effort;
    sum->triangles -= less.triangles;
}

static inline bool workload_is_within(workload load, workload most) {
    return load.part_pairs <= most.part_pairs && load.effort <= most.effort &&
           load.triangles <= most.triangles;
}

#endif
