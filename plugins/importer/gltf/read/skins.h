/* Cairn bends no mesh, so one that has a skin is fixed to the skin's first joint. */
#ifndef IMPORTER_GLTF_SKINS_H
#define IMPORTER_GLTF_SKINS_H

#include "gltf/read/reader.h"

/* Once each node has its carrier. */
void skins_read(reader *self);

#endif
