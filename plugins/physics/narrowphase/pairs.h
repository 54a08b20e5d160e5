/* The routines that collide.c chooses between. Each fills in `result`. */
#ifndef PHYSICS_NARROWPHASE_PAIRS_H
#define PHYSICS_NARROWPHASE_PAIRS_H

#include "narrowphase/convex.h"

/* One core is a point and the other is not a polyhedron. */
void collide_point_core(const convex_pair *pair, collision *result);
void collide_segments(const convex_pair *pair, collision *result);
void collide_boxes(const convex_pair *pair, collide_cache *cache, collision *result);
/* Any two cores. */
void collide_cores(const convex_pair *pair, collide_cache *cache, collision *result);

void collide_terrain(const placed_shape *a, const placed_shape *b, collide_reach reach,
                     collide_cache *cache, collision *result);

#endif
