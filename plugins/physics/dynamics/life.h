/* The stages of a world's dynamics: open, built, and live. */
#ifndef PHYSICS_DYNAMICS_LIFE_H
#define PHYSICS_DYNAMICS_LIFE_H

#include "dynamics/state.h"

/* Works out what follows from gravity and the rate. */
void dynamics_read_settings(dynamics *dynamics);
/* Makes the state that a first step starts from, unless there is one. */
void dynamics_go_live(dynamics *dynamics);
/* Undoes that, if the first step is not taken after all. */
void dynamics_stand_down(dynamics *dynamics);
/* After the whole world has passed through lists that a step needs little of. */
void dynamics_release_scratch(dynamics *dynamics);

/* growth.c */

/* Before a step: removes any trace of when the bodies that commands have tied were assembled. */
void growth_finish(dynamics *dynamics);
/* Only puts the lists in order, so that a save does not show when the bodies were assembled. */
void growth_sort(dynamics *dynamics);

/* tuning.c */

enum { TUNABLE_COUNT = sizeof(tuning) / sizeof(float) };

tuning standard_tuning(void);
cairn_tunable tunable_at(const tuning *tuning, uint32_t index);
/* False for a value out of range. */
bool tunable_set(tuning *tuning, uint32_t index, double value);

/* blows.c: before a step, gives the bodies that have new velocities the bounds that those need. */
void blows_follow_up(dynamics *dynamics);

#endif
