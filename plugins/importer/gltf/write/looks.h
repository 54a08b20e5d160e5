/* The scene's entities as nodes, and a mesh for each part whose own shape is drawn. */
#ifndef IMPORTER_GLTF_LOOKS_H
#define IMPORTER_GLTF_LOOKS_H

#include "gltf/write/writer.h"

void looks_write(writer *self);

#endif
