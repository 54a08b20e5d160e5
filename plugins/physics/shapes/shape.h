/* Shapes: immutable geometry, shared between parts. */
#ifndef PHYSICS_SHAPES_SHAPE_H
#define PHYSICS_SHAPES_SHAPE_H

#include "core/heap.h"
#include "core/vector.h"

#include <cairn/physics.h>

/* The limits of a definition, in metres. */
#define SMALLEST_SHAPE_SIZE 1e-4f /* a size, radius, spacing or cylinder's length */
#define LARGEST_SHAPE_SIZE 1e6f   /* those, and any coordinate or height */

enum {
    MOST_HULL_POINTS = 1 << 18,
    MOST_HULL_VERTICES = 1 << 14, /* the points that turn out to be corners */
    MOST_MESH_VERTICES = 1 << 24,
    MOST_MESH_TRIANGLES = 1 << 24,
    MOST_HEIGHTFIELD_SAMPLES = 1 << 25
};

/* A shape as world text gives it. Members that its type does not use are ignored.
 *
 * A wedge has its full height at -z and falls to nothing at +z. Each cell of a heightfield is cut
 * along the diagonal from (column + 1, row) to (column, row + 1). */
typedef struct shape_definition {
    cairn_shape_type type;
    vec3 size;            /* box, wedge */
    float radius, length; /* sphere, capsule, cylinder */
    uint32_t vertex_count, triangle_count;
    const vec3 *vertices;      /* a hull's points, a mesh's vertices */
    const uint32_t *triangles; /* three a triangle: a mesh's, or a cooked hull's */
    uint32_t columns, rows;    /* heightfield */
    float spacing[2];
    const float *heights;
} shape_definition;

typedef struct shape {
    /* Makes this same shape again. A hull's is cooked: it has triangles, so qhull is not asked. */
    shape_definition definition;
    uint64_t hash; /* of the definition; never zero */

    box3 bounds;        /* zero for a plane */
    vec3 centre;        /* of volume; the origin for a shape without any */
    float volume;       /* zero for a point, plane, mesh or heightfield */
    symmetric3 inertia; /* about the centre, for 1 kg */
    float outer_radius; /* from the centre: holds the whole shape; INFINITY for a plane */
    float inner_radius; /* from the centre: lies within the shape; zero where the volume is */
    /* How far turning by one radian about the centre can move the surface along its normal: zero
     * for a sphere, at most outer_radius. */
    float sweep_radius;

    union {
        struct polyhedron *polyhedron; /* box, wedge, hull */
        struct terrain *terrain;       /* mesh, heightfield */
    };
} shape;

static inline bool shape_is_convex(const shape *shape) {
    return shape->definition.type < CAIRN_SHAPE_PLANE;
}

/* Copies what it keeps. NULL, with the key and the cause, for a definition that is not valid;
 * counts past the limits are refused before any array is read. */
shape *shape_create(heap *heap, const shape_definition *definition, cairn_error *error);
void shape_destroy(heap *heap, shape *shape);

/* May build, and keep, the triangles that the view points to. */
void shape_view(heap *heap, shape *shape, cairn_shape_view *view);

typedef struct submerged {
    float volume;
    vec3 centroid;
} submerged;

/* The piece of a shape where dot(up, point) <= level, all in the shape's frame. */
submerged shape_submerged(const shape *shape, vec3 up, float level);

#endif
