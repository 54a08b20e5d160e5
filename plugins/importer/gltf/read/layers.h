/* Collision filters as layers. */
#ifndef IMPORTER_GLTF_LAYERS_H
#define IMPORTER_GLTF_LAYERS_H

#include "gltf/read/reader.h"

/* Gives each part its layer, and fills in the reader's layers: those that the world lacks. */
void layers_read(reader *self);

#endif
