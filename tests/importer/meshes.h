/* Meshes whose measures are known. Each function adds to what is there. */
#ifndef TESTS_IMPORTER_MESHES_H
#define TESTS_IMPORTER_MESHES_H

#include "solid/decomposition.h"

#include <formats/list.h>

/* Zero is empty. No two triangles share a vertex, as in an STL file. */
typedef struct test_mesh {
    byte_buffer points, indices;
} test_mesh;

indexed_mesh mesh_view(const test_mesh *mesh);
void mesh_release(test_mesh *mesh);
/* Writes it as an OBJ file, releases it, and gives the path. */
const char *mesh_save(test_mesh *mesh, const char *path);

void mesh_add_triangle(test_mesh *mesh, dvec3 a, dvec3 b, dvec3 c);
/* Its last two triangles are its top. */
void mesh_add_box(test_mesh *mesh, dvec3 low, dvec3 high);
/* Sweeps a line of (radius, height) pairs about y. The solid is on the line's left. */
void mesh_add_lathe(test_mesh *mesh, const double (*profile)[2], size_t count, int sides);

/* 0.5 m in radius and 0.8 m high, on the origin, with a wall and a floor of 0.06 m. */
void mesh_add_cup(test_mesh *mesh, int sides);
/* About y. `ripple` varies the tube's radius by that share. */
void mesh_add_ring(test_mesh *mesh, double radius, double tube, int sides, double ripple);
/* About y, 0.1 m thick, with a bore of 0.1 m, roots at 0.42 m and tips at 0.5 m. A tooth is on x.
 */
void mesh_add_gear(test_mesh *mesh, int teeth);

#endif
