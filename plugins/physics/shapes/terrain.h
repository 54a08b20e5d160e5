/* Meshes and heightfields: one-sided triangles, found by place. Queries are in the shape's frame,
 * allocate nothing, and visit triangles in an order that the shape alone decides. */
#ifndef PHYSICS_SHAPES_TERRAIN_H
#define PHYSICS_SHAPES_TERRAIN_H

#include "core/float4.h"
#include "shapes/triangle_list.h"

typedef struct terrain {
    struct mesh_node *nodes;  /* mesh: the root is first */
    uint32_t *leaf_triangles; /* mesh: triangles that have an area, in the order of the leaves */
    float steepest_cosine;    /* heightfield: the least y of any triangle's normal */
    triangle_list view;       /* heightfield: empty until somebody draws it */
    uint8_t *bends;           /* by triangle: see terrain_bends() */
    uint32_t triangle_count;
    /* On a grid of square columns of `column_width`, no column meets more than `column_triangles`.
     */
    float column_width;
    uint32_t column_triangles;
} terrain;

/* Up to four triangles, rounded to floats. Spare lanes hold numbers that mean nothing. */
typedef struct triangle_block {
    vec3x4 corners[3];
    float4 bends; /* see terrain_bends() */
    uint32_t indices[4], count;
} triangle_block;

/* The box within `half` of `origin`, as it moves by up to `reach` times `travel`. */
typedef struct terrain_query {
    dvec3 origin;
    vec3 half;
    dvec3 travel;
    double reach; /* a visitor may lower it; below zero ends the query */
    /* `triangle` is measured from `origin`. The box may only come near it, and it may have no area.
     */
    void (*visit)(struct terrain_query *query, const triangle *triangle, uint32_t index);
    /* Takes the place of `visit`, for a visitor that will pass most triangles over. */
    void (*visit_block)(struct terrain_query *query, const triangle_block *block);
    float radius; /* with that: the box is rounded off to this distance from its middle */
} terrain_query;

static inline void terrain_search(const shape *shape, terrain_query *query) {
    shape->traits->search(shape, query);
}

/* One of the triangles that a search finds, measured from `origin`. */
static inline triangle terrain_triangle(const shape *shape, uint32_t index, dvec3 origin) {
    return shape->traits->triangle_at(shape, index, origin);
}

/* No two unit normals differ by more. */
#define ANY_BEND 2.0f

/* The most by which each triangle's normal differs from that of any other that it touches, and so
 * from the surface's at its edges and corners. At the terrain's rim that is ANY_BEND. */
static inline float4 terrain_bends(const terrain *terrain, const uint32_t triangles[4]) {
    const uint8_t *bends = terrain->bends;
    float4 roots = __builtin_convertvector(
        (mask4){bends[triangles[0]], bends[triangles[1]], bends[triangles[2]], bends[triangles[3]]},
        float4);
    return roots * roots * (ANY_BEND / (UINT8_MAX * UINT8_MAX));
}

/* bends.c: a terrain's `bends`. */
uint8_t *bends_of_mesh(heap *heap, const triangle_list *surface);
uint8_t *bends_of_grid(heap *heap, const shape_definition *grid);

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
