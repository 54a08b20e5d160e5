/* The limits on the work of one step, which docs/safety.md states. */
#ifndef PHYSICS_DYNAMICS_LIMITS_H
#define PHYSICS_DYNAMICS_LIMITS_H

#include "dynamics/state.h"

/* A limit grows with the world, so that it stops only work that is out of all proportion. Each base
 * is a second or two of one core. Each allowance is several times what a dense heap needs. */
typedef struct limit {
    uint64_t base, per_moving_part;
} limit;

/* Pairs of bodies whose bounds overlap, whether or not they can collide, that one search meets. */
#define MOST_OVERLAPS ((limit){50 * 1000 * 1000, 256})
/* Those that can. Each takes memory, and fast bodies have many that never touch. */
#define MOST_BODY_PAIRS ((limit){2 * 1000 * 1000, 32})
/* Pairs of parts near enough to be collided. */
#define MOST_PART_PAIRS ((limit){500 * 1000, 16})
/* The same, counted by what their shapes cost. */
#define MOST_EFFORT ((limit){500 * 1000, 96})
/* Triangles of meshes and heightfields within reach of parts, counted likewise. */
#define MOST_TRIANGLES ((limit){6 * 1000 * 1000, 512})
/* Triangles of parts that a water's surface may cut. */
#define MOST_WET_TRIANGLES ((limit){10 * 1000 * 1000, 2048})

static inline uint64_t limit_for(const dynamics *dynamics, limit limit) {
    return limit.base + limit.per_moving_part * dynamics->model->moving_part_count;
}

#endif
