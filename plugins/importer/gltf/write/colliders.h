/* A node with a collider for each part, and a motion for each body of attached parts. */
#ifndef IMPORTER_GLTF_COLLIDERS_H
#define IMPORTER_GLTF_COLLIDERS_H

#include "gltf/write/writer.h"

/* The first stage, since a part's node has the part's own index. */
void colliders_write(writer *self);

#endif
