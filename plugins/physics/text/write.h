/* From the model to JSON, in the form that text/read.h takes back bit for bit. */
#ifndef PHYSICS_TEXT_WRITE_H
#define PHYSICS_TEXT_WRITE_H

#include "model/schema.h"

#include <formats/json_writer.h>

enum { WORLD_TEXT_VERSION = 1 };

/* One property of `object`; null if it is absent. A terse object leaves its defaults out. */
void write_value(json_writer *writer, const model *model, const property *property,
                 const void *object, bool terse);

/* On one line, and without its defaults. */
void write_draft(json_writer *writer, const model *model, const draft *draft);

/* The values that turn `after` back into `before`: those that differ, and those with these roles.
 */
void write_reversal(json_writer *writer, const model *model, const draft *before,
                    const draft *after, uint32_t roles);

void write_object(json_writer *writer, const cairn_world *world, cairn_kind kind, uint32_t slot);
void write_shape(json_writer *writer, const model *model, const shape *shape);
void write_layer_list(json_writer *writer, const model *model, uint64_t layers);

/* Settings, layers or shapes, with what a world has by default. */
void write_table(json_writer *writer, cairn_world *world, cairn_kind kind);

void write_world(json_writer *writer, cairn_world *world);

/* What cairn_physics.describe gives. */
void write_description(json_writer *writer);

#endif
