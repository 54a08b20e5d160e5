/* What belongs to each prefab's source and to each copy, at one moment. [the simulation's thread]
 *
 * A source is an entity marked "prefab", with its descendants and their parts, and the constraints
 * and forces within those. A copy is the same under a root that "follows" a source's root. Each of
 * its entities follows one of the source's, which also pairs their parts. */
#ifndef EDITOR_PREFABS_CENSUS_H
#define EDITOR_PREFABS_CENSUS_H

#include "document/fragment.h"

typedef struct census_entity {
    cairn_id id, parent, part;
    cairn_id follows;
    cairn_id root; /* of the source or the copy that it is in, or zero */
    uint32_t components;
} census_entity;

/* A constraint or a force. */
typedef struct census_link {
    cairn_id holder;    /* a constraint's b, or a force's part */
    cairn_id id, other; /* `other` is a constraint's a */
    item_kind kind;
    char type[16];
    bool is_paired; /* for whoever pairs a copy's with its source's */
} census_link;

typedef struct census {
    const simulation_context *sim;
    arena *memory;
    cairn_id next_id;     /* of the world's parts, constraints and forces */
    byte_buffer entities; /* census_entity, by id */
    byte_buffer members;  /* those that have a root, by root and then by id */
    byte_buffer links;    /* census_link, by holder and then by id */
} census;

census census_take(const simulation_context *sim, arena *memory);

/* NULL if it was not there. */
const census_entity *census_entity_of(const census *taken, cairn_id id);
/* Views into the census, which cannot be added to. */
byte_buffer census_members(const census *taken, cairn_id root);
byte_buffer census_links(const census *taken, cairn_id holder);

static inline bool census_is_source(const census_entity *entity) {
    return entity && entity->components & CAIRN_COMPONENT_PREFAB;
}

/* A source's objects as they are now, less all that is its own: its root's place in the world and
 * in the tree, its locks, and the clocks of its drives. The fragment has no resources, layers or
 * extent. */
fragment census_read_source(const census *taken, cairn_id root);

#endif
