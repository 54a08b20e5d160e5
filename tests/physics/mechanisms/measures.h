/* What mechanics says of one frame, worked out here from the parts' motion. Only the coordinates of
 * gears' joints and of a ball's twist are taken on the plugin's word. */
#ifndef TESTS_PHYSICS_MECHANISMS_MEASURES_H
#define TESTS_PHYSICS_MECHANISMS_MEASURES_H

#include "film.h"

typedef struct totals {
    double kinetic, elastic, gravitational; /* J */
    double mass;
    double inertia;                   /* kg·m² about the centre of mass: the mean over all axes */
    dvec3 momentum, angular_momentum; /* the second about the centre of mass */
} totals;

totals measure_totals(const mechanism *machine, const frame *now);

/* How far a joint is from what it allows, stops and servos included. */
typedef struct joint_error {
    double gap;   /* m */
    double angle; /* rad */
} joint_error;

joint_error measure_joint(const mechanism *machine, const frame *now, int index);

/* rad, from 0 to π. */
double angle_between_rotations(dquat a, dquat b);

#endif
