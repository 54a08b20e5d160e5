/* A selection with all that belongs to it: the entities of its parts, their descendants, and the
 * parts of those. [the simulation's thread] */
#ifndef EDITOR_DOCUMENT_FAMILY_H
#define EDITOR_DOCUMENT_FAMILY_H

#include "document/queries.h"
#include "document/selection.h"

typedef struct family {
    byte_buffer ids[ITEM_KIND_COUNT]; /* each ascending */
} family;

/* Release it even if these fail. */
bool family_of(family *members, const simulation_context *sim, const selection *chosen);
bool family_of_everything(family *members, const simulation_context *sim);
void family_release(family *members);

static inline bool family_has(const family *members, item_kind kind, cairn_id id) {
    return ids_have(&members->ids[kind], id);
}

/* Appends every cairn_entity_info, with `part` filled in for those that give it by name. */
bool world_entities(const simulation_context *sim, byte_buffer *entities);
/* Appends every cairn_resource_info. */
bool world_resources(const simulation_context *sim, byte_buffer *resources);

#endif
