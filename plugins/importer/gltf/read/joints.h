/* A constraint, or a few, for each joint. */
#ifndef IMPORTER_GLTF_READ_JOINTS_H
#define IMPORTER_GLTF_READ_JOINTS_H

#include "gltf/read/reader.h"

void joints_read(reader *self);

#endif
