/* Seeded random mechanisms that would work in the world. Each starts assembled, within its limits,
 * clear of what it collides with, and with velocities that agree with its joints. Nothing drives
 * it.
 */
#ifndef TESTS_PHYSICS_MECHANISMS_GENERATOR_H
#define TESTS_PHYSICS_MECHANISMS_GENERATOR_H

#include "mechanism.h"

void generate_mechanism(uint64_t seed, mechanism *machine);

#endif
