/* Where a model's nodes put its meshes. */
#ifndef IMPORTER_MODEL_INSTANCES_H
#define IMPORTER_MODEL_INSTANCES_H

#include "model/reader.h"

/* Every instance is copied out, so this counts each as often as it is used. */
#define MAX_MODEL_TRIANGLES MAX_MESH_TRIANGLES

typedef struct instance {
    const struct aiMesh *mesh;
    affine placement;
    const affine *by_vertex; /* unless NULL, a placement for each vertex, in place of that one */
    uint32_t order;          /* in the tree */
} instance;

/* Before any costly step: refuses a model with no triangles or too many, and allows for the rest.
 */
bool instances_check_size(model_reader *reader);
/* Appends those that have triangles, in the tree's order. `root` places the whole tree. */
bool instances_list(model_reader *reader, const affine *root, byte_buffer *instances);

#endif
