#include "dice.h"

/* The top half of Knuth's linear congruential generator. */
static uint32_t roll(dice *dice) {
    dice->state = dice->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(dice->state >> 32);
}

int roll_below(dice *dice, int count) {
    return (int)((uint64_t)roll(dice) * (uint64_t)count >> 32);
}

double roll_between(dice *dice, double low, double high) {
    return low + (high - low) * roll(dice) / UINT32_MAX;
}

dvec3 roll_vector(dice *dice, double reach) {
    double x = roll_between(dice, -reach, reach), y = roll_between(dice, -reach, reach);
    return (dvec3){x, y, roll_between(dice, -reach, reach)};
}
