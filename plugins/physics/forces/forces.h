/* Forces act on one body at a time, in every substep, straight after gravity. A kind of force is a
 * function here and a line in the table in forces.c. */
#ifndef PHYSICS_FORCES_FORCES_H
#define PHYSICS_FORCES_FORCES_H

#include "solver/solve.h"

/* Works out which forces act on which bodies, and asks the custom ones for their wrenches. */
void forces_begin_step(dynamics *dynamics);
void forces_end_step(dynamics *dynamics);
bool body_feels_forces(const dynamics *dynamics, const body *body);
/* For a group's bodies, counted from 0. */
kernel apply_forces;

/* A body in mid-step. */
typedef struct force_target {
    const dynamics *dynamics;
    const body *body;
    pose pose;
    twist twist;
    symmetric3 inverse_inertia;
    float time; /* of the substep */
} force_target;

/* One of its parts. Levers are from the body's centre, in world axes. */
typedef struct force_site {
    const shape *shape;
    transform place;
    twist inner;
} force_site;

force_site force_site_of(const force_target *target, uint32_t member);
void force_strike(force_target *target, vec3 impulse, vec3 lever);

typedef void force_action(force_target *target, const force_site *site, const force *force);
force_action apply_drag, apply_aero;
void apply_water(force_target *target, const force *water);

#endif
