/* The motions and forces that a program has registered by name. */
#ifndef PHYSICS_DYNAMICS_REGISTRY_H
#define PHYSICS_DYNAMICS_REGISTRY_H

#include "dynamics/state.h"

/* NULL if nothing has the name. */
registered_function *registry_find(const dynamics *dynamics, const char *name);
/* Logs each function that the world names and nobody has registered. */
void registry_report_missing(dynamics *dynamics);

#endif
