/* The tree of nodes as a tree of entities, with their models, materials, lights and cameras. */
#ifndef IMPORTER_GLTF_READ_ENTITIES_H
#define IMPORTER_GLTF_READ_ENTITIES_H

#include "gltf/read/reader.h"

/* Unless `top_name` is NULL, one entity of that name holds all the others. */
void entities_read(reader *self, const char *top_name);

#endif
