/* A run as an animation of the nodes that move. */
#ifndef IMPORTER_GLTF_BAKING_H
#define IMPORTER_GLTF_BAKING_H

#include "gltf/write/writer.h"

#include <cairn/gltf.h>

/* The last stage, since it moves the world on. */
void baking_write(writer *self, const cairn_gltf_run *run);

#endif
