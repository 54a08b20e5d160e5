#include "tree.h"

enum { LEFT, RIGHT };

struct tree {
    tree_key key;
    const void *value;
    tree *children[2];
    int height;
};

static void finish_node(void *object) {
    tree *node = object;
    shared_release(node->value);
    shared_release(node->children[LEFT]);
    shared_release(node->children[RIGHT]);
}

static tree *create_node(tree_key key, const void *value) {
    tree *node = shared_create(sizeof *node, finish_node);
    if (node) {
        node->key = key;
        node->value = shared_hold(value);
        node->height = 1;
    }
    return node;
}

/* Makes the node at `link` this version's alone, so that it can be altered. */
static bool own(tree **link) {
    tree *node = *link;
    if (shared_is_unique(node))
        return true;
    tree *copy = create_node(node->key, node->value);
    if (!copy)
        return false;
    copy->children[LEFT] = shared_hold(node->children[LEFT]);
    copy->children[RIGHT] = shared_hold(node->children[RIGHT]);
    copy->height = node->height;
    *link = copy;
    shared_release(node);
    return true;
}

static bool same(tree_key a, tree_key b) {
    return a.group == b.group && a.id == b.id;
}

static int side_of(tree_key key, const tree *node) {
    bool above = key.group != node->key.group ? key.group > node->key.group : key.id > node->key.id;
    return above ? RIGHT : LEFT;
}

static int height_of(const tree *node) {
    return node ? node->height : 0;
}

static void measure(tree *node) {
    int left = height_of(node->children[LEFT]), right = height_of(node->children[RIGHT]);
    node->height = 1 + (left > right ? left : right);
}

/* An AVL rotation: the child on `side` takes its parent's place. */
static bool rotate(tree **link, int side) {
    if (!own(link))
        return false;
    tree *parent = *link;
    if (!parent->children[side] || !own(&parent->children[side]))
        return false;
    tree *child = parent->children[side];
    parent->children[side] = child->children[!side];
    child->children[!side] = parent;
    measure(parent);
    measure(child);
    *link = child;
    return true;
}

static bool balance(tree **link) {
    tree *node = *link;
    measure(node);
    for (int side = LEFT; side <= RIGHT; side++) {
        const tree *tall = node->children[side];
        if (!tall || tall->height < height_of(node->children[!side]) + 2)
            continue;
        const tree *inner = tall->children[!side];
        bool bent = inner && inner->height > height_of(tall->children[side]);
        return (!bent || rotate(&node->children[side], !side)) && rotate(link, side);
    }
    return true;
}

static void replace_value(tree *node, const void *value) {
    const void *old = node->value;
    node->value = shared_hold(value);
    shared_release(old);
}

bool tree_put(tree **root, tree_key key, const void *value) {
    if (!*root) {
        *root = create_node(key, value);
        return *root != NULL;
    }
    if (!own(root))
        return false;
    tree *node = *root;
    if (!same(key, node->key))
        return tree_put(&node->children[side_of(key, node)], key, value) && balance(root);
    replace_value(node, value);
    return true;
}

static const tree *last_node(const tree *node) {
    while (node->children[RIGHT])
        node = node->children[RIGHT];
    return node;
}

bool tree_remove(tree **root, tree_key key) {
    if (!*root)
        return true;
    if (!own(root))
        return false;
    tree *node = *root;
    if (!same(key, node->key))
        return tree_remove(&node->children[side_of(key, node)], key) && balance(root);
    if (!node->children[LEFT]) {
        *root = shared_hold(node->children[RIGHT]);
        shared_release(node);
        return true;
    }
    const tree *before = last_node(node->children[LEFT]);
    node->key = before->key;
    replace_value(node, before->value);
    return tree_remove(&node->children[LEFT], node->key) && balance(root);
}

const void *tree_get(const tree *root, tree_key key) {
    while (root && !same(key, root->key))
        root = root->children[side_of(key, root)];
    return root ? root->value : NULL;
}

tree_key tree_last(const tree *root) {
    return root ? last_node(root)->key : (tree_key){0};
}

static void descend(tree_walk *walk, const tree *node) {
    while (node) {
        if (node->key.group == walk->group)
            walk->pending[walk->depth++] = node;
        node = node->children[node->key.group < walk->group ? RIGHT : LEFT];
    }
}

const void *tree_first(tree_walk *walk, const tree *root, uint64_t group) {
    walk->depth = 0;
    walk->group = group;
    descend(walk, root);
    return tree_next(walk);
}

const void *tree_next(tree_walk *walk) {
    if (walk->depth == 0)
        return NULL;
    const tree *node = walk->pending[--walk->depth];
    descend(walk, node->children[RIGHT]);
    return node->value;
}
