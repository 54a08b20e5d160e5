/* Skid steering: a vehicle turns by driving its two sides at different speeds.
 * [the simulation's thread] */
#ifndef EDITOR_TOOLS_SKID_H
#define EDITOR_TOOLS_SKID_H

#include "document/draft.h"

/* In N·m, for a wheel that carries `load` kg: enough to make it slip on the ground, without which
 * the vehicle could not turn. */
double skid_torque(double load, double radius);

/* Appends the bindings of A and D. `speed` is the motor's while W is held. `spin` is the axis that
 * the wheel then turns about, and `offset` is its place from the middle of the vehicle. */
void skid_bind(arena *memory, cairn_value *bindings, cairn_id joint, double speed, dvec3 spin,
               dvec3 offset);

/* Makes a wheel that W drives steer by skidding, and in no other way, and slows it to at most
 * `top_speed` rad/s. Any other wheel is left alone. */
void skid_convert(draft *plan, const cairn_constraint_state *bearing, double torque,
                  double top_speed);

#endif
