/* Groups of parts that attachments and hard constraints tie together.
 *
 * Attached parts count as one node, and so do the world and all static parts. The hard constraints
 * between the nodes must form no loop. */
#ifndef PHYSICS_MODEL_RIGID_H
#define PHYSICS_MODEL_RIGID_H

#include "world.h"

/* The part, first, and every part that is tied to it. In scratch memory. */
slot_list rigid_group(cairn_world *world, uint32_t part);

/* Each is false, naming the loop's members, if there is or would be one. */
bool rigid_check_world(cairn_world *world, cairn_error *error);
/* With `candidate` in place of the constraint in `slot`, or as a new one for NONE. */
bool rigid_check_constraint(cairn_world *world, const constraint *candidate, uint32_t slot,
                            cairn_error *error);
/* Checks the world as it would be with this part static. */
bool rigid_check_anchoring(cairn_world *world, uint32_t part, cairn_error *error);

#endif
