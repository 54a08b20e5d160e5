/* Makes the parts of each node that has a motion into one body, with that motion's mass and
 * velocity, and finds the part that carries each node. */
#ifndef IMPORTER_GLTF_READ_BODIES_H
#define IMPORTER_GLTF_READ_BODIES_H

#include "gltf/read/reader.h"

void bodies_read(reader *self);

#endif
