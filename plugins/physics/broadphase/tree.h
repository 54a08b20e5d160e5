/* A bounding-volume hierarchy with four boxes to a node, tested at once.
 *
 * Its shape never reaches a result: callers test candidates exactly and put them in order. So it is
 * not saved, and may be rebuilt at any time.
 */
#ifndef PHYSICS_BROADPHASE_TREE_H
#define PHYSICS_BROADPHASE_TREE_H

#include "core/heap.h"
#include "core/vector.h"

typedef struct tree_leaf {
    box3 box;
    uint32_t item;
} tree_leaf;

typedef ARRAY(tree_leaf) leaf_list;

/* Empty when zeroed. */
typedef struct tree {
    ARRAY(struct tree_node) nodes;
    slot_list places; /* by item: its node times four, plus its lane */
    uint32_t leaf_count;
    uint32_t wear; /* changes since it was built */
    bool too_deep;
} tree;

/* Replaces what the tree holds. Reorders `leaves`. */
void tree_build(heap *heap, tree *tree, tree_leaf *leaves, uint32_t count);
void tree_release(heap *heap, tree *tree);

enum { TREE_NODE_SIZE = 128 }; /* bytes */

/* Replaces the nodes with a copy that was made of them earlier, and finds each item's place. */
void tree_take_nodes(heap *heap, tree *tree, const void *nodes, uint32_t count);

/* False, with nothing added, if the tree has to be built again first. */
bool tree_insert(heap *heap, tree *tree, uint32_t item, box3 box);
void tree_remove(tree *tree, uint32_t item);
void tree_move(tree *tree, uint32_t item, box3 box);

/* Whether changes have loosened it enough that building it again would pay. */
bool tree_is_worn(const tree *tree);

/* Adds the items whose boxes overlap `box` to `found`. */
void tree_query(heap *heap, const tree *tree, box3 box, slot_list *found);

/* A box of half extents `half`, whose centre moves from `origin` along the unit `direction`. */
typedef struct tree_path {
    dvec3 origin, direction;
    vec3 half;
    double reach;
} tree_path;

/* Returns the reach that is left to search. */
typedef double tree_visitor(void *context, uint32_t item, double reach);

/* Visits what the path may meet, and returns the last reach. */
double tree_trace(const tree *tree, const tree_path *path, tree_visitor *visit, void *context);

/* Visits every box: inner ones have the item NONE. */
void tree_each_box(const tree *tree, void (*visit)(void *context, uint32_t item, box3 box),
                   void *context);

#endif
