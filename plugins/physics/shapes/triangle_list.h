/* Indexed triangles, counter-clockwise seen from outside. */
#ifndef PHYSICS_SHAPES_TRIANGLE_LIST_H
#define PHYSICS_SHAPES_TRIANGLE_LIST_H

#include "core/precise.h"
#include "shapes/shape.h"

typedef struct triangle_list {
    uint32_t vertex_count, triangle_count;
    const vec3 *vertices;
    const uint32_t *triangles;
} triangle_list;

typedef struct triangle {
    dvec3 corners[3];
} triangle;

static inline triangle_list definition_triangles(const shape_definition *definition) {
    return (triangle_list){definition->vertex_count, definition->triangle_count,
                           definition->vertices, definition->triangles};
}

/* One of the list's triangles, measured from `origin`. */
static inline triangle triangle_from(const triangle_list *list, uint32_t index, dvec3 origin) {
    const uint32_t *corners = list->triangles + 3 * (size_t)index;
    return (triangle){{dvec3_sub(vec3_widen(list->vertices[corners[0]]), origin),
                       dvec3_sub(vec3_widen(list->vertices[corners[1]]), origin),
                       dvec3_sub(vec3_widen(list->vertices[corners[2]]), origin)}};
}

static inline triangle triangle_shift(const triangle *from, dvec3 by) {
    return (triangle){{dvec3_add(from->corners[0], by), dvec3_add(from->corners[1], by),
                       dvec3_add(from->corners[2], by)}};
}

/* Twice its area, along its normal. */
static inline dvec3 triangle_area(const triangle *triangle) {
    return dvec3_area(triangle->corners[0], triangle->corners[1], triangle->corners[2]);
}

static inline double triangle_longest_squared(const triangle *triangle) {
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        dvec3 edge = dvec3_sub(triangle->corners[i], triangle->corners[(i + 1) % 3]);
        longest = dmaximum(longest, dvec3_dot(edge, edge));
    }
    return longest;
}

/* The largest dot(corner, direction). */
static inline double triangle_highest(const triangle *triangle, dvec3 direction) {
    const dvec3 *corners = triangle->corners;
    return dmaximum(dvec3_dot(direction, corners[0]),
                    dmaximum(dvec3_dot(direction, corners[1]), dvec3_dot(direction, corners[2])));
}

/* Six times the signed volume of the tetrahedron that it makes with the origin. */
static inline double triangle_volume(const triangle *triangle) {
    return dvec3_dot(triangle->corners[0], triangle_area(triangle));
}

static inline dvec3 triangle_sum(const triangle *triangle) {
    return dvec3_add(dvec3_add(triangle->corners[0], triangle->corners[1]), triangle->corners[2]);
}

static inline box3 bounds_of(const vec3 *points, uint32_t count) {
    box3 bounds = {points[0], points[0]};
    for (uint32_t i = 1; i < count; i++)
        bounds = box3_union(bounds, (box3){points[i], points[i]});
    return bounds;
}

#endif
