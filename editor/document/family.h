/* A selection with all that belongs to it: the entities of its parts, their descendants, and the
 * parts of those. [the simulation's thread] */
#ifndef EDITOR_DOCUMENT_FAMILY_H
#define EDITOR_DOCUMENT_FAMILY_H

#include "document/queries.h"
#include "document/selection.h"

typedef struct family {
    byte_buffer ids[ITEM_KIND_COUNT]; /* each ascending */
} family;

/* Its lists lie in `memory`, which says if it ran out. */
family family_of(const simulation_context *sim, arena *memory, const selection *chosen);
family family_of_everything(const simulation_context *sim, arena *memory);

static inline bool family_has(const family *members, item_kind kind, cairn_id id) {
    return ids_have(&members->ids[kind], id);
}

/* As scene_entities, with `part` filled in for those that give it by name. */
byte_buffer world_entities(const simulation_context *sim, arena *memory);

#endif
