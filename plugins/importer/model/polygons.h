/* Cuts a face into triangles. assimp's own step covers the notch of a concave face if a corner lies
 * on a diagonal, as one does in a plain L. */
#ifndef IMPORTER_MODEL_POLYGONS_H
#define IMPORTER_MODEL_POLYGONS_H

#include <assimp/mesh.h>
#include <formats/buffer.h>

/* Appends three of the mesh's vertex numbers for each, wound as the face is. A point or a line
 * gives none. If memory runs out, `triangles` says so. */
void polygon_triangulate(const struct aiMesh *mesh, const struct aiFace *face,
                         byte_buffer *triangles);

#endif
