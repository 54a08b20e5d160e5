/* A joint for each constraint that glTF can describe. The others, and the forces, go into the
 * file's extras. */
#ifndef IMPORTER_GLTF_CONSTRAINTS_H
#define IMPORTER_GLTF_CONSTRAINTS_H

#include "gltf/write/writer.h"

void constraints_write(writer *self);

#endif
