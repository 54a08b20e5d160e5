/* Meshes for what is drawn. Each gives a mesh's index, or null if there is nothing to draw. */
#ifndef IMPORTER_GLTF_SURFACES_H
#define IMPORTER_GLTF_SURFACES_H

#include "gltf/write/paints.h"

/* At its true size. */
cairn_value surfaces_of_shape(writer *self, const collider *part, paint look);
/* `model` is the scene's record. The mesh is still to be scaled, by `scale`. */
cairn_value surfaces_of_model(writer *self, label owner, const cairn_value *model, dvec3 scale,
                              paint look);

#endif
