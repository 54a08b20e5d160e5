/* A convex polyhedron, laid out for the narrow phase.
 *
 * Its triangles are the truth. Its faces, which gather triangles that are coplanar or nearly so,
 * are what contacts are clipped to.
 */
#ifndef PHYSICS_SHAPES_POLYHEDRON_H
#define PHYSICS_SHAPES_POLYHEDRON_H

#include "core/float4.h"
#include "shapes/triangle_list.h"

enum {
    MOST_FACE_CORNERS = 32,    /* a face with more keeps those that matter most to its area */
    MOST_SCANNED_VERTICES = 96 /* beyond this, climbing along edges beats looking at them all */
};

/* Four corners of a polygon, counter-clockwise. Its first corner fills out its last block. */
typedef struct corner_block {
    vec3x4 points;
    uint4 vertices;
} corner_block;

typedef struct polyhedron_face {
    vec3 normal;
    float offset;
    uint32_t first_block, count; /* of corners */
} polyhedron_face;

/* An edge that leaves a vertex. */
typedef struct polyhedron_spoke {
    vec3 direction;
    uint16_t vertex;
    uint16_t faces[2];
} polyhedron_spoke;

/* One allocation holds it all. */
typedef struct polyhedron {
    uint32_t block_count, face_count;
    /* Zero, or the height of slivers that may stand between a vertex and a face that it is on. */
    float sliver_height;
    const vec3x4 *blocks; /* the vertices in fours; the last repeats to fill its block */
    const polyhedron_face *faces;
    const corner_block *corners;
    const uint32_t *first_spoke; /* for each vertex, and one more */
    const polyhedron_spoke *spokes;
    triangle_list surface;
} polyhedron;

/* Sets the shape's polyhedron, bounds, radii and mass from a closed, convex surface. */
void polyhedron_build(heap *heap, const triangle_list *surface, shape *shape);

typedef struct solid_measures {
    double volume, area;
    dvec3 centre;
    symmetric3 inertia; /* about the centre, for 1 kg */
} solid_measures;

/* Without a volume above zero, the rest means nothing. */
solid_measures solid_measure(const triangle_list *surface);

/* From half the thickness of a plate to two thirds of the radius of a ball. */
static inline double solid_thickness(const solid_measures *solid) {
    return 2 * solid->volume / solid->area;
}

/* Zero for a triangle too thin, in a solid so thick, for its normal to be trusted. */
dvec3 solid_normal(const triangle *triangle, double thickness);

/* The triangle corners at each vertex: corner c is of triangle c / 3. */
typedef struct vertex_fans {
    uint32_t *first; /* for each vertex, and one more; releasing it releases `corners` too */
    uint32_t *corners;
} vertex_fans;

vertex_fans vertex_fans_create(heap *heap, const triangle_list *surface);

static inline uint32_t next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* For each corner, one whose edge runs the opposite way; NONE where there is none. The caller
 * releases the array. */
uint32_t *find_twins(heap *heap, const triangle_list *surface, const vertex_fans *fans);

typedef struct face_list {
    ARRAY(polyhedron_face) faces;
    ARRAY(corner_block) corners;
    float sliver_height;
    uint32_t *face_of; /* for each triangle */
} face_list;

face_list face_list_create(heap *heap, const triangle_list *surface, const vertex_fans *fans,
                           double thickness);
void face_list_destroy(heap *heap, face_list *list);

uint32_t polyhedron_climb(const polyhedron *polyhedron, vec3 direction);

/* The largest dot(vertex, direction), from a look at every vertex. */
static inline float polyhedron_scan(const polyhedron *polyhedron, vec3 direction) {
    vec3x4 along = vec3x4_all(direction);
    float4 best = vec3x4_dot(polyhedron->blocks[0], along);
    for (uint32_t i = 1; i < polyhedron->block_count; i++)
        best = float4_max(best, vec3x4_dot(polyhedron->blocks[i], along));
    return float4_largest(best)[0];
}

/* The vertex that is furthest along `direction`. */
static inline uint32_t polyhedron_support(const polyhedron *polyhedron, vec3 direction) {
    if (polyhedron->block_count > MOST_SCANNED_VERTICES / 4)
        return polyhedron_climb(polyhedron, direction);
    vec3x4 along = vec3x4_all(direction);
    float4 index = {0, 1, 2, 3}, best_index = index;
    float4 best = vec3x4_dot(polyhedron->blocks[0], along);
    for (uint32_t i = 1; i < polyhedron->block_count; i++) {
        float4 reach = vec3x4_dot(polyhedron->blocks[i], along);
        index += 4;
        best_index = float4_max(best_index, float4_keep(reach > best, index));
        best = float4_max(best, reach);
    }
    /* The lowest index among equals, so never a repeat that fills the last block. */
    float4 losers = float4_keep(best < float4_largest(best), float4_all(MOST_SCANNED_VERTICES));
    return (uint32_t)(int32_t)float4_smallest(best_index + losers)[0];
}

#endif
