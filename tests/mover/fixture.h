/* A mover in a test world. */
#ifndef TESTS_MOVER_FIXTURE_H
#define TESTS_MOVER_FIXTURE_H

#include "solids.h"

#include <cairn/mover.h>

#define KINEMATIC ", 'motion': 'kinematic'"

/* Steps the world, and then moves the mover, whose pushes apply at once. */
void play_frame(test_world *world, cairn_mover *mover, cairn_mover_input input);
/* So many frames at a level velocity. Gives how many of them ended in the air. */
int walk(test_world *world, cairn_mover *mover, double x, double z, int frames);
/* A mover with the default settings that has come to rest below this place. */
cairn_mover land_at(test_world *world, double x, double y, double z);

/* Whether a part is further into the capsule than mover.h allows. */
bool is_inside(test_world *world, const cairn_mover *mover);

static inline dvec3 feet_of(const cairn_mover *mover) {
    return dvec3_load(mover->feet);
}

#endif
