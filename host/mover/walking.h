/* Collide and slide, as a walker does it: level motion and vertical motion are taken apart, so that
 * gravity moves nobody down a gentle slope, and walking moves nobody up a steep one. */
#ifndef HOST_MOVER_WALKING_H
#define HOST_MOVER_WALKING_H

#include "mover/capsule.h"

/* What the capsule stands on. */
typedef struct support {
    cairn_id part;
    dvec3 point;  /* where the capsule touches it */
    dvec3 normal; /* of the surface that is stood on, even where the capsule touches its edge */
    double tread; /* m: that surface's y */
} support;

/* Moves by a level `motion` along walls, and up slopes with no loss of level speed. `ground` is
 * NULL in the air. With it, the capsule also climbs steps, and `ground` follows. */
void walk_level(capsule *self, dvec3 motion, support *ground);
/* Goes down by `distance`, sliding off what is steep. True if it ends on `ground`. */
bool walk_down(capsule *self, double distance, support *ground);
/* Goes up by `distance`, sliding past what is steep. False if a ceiling stops it. */
bool walk_up(capsule *self, double distance);
/* After a level move of `stride` m, follows the ground down a slope or a step. If there is none so
 * near, returns false and leaves the capsule where it was. */
bool walk_keep_to_ground(capsule *self, double stride, support *ground);

#endif
