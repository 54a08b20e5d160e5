/* Finishing a draft: deriving what its keys leave open, and checking it against the model. None of
 * this changes the model. Loops of hard constraints are for model/rigid.h to find. */
#ifndef PHYSICS_MODEL_SETTLE_H
#define PHYSICS_MODEL_SETTLE_H

#include "model/schema.h"

/* `slot` is that of the object which the draft replaces, or NONE. A new object with no id gets the
 * next one. */
bool settle_object(cairn_world *world, cairn_kind kind, draft *draft, uint32_t slot,
                   cairn_error *error);

/* Keeps the world's time at `time`, whatever the rate has become. */
bool settle_settings(const model *model, draft *draft, double time, cairn_error *error);

/* The shape from the library, or NULL. */
shape *settle_shape(cairn_world *world, const draft *draft, cairn_error *error);

#endif
