/* One entity, which never changes: an edit makes another with the same id. */
#ifndef SCENE_ENTITY_H
#define SCENE_ENTITY_H

#include "components.h"

#include <formats/shared.h>

typedef struct entity {
    cairn_id id;
    cairn_id parent; /* values.parent, once the catalog has looked it up */
    uint32_t components;
    entity_values values;
    cairn_value given; /* just the keys and numbers that were given, which are what is saved */
    arena memory;
} entity;

entity *entity_create(cairn_id id, const cairn_value *object, cairn_error *error);

#endif
