/* Parts that have no business changing what a mechanism does. */
#ifndef TESTS_PHYSICS_MECHANISMS_IDLE_PARTS_H
#define TESTS_PHYSICS_MECHANISMS_IDLE_PARTS_H

#include "mechanism.h"

/* Adds one after the mechanism's own parts, and says what it is. */
const char *add_idle_part(uint64_t seed, mechanism *machine);

#endif
