/* What a constraint takes from where things are now: its frames, length, phase and drive. */
#ifndef PHYSICS_MODEL_PLACING_H
#define PHYSICS_MODEL_PLACING_H

#include "model/schema.h"

/* `slot` is that of the constraint which the draft replaces, or NONE. */
void placing_settle(const cairn_world *world, draft *draft, uint32_t slot);

/* The roles of the keys that text must give, whatever their values, to make a constraint again. */
uint32_t placing_needed_roles(const model *model, const schema *schema);

/* The phase with which a gear fits its hinges as they are. */
double placing_gear_phase(const model *model, const constraint *gear);

/* Where `carried` goes when a frame that holds it moves from `from` to `to`. */
pose pose_carry(pose from, pose to, pose carried);

#endif
