#include "broadphase/tree.h"

#include "core/float4.h"

#include <float.h>
#include <string.h>

enum {
    WIDTH = 4,
    DEEPEST = 64,       /* levels; bounds the stacks of the searches */
    UNEVEN_LEVELS = 24, /* below these, the builder splits by count, which ends within 16 more */
    WEAR_PER_LEAF = 4,
    STACK = (WIDTH - 1) * DEEPEST + 1
};

#define LEAF 0x80000000u
#define EMPTY_BOX ((box3){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

typedef struct tree_node {
    _Alignas(64) float low[3][WIDTH];
    float high[3][WIDTH];
    uint32_t children[WIDTH]; /* a node, LEAF | an item, or NONE */
    uint32_t place;           /* in its parent; NONE for the root */
} tree_node;

_Static_assert(sizeof(tree_node) == TREE_NODE_SIZE, "tree.h gives it");

static box3 lane_box(const tree_node *node, uint32_t lane) {
    return (box3){{node->low[0][lane], node->low[1][lane], node->low[2][lane]},
                  {node->high[0][lane], node->high[1][lane], node->high[2][lane]}};
}

static void set_lane_box(tree_node *node, uint32_t lane, box3 box) {
    node->low[0][lane] = box.low.x;
    node->low[1][lane] = box.low.y;
    node->low[2][lane] = box.low.z;
    node->high[0][lane] = box.high.x;
    node->high[1][lane] = box.high.y;
    node->high[2][lane] = box.high.z;
}

static box3 node_box(const tree_node *node) {
    return box3_union(box3_union(lane_box(node, 0), lane_box(node, 1)),
                      box3_union(lane_box(node, 2), lane_box(node, 3)));
}

static uint32_t add_node(heap *heap, tree *tree, uint32_t place) {
    tree_node *node = ARRAY_ADD(heap, tree->nodes);
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        set_lane_box(node, lane, EMPTY_BOX);
        node->children[lane] = NONE;
    }
    node->place = place;
    return tree->nodes.count - 1;
}

static void set_child(tree *tree, uint32_t place, uint32_t child, box3 box) {
    tree_node *node = &tree->nodes.items[place / WIDTH];
    node->children[place % WIDTH] = child;
    set_lane_box(node, place % WIDTH, box);
}

static inline void note_place(heap *heap, tree *tree, uint32_t place, uint32_t item) {
    if (item >= tree->places.count)
        ARRAY_RESIZE(heap, tree->places, (size_t)item + 1);
    tree->places.items[item] = place;
}

static void set_leaf(heap *heap, tree *tree, uint32_t place, uint32_t item, box3 box) {
    note_place(heap, tree, place, item);
    set_child(tree, place, LEAF | item, box);
}

static void refit_above(tree *tree, uint32_t place) {
    for (const tree_node *node = &tree->nodes.items[place / WIDTH]; node->place != NONE;) {
        tree_node *parent = &tree->nodes.items[node->place / WIDTH];
        box3 box = node_box(node), old = lane_box(parent, node->place % WIDTH);
        if (vec3_is_zero(vec3_sub(box.low, old.low)) && vec3_is_zero(vec3_sub(box.high, old.high)))
            return;
        set_lane_box(parent, node->place % WIDTH, box);
        node = parent;
    }
}

static vec3 doubled_centre(const tree_leaf *leaf) {
    return vec3_add(leaf->box.low, leaf->box.high);
}

