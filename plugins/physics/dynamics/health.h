/* The physics notices its own failure. It reads only the bodies' state and the model's constraints,
 * so that it holds whatever the solver does. docs/safety.md gives the rules. */
#ifndef PHYSICS_DYNAMICS_HEALTH_H
#define PHYSICS_DYNAMICS_HEALTH_H

#include "dynamics/state.h"

/* health.c */

/* Once edited parts have their bodies, and before the changed joints are made again. */
void health_note_edits(dynamics *dynamics);
void health_begin_step(dynamics *dynamics);
/* Once the step has moved every body. Stops any that is not finite, and reports the gravest
 * failure. */
void health_check(dynamics *dynamics);

/* runaways.c */

/* The body whose speed nothing accounts for, or NONE. */
uint32_t find_runaway(dynamics *dynamics, top_speeds before, top_speeds after);

/* open_joints.c */

/* Takes the present gaps of the changed joints as no fault of the solver's. */
void gaps_accept_edits(dynamics *dynamics);
/* Looks at this step's share of the active joints. Returns one that has come open, or NONE. */
uint32_t find_open_joint(dynamics *dynamics);

#endif
