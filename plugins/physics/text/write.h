/* From the model to values and to JSON, in the form that text/read.h takes back bit for bit. The
 * values lie in `memory`, and borrow nothing from the model. */
#ifndef PHYSICS_TEXT_WRITE_H
#define PHYSICS_TEXT_WRITE_H

#include "model/schema.h"

enum { WORLD_TEXT_VERSION = 1 };

/* These three leave out what is at its default. */
cairn_value draft_value(arena *memory, const model *model, const draft *draft);
cairn_value object_value(arena *memory, const cairn_world *world, cairn_kind kind, uint32_t slot);
cairn_value shape_value(arena *memory, const model *model, const shape *shape);
/* The values that turn `after` back into `before`: those that differ, and any with these roles. */
cairn_value reversal_value(arena *memory, const model *model, const draft *before,
                           const draft *after, uint32_t roles);
cairn_value layer_list_value(arena *memory, const model *model, uint64_t layers);

/* Settings, layers or shapes, with what a world has by default. Its keys are borrowed. */
cairn_value table_value(arena *memory, cairn_world *world, cairn_kind kind);

void write_world(json_writer *writer, cairn_world *world);
/* What cairn_physics.describe gives. False if memory ran out. */
bool write_description(json_writer *writer);

#endif
