/* Triangles for shapes. Those of a fixed form are 1 m each way, centred, and scaled when drawn.
 * Link cairn_looks. */
#ifndef FORMATS_TESSELLATE_H
#define FORMATS_TESSELLATE_H

#include "buffer.h"

#include <cairn/physics.h>
#include <cairn/renderer.h>

#define POINT_DIAMETER 0.06f /* m: a particle has no size, and this can be seen and clicked */

/* Zero is empty. A failure sticks in the buffers. */
typedef struct mesh_builder {
    byte_buffer vertices; /* cairn_vertex */
    byte_buffer indices;  /* uint32_t */
} mesh_builder;

void tessellate_box(mesh_builder *mesh);
void tessellate_wedge(mesh_builder *mesh);

/* Round about y, with `sides` to a full turn. */
void tessellate_cylinder(mesh_builder *mesh, int sides);
void tessellate_cone(mesh_builder *mesh, int sides);
/* 1 m across, with `length` between its caps' centres: a sphere if that is zero. */
void tessellate_capsule(mesh_builder *mesh, int sides, float length);
/* A spring's wire: 1 m across, and `length` from end to end. */
void tessellate_coil(mesh_builder *mesh, int sides, float length);

/* Smooth where faces meet gently, and faceted at a crease. Maps are draped over it from above. */
void tessellate_triangles(mesh_builder *mesh, const cairn_shape_view *shape);

#endif
