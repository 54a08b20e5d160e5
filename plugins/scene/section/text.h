/* The section as JSON, and its objects. */
#ifndef SCENE_TEXT_H
#define SCENE_TEXT_H

#include "catalog.h"

/* Fills an empty catalog, which the caller releases whatever the outcome. */
bool section_read(catalog *version, json_t *section, cairn_error *error);
void section_write(const catalog *version, json_writer *writer);

/* Adds an entity, not yet linked to its parent, or a resource. `object` has no "id". */
bool object_read(catalog *version, catalog_index index, cairn_id id, const json_t *object,
                 cairn_error *error);

/* Takes "id" out of an object that is to be added; without one, gives the next of `index`. */
bool take_id(const catalog *version, catalog_index index, json_t *object, cairn_id *id,
             cairn_error *error);

/* `keys` ends with NULL. */
bool check_keys(const json_t *object, const char *const *keys, cairn_error *error);

/* Puts `entity "name"`, or failing a name `entity 7`, in front of the message. */
bool blame(cairn_error *error, const char *kind, const char *name, cairn_id id);

/* In the form that an "add" command takes back. */
void object_write(const catalog *version, catalog_index index, cairn_id id, json_writer *writer);

#endif
