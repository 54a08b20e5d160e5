/* Starting velocities that agree with a mechanism's joints. */
#ifndef TESTS_PHYSICS_MECHANISMS_VELOCITIES_H
#define TESTS_PHYSICS_MECHANISMS_VELOCITIES_H

#include "mechanism.h"

/* Replaces the velocities with the nearest that no joint, servo or taut rope resists. */
void mechanism_project_velocities(mechanism *machine);

/* A unit vector at right angles to another. */
dvec3 direction_across(dvec3 unit);

#endif
