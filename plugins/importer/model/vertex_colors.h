/* A world's meshes have no vertex colours, so a model's become its colour map. */
#ifndef IMPORTER_MODEL_VERTEX_COLORS_H
#define IMPORTER_MODEL_VERTEX_COLORS_H

#include "model/reader.h"

/* `colors` has an aiColor4D for each vertex, or none. It may replace the vertices and the indices.
 * `mesh` is one of those that they came from. */
bool vertex_colors_bake(model_reader *reader, const struct aiMesh *mesh, const byte_buffer *colors,
                        byte_buffer *vertices, byte_buffer *indices, submesh *look);

#endif
