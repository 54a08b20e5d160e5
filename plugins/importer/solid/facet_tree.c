#include "facet_tree.h"

enum {
    LEAF_FACETS = 4,
    DISTANCE_WORK = 4, /* for a node or a facet, where a ray's test of one is 1 */
    /* Below this depth nodes are halved by count, which bounds the recursion for any input. */
    DEEPEST_SPATIAL_SPLIT = 48
};

/* More than a float loses of a coordinate, which is at most a half. */
#define FLOAT_ROUNDING 1e-7

/* A branch has a count of zero. Its children are the next node and node `first`. */
typedef struct node {
    vec3 low, high; /* rounded outward */
    uint32_t first, count;
} node;

static const node *node_at(const facet_tree *tree, uint32_t index) {
    return LIST_ITEMS(&tree->nodes, node) + index;
}

static facet *facet_at(const facet_tree *tree, uint32_t index) {
    return LIST_ITEMS(&tree->facets, facet) + index;
}

static void grow(dbox3 *box, dvec3 p) {
    box->low =
        DVEC3(dminimum(box->low.x, p.x), dminimum(box->low.y, p.y), dminimum(box->low.z, p.z));
    box->high =
        DVEC3(dmaximum(box->high.x, p.x), dmaximum(box->high.y, p.y), dmaximum(box->high.z, p.z));
}

static dvec3 corner_sum(const facet *side) {
    return dvec3_add(dvec3_add(side->corners[0], side->corners[1]), side->corners[2]);
}

/* Moves those below the middle of the centroids' longest extent to the front, and counts them. */
static uint32_t partition(facet *facets, uint32_t count) {
    dbox3 spread = DBOX3_EMPTY;
    FOR_EACH_OF (side, facets, count)
        grow(&spread, corner_sum(side));
    int axis = dvec3_longest_axis(dbox3_size(spread));
    double middle = dvec3_at(dbox3_centre(spread), axis);
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        facet moved = facets[i];
        if (dvec3_at(corner_sum(&moved), axis) < middle) {
            facets[i] = facets[below];
            facets[below++] = moved;
        }
    }
    return below;
}

static bool build(facet_tree *tree, uint32_t first, uint32_t count, int depth) {
    size_t index = LIST_COUNT(&tree->nodes, node);
    dbox3 bounds = DBOX3_EMPTY;
    FOR_EACH_OF (side, facet_at(tree, first), count)
        for (int k = 0; k < 3; k++)
            grow(&bounds, side->corners[k]);
    node made = {dvec3_narrow(dvec3_sub_scaled(bounds.low, DVEC3_ONE, FLOAT_ROUNDING)),
                 dvec3_narrow(dvec3_add_scaled(bounds.high, DVEC3_ONE, FLOAT_ROUNDING)), first,
                 count};
    if (!LIST_ADD(&tree->nodes, made) || count <= LEAF_FACETS)
        return !tree->nodes.failed;
    uint32_t below = depth < DEEPEST_SPATIAL_SPLIT ? partition(facet_at(tree, first), count) : 0;
    below = below && below < count ? below : count / 2;
    if (!build(tree, first, below, depth + 1))
        return false;
    LIST_ITEMS(&tree->nodes, node)
    [index] = (node){made.low, made.high, LIST_COUNT(&tree->nodes, node), 0};
    return build(tree, first + below, count - below, depth + 1);
}

bool facet_tree_build(facet_tree *tree) {
    return build(tree, 0, LIST_COUNT(&tree->facets, facet), 0);
}

void facet_tree_release(facet_tree *tree) {
    buffer_release(&tree->facets);
    buffer_release(&tree->nodes);
}

dbox3 facet_tree_bounds(const facet_tree *tree) {
    return (dbox3){vec3_widen(node_at(tree, 0)->low), vec3_widen(node_at(tree, 0)->high)};
}

/* Distances, all squared */

/* With no branch, since none could be predicted. */
static inline double outside(double value, double low, double high) {
    return (fabs(value - low) + fabs(value - high) - (high - low)) / 2;
}

static inline double to_box(const node *box, dvec3 p) {
    dvec3 gap = {outside(p.x, box->low.x, box->high.x), outside(p.y, box->low.y, box->high.y),
                 outside(p.z, box->low.z, box->high.z)};
    return dvec3_dot(gap, gap);
}

