/* The places where an entity names something else. */
#ifndef EDITOR_DOCUMENT_REFERENCES_H
#define EDITOR_DOCUMENT_REFERENCES_H

#include "runner/item.h"

#include <formats/value.h>

/* Gives a value to stand for `target`, which is a name or an id; or null to drop it. */
typedef cairn_value reference_mapper(void *context, item_kind kind, const cairn_value *target);

/* Maps its parent, its part, its resources, what its bindings drive and what its rule names. A
 * binding goes with its target. */
void references_map(arena *memory, cairn_value *entity, reference_mapper *map, void *context);

/* Renames what its scripts look up by a literal name, as in world.part("wheel"). `names` has a
 * record for each kind, from old name to new. */
void references_rename_in_scripts(arena *memory, cairn_value *entity,
                                  const cairn_value names[ITEM_KIND_COUNT]);

#endif
