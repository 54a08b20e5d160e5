/* From values to drafts. An error starts with the key that it is under. */
#ifndef PHYSICS_TEXT_READ_H
#define PHYSICS_TEXT_READ_H

#include "model/objects.h"

/* Changes a draft by the keys of a record. The draft borrows its texts. */
bool read_changes(cairn_world *world, const cairn_value *values, draft *draft, cairn_error *error);
/* Starts a draft from a record. */
bool read_draft(cairn_world *world, const family *family, const cairn_value *values, draft *draft,
                cairn_error *error);
/* The library's shape for a definition, or NULL. */
shape *read_shape(cairn_world *world, const cairn_value *values, cairn_error *error);
/* The layers that a list names, with one bit for each slot. */
bool read_layer_list(const model *model, const cairn_value *names, uint64_t *layers,
                     cairn_error *error);
/* What messages call the object that this record would make. */
label read_label(const char *noun, const cairn_value *values);

/* As json_read(), but it refuses too many objects before it spends memory on them. */
bool read_parse_world(arena *memory, cairn_bytes text, cairn_value *json, cairn_error *error);
/* Fills an empty world. */
bool read_world(cairn_world *world, const cairn_value *json, cairn_error *error);

#endif
