/* The places where an entity names something else. */
#ifndef EDITOR_DOCUMENT_REFERENCES_H
#define EDITOR_DOCUMENT_REFERENCES_H

#include "runner/item.h"

#include <jansson.h>

/* Gives a new value to stand for `target`, which is a name or an id; or NULL to drop it. */
typedef json_t *reference_mapper(void *context, item_kind kind, json_t *target);

/* Maps its parent, its part, its resources and what its bindings drive. A binding goes with its
 * target. */
void references_map(json_t *entity, reference_mapper *map, void *context);

/* Renames what its scripts look up by a literal name, as in world.part("wheel"). `names` maps old
 * to new within an object for each kind: {"part": {"wheel": "wheel 2"}}. */
void references_rename_in_scripts(json_t *entity, const json_t *names);

#endif
