/* For tests that hold a world to a promise all through a run. */
#ifndef TESTS_PHYSICS_WATCH_H
#define TESTS_PHYSICS_WATCH_H

#include "test_mechanics.h"

/* Runs the block that follows after each sixtieth of a second. */
#define WATCH(world, seconds)                      \
    for (long frames_due = lround((seconds)*RATE); \
         frames_due > 0 && (test_run(world, 1.0 / RATE), true); frames_due--)

#define INTANGIBLE ", 'layer': 'noncolliding'"
/* Takes the sine and the cosine of half the angle. */
#define TURNED_ABOUT_Y ", 'rotation': [0, %.9g, 0, %.9g]"
#define TURNED_ABOUT_Z ", 'rotation': [0, 0, %.9g, %.9g]"
#define HALF_ANGLE(angle) sin((angle) / 2), cos((angle) / 2)

#endif
