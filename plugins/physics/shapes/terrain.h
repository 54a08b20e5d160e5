/* Meshes and heightfields: one-sided triangles, found by place. Queries are in the shape's frame,
 * allocate nothing, and visit triangles in an order that the shape alone decides. */
#ifndef PHYSICS_SHAPES_TERRAIN_H
#define PHYSICS_SHAPES_TERRAIN_H

#include "shapes/triangle_list.h"

typedef struct terrain {
    struct mesh_node *nodes;  /* mesh: the root is first */
    uint32_t *leaf_triangles; /* mesh: triangles that have an area, in the order of the leaves */
    float steepest_cosine;    /* heightfield: the least y of any triangle's normal */
    triangle_list view;       /* heightfield: empty until somebody draws it */
    uint32_t triangle_count;
    /* On a grid of square columns of `column_width`, no column meets more than `column_triangles`.
     */
    float column_width;
    uint32_t column_triangles;
} terrain;

/* The box within `half` of `origin`, as it moves by up to `reach` times `travel`. */
typedef struct terrain_query {
    dvec3 origin;
    vec3 half;
    dvec3 travel;
    double reach; /* a visitor may lower it; below zero ends the query */
    /* `triangle` is measured from `origin`. The box may only come near it, and it may have no area.
     */
    void (*visit)(struct terrain_query *query, const triangle *triangle, uint32_t index);
} terrain_query;

static inline void terrain_search(const shape *shape, terrain_query *query) {
    shape->traits->search(shape, query);
}

/* The most triangles that a cube of this side can meet, wherever it is. */
static inline double terrain_most_within(const terrain *terrain, double side) {
    double columns = side / terrain->column_width + 2;
    return columns * columns * terrain->column_triangles;
}

/* About how many triangles the query would look at. It may stop anywhere past `most`. */
static inline uint64_t terrain_count(const shape *shape, const terrain_query *query,
                                     uint64_t most) {
    return shape->traits->count(shape, query, most);
}

/* A lower bound on the distance from `point` to the surface, found in constant time. */
float terrain_clearance(const shape *shape, dvec3 point);

/* Gives the shape an empty terrain, and the bounds and radii that go with `bounds`. */
terrain *terrain_create(heap *heap, shape *shape, box3 bounds);
void terrain_destroy(heap *heap, terrain *terrain);

/* Narrows [*enter, *leave] to the times at which start + time * speed is from `low` to `high`;
 * false if none are left. */
static inline bool clip_to_slab(double start, double speed, double low, double high, double *enter,
                                double *leave) {
    if (speed == 0)
        return start >= low && start <= high && *enter <= *leave;
    double first = (low - start) / speed, second = (high - start) / speed;
    *enter = dmaximum(*enter, dminimum(first, second));
    *leave = dminimum(*leave, dmaximum(first, second));
    return *enter <= *leave;
}

/* The times at which the query's box, made wider by `slack`, is within the shape's bounds. */
bool terrain_query_span(const shape *shape, const terrain_query *query, double slack, double *enter,
                        double *leave);

#endif
