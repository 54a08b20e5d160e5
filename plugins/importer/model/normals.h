/* Normals for vertices that have none. assimp's own step goes wrong where faces share vertices, as
 * in a PLY file, and takes quadratic time where many meet. */
#ifndef IMPORTER_MODEL_NORMALS_H
#define IMPORTER_MODEL_NORMALS_H

#include <formats/buffer.h>

/* Gives each cairn_vertex whose normal is zero a smooth one. A vertex on a crease is copied for
 * each side of it. False if memory runs out. */
bool normals_complete(byte_buffer *vertices, byte_buffer *indices);

#endif
