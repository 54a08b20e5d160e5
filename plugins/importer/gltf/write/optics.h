/* The scene's lights and cameras. Each is a node of its own below its entity's, since in glTF they
 * stand at their node's origin and face along its −z. */
#ifndef IMPORTER_GLTF_OPTICS_H
#define IMPORTER_GLTF_OPTICS_H

#include "gltf/write/writer.h"

/* `scale` is the entity's, which its node does not have. */
void optics_write_light(writer *self, size_t parent, const cairn_value *entity, dvec3 scale);
void optics_write_camera(writer *self, size_t parent, const cairn_value *entity);

#endif
