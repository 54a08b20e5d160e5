/* From JSON to drafts. An error starts with the key that it is under. */
#ifndef PHYSICS_TEXT_READ_H
#define PHYSICS_TEXT_READ_H

#include "model/objects.h"

#include <jansson.h>

/* Refuses a value for not being `wanted`, such as "a number". */
bool read_refuse(const json_t *value, const char *wanted, cairn_error *error);

/* Refuses what is not an object, or has a key that is not in `keys`, which ends with NULL. */
bool read_check_keys(const json_t *object, const char *const *keys, cairn_error *error);

/* One property of `object`. Null resets it. */
bool read_value(cairn_world *world, const property *property, const json_t *value, void *object,
                cairn_error *error);

/* Merges a JSON object into the members of a property. */
bool read_members(cairn_world *world, const property *outer, const json_t *values, void *object,
                  cairn_error *error);

/* As read_value(), from the property's key in `json`. If that is not there, it resets. */
bool read_key(cairn_world *world, const property *property, const json_t *json, void *object,
              cairn_error *error);

/* The slot of the object that a name or an id stands for, or NONE. */
uint32_t read_reference(const model *model, cairn_kind kind, const json_t *value,
                        cairn_error *error);

/* The layers that an array names, a bit a slot. */
bool read_layer_list(const model *model, const json_t *names, uint64_t *layers, cairn_error *error);

/* Changes a draft by the keys of a JSON object. */
bool read_changes(cairn_world *world, const json_t *values, draft *draft, cairn_error *error);

/* Starts a draft from a JSON object. */
bool read_draft(cairn_world *world, const family *family, const json_t *json, draft *draft,
                cairn_error *error);

/* The library's shape for a definition, or NULL. */
shape *read_shape(cairn_world *world, const json_t *json, cairn_error *error);

/* What messages call the object that this JSON would make. */
label read_label(const char *noun, const json_t *json);

/* As json_parse(), but it refuses too many objects before it spends time and memory on them. */
json_t *read_parse_world(cairn_bytes text, cairn_error *error);

/* Fills an empty world. */
bool read_world(cairn_world *world, const json_t *json, cairn_error *error);

#endif
