/* A mesh's primitive as triangles. */
#ifndef IMPORTER_GLTF_PRIMITIVES_H
#define IMPORTER_GLTF_PRIMITIVES_H

#include "gltf/read/reader.h"

/* Zero is empty. */
typedef struct triangles {
    byte_buffer vertices; /* cairn_vertex */
    byte_buffer indices;  /* uint32_t, three a triangle */
} triangles;

typedef struct primitive_use {
    bool is_drawn; /* otherwise only positions are read */
    uint32_t uv_set;
    affine place;
} primitive_use;

/* False after a failure, and for a primitive that has no triangles. Release `made` either way. */
bool primitive_read(reader *self, const cairn_value *mesh, const cairn_value *primitive,
                    primitive_use use, triangles *made);
void triangles_release(triangles *made);

/* Counts vertices, triangles and nodes towards the limit on what is drawn, or on what collides. A
 * small file could otherwise use one large mesh any number of times. */
bool spend_elements(reader *self, const cairn_value *at, bool is_drawn, uint64_t count);

#endif
