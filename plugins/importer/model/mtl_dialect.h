/* An OBJ material's map may be scaled by -s and moved by -o. assimp passes over both, and loses the
 * map's name unless each has all three of its numbers. */
#ifndef IMPORTER_MODEL_MTL_DIALECT_H
#define IMPORTER_MODEL_MTL_DIALECT_H

#include "model/reader.h"

#include <assimp/material.h>

/* Notes those options in the reader, and gives the file without them. */
void mtl_dialect_rewrite(model_reader *reader, cairn_bytes file, byte_buffer *rewritten);
/* Leaves `mapping` alone unless that material's map of that file had them. */
void mtl_dialect_find(const model_reader *reader, const char *material, const char *map,
                      struct aiUVTransform *mapping);

#endif