static float component(vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/* Splits at the middle of the centres' longest extent, and returns the size of the first side. */
static uint32_t split(tree_leaf *leaves, uint32_t count, uint32_t depth) {
    if (count <= 2 || depth >= UNEVEN_LEVELS)
        return (count + 1) / 2;
    box3 centres = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        centres =
            box3_union(centres, (box3){doubled_centre(&leaves[i]), doubled_centre(&leaves[i])});
    vec3 extent = vec3_sub(centres.high, centres.low);
    int axis = extent.x >= extent.y && extent.x >= extent.z ? 0 : extent.y >= extent.z ? 1 : 2;
    float middle = 0.5f * component(vec3_add(centres.low, centres.high), axis);

    uint32_t first = 0;
    for (uint32_t i = 0; i < count; i++) {
        tree_leaf leaf = leaves[i];
        leaves[i] = leaves[first];
        leaves[first] = leaf;
        first += component(doubled_centre(&leaf), axis) < middle;
    }
    return first == 0 || first == count ? count / 2 : first;
}

static uint32_t build_node(heap *heap, tree *tree, tree_leaf *leaves, uint32_t count,
                           uint32_t place, uint32_t depth) {
    uint32_t node = add_node(heap, tree, place);
    uint32_t starts[WIDTH + 1] = {0, 1, 2, 3, count};
    if (count > WIDTH) {
        starts[2] = split(leaves, count, depth);
        starts[1] = split(leaves, starts[2], depth);
        starts[3] = starts[2] + split(leaves + starts[2], count - starts[2], depth);
    }
    for (uint32_t lane = 0; lane < WIDTH && starts[lane] < count; lane++) {
        tree_leaf *first = leaves + starts[lane];
        uint32_t size = starts[lane + 1] - starts[lane], at = node * WIDTH + lane;
        if (size == 1) {
            set_leaf(heap, tree, at, first->item, first->box);
        } else if (size > 1) {
            uint32_t child = build_node(heap, tree, first, size, at, depth + 1);
            set_child(tree, at, child, node_box(&tree->nodes.items[child]));
        }
    }
    return node;
}

void tree_build(heap *heap, tree *tree, tree_leaf *leaves, uint32_t count) {
    tree->nodes.count = 0;
    ARRAY_RESERVE(heap, tree->nodes, count / 2 + 1);
    tree->leaf_count = count;
    tree->wear = 0;
    tree->too_deep = false;
    build_node(heap, tree, leaves, count, NONE, 0);
}

void tree_release(heap *heap, tree *tree) {
    ARRAY_RELEASE(heap, tree->nodes);
    ARRAY_RELEASE(heap, tree->places);
    tree->leaf_count = 0;
}

void tree_take_nodes(heap *heap, tree *tree, const void *nodes, uint32_t count) {
    ARRAY_RESIZE(heap, tree->nodes, count);
    for (uint32_t index = 0; index < count; index++) {
        tree_node *node = &tree->nodes.items[index];
        memcpy(node, (const char *)nodes + index * sizeof *node, sizeof *node);
        for (uint32_t lane = 0; lane < WIDTH; lane++)
            if (node->children[lane] & LEAF && node->children[lane] != NONE)
                note_place(heap, tree, index * WIDTH + lane, node->children[lane] & ~LEAF);
    }
}

/* A free lane, or else the one whose girth `box` enlarges least. */
static uint32_t best_lane(const tree_node *node, box3 box) {
    float4 joined = float4_all(0), held = float4_all(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float4 low = float4_load(node->low[axis]), high = float4_load(node->high[axis]);
        joined += float4_max(high, float4_all(component(box.high, axis))) -
                  float4_min(low, float4_all(component(box.low, axis)));
        held += high - low;
    }
    float4 costs = joined - float4_max(0.9f * held, float4_all(0));
    uint32_t best = 0;
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        if (node->children[lane] == NONE)
            return lane;
        best = costs[lane] < costs[best] ? lane : best;
    }
    return best;
}

bool tree_insert(heap *heap, tree *tree, uint32_t item, box3 box) {
    if (!tree->nodes.count)
        add_node(heap, tree, NONE);
    uint32_t place = 0, child = 0;
    for (uint32_t depth = 2; !(child & LEAF); depth++) {
        if (depth == DEEPEST) {
            tree->too_deep = true;
            return false;
        }
        place = child * WIDTH + best_lane(&tree->nodes.items[child], box);
        child = tree->nodes.items[child].children[place % WIDTH];
    }
    if (child != NONE) {
        box3 held = lane_box(&tree->nodes.items[place / WIDTH], place % WIDTH);
        uint32_t node = add_node(heap, tree, place);
        set_child(tree, place, node, held);
        set_leaf(heap, tree, node * WIDTH, child & ~LEAF, held);
        place = node * WIDTH + 1;
    }
    set_leaf(heap, tree, place, item, box);
    refit_above(tree, place);
    tree->leaf_count++;
    tree->wear += 2 * WEAR_PER_LEAF;
    return true;
}