static double to_segment(dvec3 offset, dvec3 edge) {
    double length = dvec3_dot(edge, edge);
    dvec3 gap = dvec3_sub_scaled(offset, edge,
                                 length > 0 ? dclamp(dvec3_dot(offset, edge) / length, 0, 1) : 0);
    return dvec3_dot(gap, gap);
}

/* May give any value of `limit` or more for a facet that is that far. */
static double to_facet(const facet *side, dvec3 point, double limit) {
    dvec3 normal = facet_cross(side);
    double height = dvec3_dot(normal, dvec3_sub(point, side->corners[0]));
    double scale = dvec3_dot(normal, normal), nearest = INFINITY;
    if (height * height > limit * scale)
        return limit;
    for (int k = 0; k < 3; k++) {
        dvec3 edge = dvec3_sub(side->corners[(k + 1) % 3], side->corners[k]);
        dvec3 offset = dvec3_sub(point, side->corners[k]);
        if (dvec3_dot(dvec3_cross(edge, offset), normal) <= 0)
            nearest = dminimum(nearest, to_segment(offset, edge));
    }
    return nearest < INFINITY ? nearest : height * height / scale;
}

typedef struct search {
    dvec3 point;
    double limit;
    bool takes_any;
    const facet *found;
} search;

static void descend(const facet_tree *tree, uint32_t index, search *query) {
    const node *at = node_at(tree, index);
    tree->work->spent += DISTANCE_WORK * (1 + at->count);
    for (uint32_t i = at->first; i < at->first + at->count; i++) {
        double distance = to_facet(facet_at(tree, i), query->point, query->limit);
        if (distance < query->limit) {
            query->limit = query->takes_any ? 0 : distance;
            query->found = facet_at(tree, i);
        }
    }
    if (at->count)
        return;
    uint32_t children[2] = {index + 1, at->first};
    double distances[2] = {to_box(node_at(tree, children[0]), query->point),
                           to_box(node_at(tree, children[1]), query->point)};
    int nearer = distances[1] < distances[0];
    if (distances[nearer] < query->limit)
        descend(tree, children[nearer], query);
    if (distances[!nearer] < query->limit)
        descend(tree, children[!nearer], query);
}

const facet *facet_tree_any_within(const facet_tree *tree, dvec3 point, double reach) {
    search query = {point, reach * reach, .takes_any = true};
    descend(tree, 0, &query);
    return query.found;
}

const facet *facet_tree_nearest(const facet_tree *tree, dvec3 point, double *distance) {
    search query = {point, .limit = INFINITY};
    descend(tree, 0, &query);
    *distance = sqrt(query.limit);
    return query.found;
}

/* Crossings */

typedef struct ray {
    dvec3 start;
    crossing_visitor *visit;
    void *context;
} ray;

/* Two facets get exactly opposite weights for the edge that they share, so no ray slips between. */
static void cross_facet(const facet *side, const ray *line) {
    double weights[3], sum = 0, z = 0;
    for (int k = 0; k < 3; k++) {
        dvec3 a = dvec3_sub(side->corners[(k + 1) % 3], line->start);
        dvec3 b = dvec3_sub(side->corners[(k + 2) % 3], line->start);
        weights[k] = a.x * b.y - a.y * b.x;
        sum += weights[k];
        z += weights[k] * side->corners[k].z;
    }
    if (weights[0] * weights[1] > 0 && weights[1] * weights[2] > 0 && z / sum > line->start.z)
        line->visit(line->context, z / sum, sum > 0 ? 1 : -1);
}

static void cross_node(const facet_tree *tree, uint32_t index, const ray *line) {
    const node *at = node_at(tree, index);
    dvec3 p = line->start, low = vec3_widen(at->low), high = vec3_widen(at->high);
    tree->work->spent += 1 + at->count;
    if (p.x < low.x || p.x > high.x || p.y < low.y || p.y > high.y || p.z > high.z)
        return;
    for (uint32_t i = at->first; i < at->first + at->count; i++)
        if (!facet_at(tree, i)->is_sheet)
            cross_facet(facet_at(tree, i), line);
    if (!at->count) {
        cross_node(tree, index + 1, line);
        cross_node(tree, at->first, line);
    }
}

void facet_tree_cross(const facet_tree *tree, dvec3 start, crossing_visitor *visit, void *context) {
    /* Models and the points asked about share planes of symmetry. This steps off them, so that a
     * ray does not meet an edge exactly. */
    static const dvec3 aside = {1.4142135623730951e-9, 0.5772156649015329e-9, 0};
    cross_node(tree, 0, &(ray){dvec3_add(start, aside), visit, context});
}
