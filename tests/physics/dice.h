/* Seeded random numbers. */
#ifndef TESTS_PHYSICS_DICE_H
#define TESTS_PHYSICS_DICE_H

#include "test_mechanics.h"

/* Any state is a seed. */
typedef struct dice {
    uint64_t state;
} dice;

int roll_below(dice *dice, int count);
double roll_between(dice *dice, double low, double high);
/* Within a cube that reaches this far each way. */
dvec3 roll_vector(dice *dice, double reach);

static inline bool roll_one_in(dice *dice, int count) {
    return roll_below(dice, count) == 0;
}

#endif
