/* Lets the editor's usual commands treat a prefab as one thing. [the simulation's thread] */
#ifndef EDITOR_PREFABS_WHOLES_H
#define EDITOR_PREFABS_WHOLES_H

#include "document/family.h"

/* Adds the root of each source or copy that has all of its parts among the members, and is true if
 * it added any. `entities` is as world_entities gives it. */
bool prefab_add_roots(family *members, const byte_buffer *entities);

/* For a list of entities that are about to be inserted, by ascending id: those that were taken from
 * a source of this world are to be a copy of it, and not a second source. Gives the id that each is
 * to follow, or zero; or NULL if that is zero for all. */
const cairn_id *prefab_find_originals(const simulation_context *sim, arena *memory,
                                      const cairn_value *entities);

#endif
