/* From a model's instances to its submeshes: one mesh for each material. */
#ifndef IMPORTER_MODEL_MESHES_H
#define IMPORTER_MODEL_MESHES_H

#include "model/reader.h"

/* Reorders the list of instances. */
bool meshes_read(model_reader *reader, byte_buffer *instances);

#endif
