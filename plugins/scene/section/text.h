/* The section and its objects, as values and as JSON. `index` is ENTITIES or RESOURCES. */
#ifndef SCENE_TEXT_H
#define SCENE_TEXT_H

#include "catalog.h"

/* Fills an empty catalog, which the caller releases whatever the outcome. */
bool section_read(void *version, const cairn_value *section, cairn_error *error);
void section_write(const catalog *version, json_writer *writer);

/* Adds a resource, or an entity that is not yet linked to its parent. `id` takes the object's own,
 * or else the next, even if the object is then refused. */
bool object_read(catalog *version, catalog_index index, const cairn_value *object, cairn_id *id,
                 cairn_error *error);

/* In the form that an "add" command takes back. The value borrows from the object. */
cairn_value object_value(arena *memory, const catalog *version, catalog_index index, cairn_id id,
                         bool with_id);
void object_write(const catalog *version, catalog_index index, cairn_id id, bool with_id,
                  json_writer *writer);

/* Puts `entity "name"`, or failing a name `entity 7`, in front of the message. */
bool prefix_with_object(cairn_error *error, const char *kind, const char *name, cairn_id id);

#endif
