/* One entity, which never changes: an edit makes another with the same id. */
#ifndef SCENE_ENTITY_H
#define SCENE_ENTITY_H

#include "components.h"

#include <cairn/scene.h>
#include <formats/shared.h>

typedef struct entity {
    cairn_id id;
    cairn_id parent; /* values.parent, once the catalog has looked it up */
    uint32_t components;
    entity_values values;
    /* Its JSON but for id, name and parent. Text is a tenth the size of a parsed object, and keeps
     * just the keys and numbers that were given. */
    char *text;
} entity;

/* `object` has no "id". */
entity *entity_create(cairn_id id, const json_t *object, cairn_error *error);

/* `parent` is NULL at the top of the tree. */
void entity_write(const entity *subject, const entity *parent, bool with_id, json_writer *writer);

#endif
