/* The joints between the neighbours of an array. [the simulation's thread]
 *
 * A joint between two like parts is a pattern. Wherever parts of two neighbouring copies stand to
 * each other as the pattern's parts do, they get that joint too. */
#ifndef EDITOR_TOOLS_ARRAY_JOINTS_H
#define EDITOR_TOOLS_ARRAY_JOINTS_H

#include "document/fragment.h"
#include "tools/array_layout.h"

/* A joint from a part of each copy to a part of the copy at an offset from it. */
typedef struct array_bridge {
    size_t a, b; /* indices of the fragment's parts */
    array_place offset;
    cairn_value joint; /* placed by its frames, and so the same for every copy */
    cairn_id model;    /* the joint of the world that it carries on; zero for a new one */
} array_bridge;

static inline bool parts_are_alike(const cairn_part_state *a, const cairn_part_state *b) {
    return a->shape == b->shape && !((a->flags ^ b->flags) & CAIRN_PART_ANY_MOTION);
}

/* Lists the bridges of an array of `unit`, which has its joints to parts outside it. Those of them
 * that become bridges are taken out of it, with their looks, bindings and rules. */
byte_buffer array_find_bridges(const draft *plan, fragment *unit, const array_layout *layout);

#endif
