/* An ordered map whose copies cost nothing: a persistent AVL tree (Driscoll, Sarnak, Sleator and
 * Tarjan, "Making data structures persistent", 1989). A change copies those nodes on its path that
 * another version holds, and alters the others in place.
 *
 * NULL is the empty tree. A tree is a shared object, and so are its values.
 */
#ifndef SCENE_TREE_H
#define SCENE_TREE_H

#include <formats/shared.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct tree tree;

/* Ordered by group, then by id. */
typedef struct tree_key {
    uint64_t group, id;
} tree_key;

/* These fail only for want of memory, and leave a tree that can only be released. */
bool tree_put(tree **root, tree_key key, const void *value);
bool tree_remove(tree **root, tree_key key);

const void *tree_get(const tree *root, tree_key key);
/* The highest key, or zeros. */
tree_key tree_last(const tree *root);

/* An AVL tree this high has more nodes than memory can hold. */
#define TREE_MAX_HEIGHT 64

typedef struct tree_walk {
    const tree *pending[TREE_MAX_HEIGHT];
    int depth;
    uint64_t group;
} tree_walk;

/* Visits one group's values by ascending id. Each gives NULL at the end. */
const void *tree_first(tree_walk *walk, const tree *root, uint64_t group);
const void *tree_next(tree_walk *walk);

#endif
