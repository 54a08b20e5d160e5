/* Commands of every kind, about objects of every kind, that depend on nothing but a seed.
 *
 * They draw names from a fixed stock without looking at a world, so some will be refused. */
#ifndef TESTS_PHYSICS_RANDOM_WORLDS_H
#define TESTS_PHYSICS_RANDOM_WORLDS_H

#include "dice.h"

enum { RANDOM_PARTS = 48, RANDOM_CONSTRAINTS = 36, RANDOM_FORCES = 10 };

/* A yard of every kind of ground, with the stock's parts, constraints and forces in it. */
test_world *random_world(dice *dice, test_options options);
/* Replaces what `command` holds. */
void random_command(dice *dice, byte_buffer *command);
/* The functions that these worlds name. A world that is reopened needs them again. */
void random_world_register(test_world *world);

#endif
