/* From assimp's materials to a scene's. */
#ifndef IMPORTER_MODEL_MATERIALS_H
#define IMPORTER_MODEL_MATERIALS_H

#include "model/reader.h"

/* A world's vertex has one texture coordinate, and its material only scales that. So the rest of a
 * texture's transform is applied to the vertices. */
typedef struct uv_mapping {
    unsigned set;
    double rows[2][3]; /* u and v, each from assimp's u, its v and 1 */
} uv_mapping;

/* Gives all of the mesh's submesh but its geometry. */
submesh submesh_look(model_reader *model, const struct aiMesh *mesh, uv_mapping *mapping);

#endif
