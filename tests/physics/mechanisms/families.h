/* The layout of each family of mechanism: its parts' shapes and places, and its joints. */
#ifndef TESTS_PHYSICS_MECHANISMS_FAMILIES_H
#define TESTS_PHYSICS_MECHANISMS_FAMILIES_H

#include "../dice.h"
#include "mechanism.h"

typedef struct builder {
    dice dice;
    mechanism *machine;
    bool is_lossless; /* it gets no stops, ropes, brakes or dampers */
} builder;

/* Lays out the mechanism's family about the origin, with y up, at a size of 1. Part 0 is the root,
 * and the joints to the world are there if it is hung. A wheel's spin is 1 about its axle. Masses,
 * stiffnesses and brakes' forces are left for the caller. */
void lay_out_family(builder *build);

/* Evenly spread over the logarithm. */
double roll_scale(dice *dice, double low, double high);
dvec3 roll_direction(dice *dice);
dquat turn_about(dvec3 axis, double angle);

#endif
