/* Drafts the joints between the neighbours of an array. One that carries on a joint of the world
 * gets that joint's look and bindings too. [the simulation's thread] */
#ifndef EDITOR_TOOLS_ARRAY_BRIDGES_H
#define EDITOR_TOOLS_ARRAY_BRIDGES_H

#include "tools/array_joints.h"

/* The parts of each copy in turn, the original's first. */
typedef struct array_piers {
    byte_buffer list;
    size_t count_a_copy;
    size_t *entity_indices; /* for each part of the unit; SIZE_MAX if it has no entity */
} array_piers;

/* Starts with the parts of the original. */
array_piers array_piers_start(const draft *plan, const fragment *unit);
/* For a copy of the unit that has been inserted. */
void array_piers_add(array_piers *piers, const fragment *copy);

void array_draft_bridges(draft *plan, const array_layout *layout, const byte_buffer *bridges,
                         array_piers *piers);

#endif