void tree_remove(tree *tree, uint32_t item) {
    set_child(tree, tree->places.items[item], NONE, EMPTY_BOX);
    refit_above(tree, tree->places.items[item]);
    tree->leaf_count--;
    tree->wear++;
}

void tree_move(tree *tree, uint32_t item, box3 box) {
    set_child(tree, tree->places.items[item], LEAF | item, box);
    refit_above(tree, tree->places.items[item]);
    tree->wear++;
}

bool tree_is_worn(const tree *tree) {
    return tree->too_deep || tree->wear / WEAR_PER_LEAF > tree->leaf_count;
}

void tree_query(heap *heap, const tree *tree, box3 box, slot_list *found) {
    const float4 low[3] = {float4_all(box.low.x), float4_all(box.low.y), float4_all(box.low.z)};
    const float4 high[3] = {float4_all(box.high.x), float4_all(box.high.y), float4_all(box.high.z)};
    uint32_t stack[STACK], size = tree->leaf_count > 0;
    stack[0] = 0;
    while (size) {
        const tree_node *node = &tree->nodes.items[stack[--size]];
        mask4 apart = {0};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            apart |= (float4_load(node->low[axis]) > high[axis]) |
                     (float4_load(node->high[axis]) < low[axis]);
        for (unsigned hits = ~mask4_bits(apart) & 15; hits; hits &= hits - 1) {
            uint32_t child = node->children[__builtin_ctz(hits)];
            if (!(child & LEAF))
                stack[size++] = child;
            else if (child != NONE)
                *ARRAY_ADD(heap, *found) = child & ~LEAF;
        }
    }
}

/* How far along the path it enters a lane's box; INFINITY if it never does. */
static double entry(const tree_node *node, uint32_t lane, const tree_path *path) {
    const double origin[3] = {path->origin.x, path->origin.y, path->origin.z};
    const double direction[3] = {path->direction.x, path->direction.y, path->direction.z};
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double low = (double)node->low[axis][lane] - component(path->half, axis) - origin[axis];
        double high = (double)node->high[axis][lane] + component(path->half, axis) - origin[axis];
        if (low > high || (direction[axis] == 0 && (low > 0 || high < 0)))
            return INFINITY;
        if (direction[axis] == 0)
            continue;
        double first = (direction[axis] > 0 ? low : high) / direction[axis];
        double last = (direction[axis] > 0 ? high : low) / direction[axis];
        enters = first > enters ? first : enters;
        leaves = last < leaves ? last : leaves;
    }
    return enters <= leaves ? enters : INFINITY;
}

double tree_trace(const tree *tree, const tree_path *path, tree_visitor *visit, void *context) {
    struct {
        uint32_t child;
        double distance;
    } stack[STACK] = {{0, 0}};
    double reach = path->reach;
    for (uint32_t size = tree->leaf_count > 0; size;) {
        uint32_t child = stack[--size].child;
        if (stack[size].distance > reach)
            continue;
        if (child & LEAF) {
            reach = visit(context, child & ~LEAF, reach);
            continue;
        }
        const tree_node *node = &tree->nodes.items[child];
        for (uint32_t lane = 0, bottom = size; lane < WIDTH; lane++) {
            double distance = entry(node, lane, path);
            if (distance == INFINITY || node->children[lane] == NONE)
                continue;
            uint32_t at = size++; /* nearest on top */
            for (; at > bottom && stack[at - 1].distance < distance; at--)
                stack[at] = stack[at - 1];
            stack[at].child = node->children[lane];
            stack[at].distance = distance;
        }
    }
    return reach;
}

void tree_each_box(const tree *tree, void (*visit)(void *context, uint32_t item, box3 box),
                   void *context) {
    FOR_EACH (node, tree->nodes) {
        for (uint32_t lane = 0; lane < WIDTH; lane++) {
            uint32_t child = node->children[lane];
            box3 box = lane_box(node, lane);
            if (child != NONE && box.low.x <= box.high.x)
                visit(context, child & LEAF ? child & ~LEAF : NONE, box);
        }
    }
}
