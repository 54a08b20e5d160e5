/* The general joint. */
#ifndef PHYSICS_JOINTS_GENERAL_H
#define PHYSICS_JOINTS_GENERAL_H

#include "joints/joint.h"

/* The one axis that is free, or NONE. */
uint32_t general_only_axis(const constraint *general);
/* Turns the joint's frames so that x is the axis of twist, and notes whether it may sleep. */
void general_arrange(joint *joint, const constraint *general);

#endif
