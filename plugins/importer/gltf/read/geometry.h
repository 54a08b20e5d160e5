/* A collider's geometry as Cairn's shapes, in the pose of its node and with that node's scale. */
#ifndef IMPORTER_GLTF_GEOMETRY_H
#define IMPORTER_GLTF_GEOMETRY_H

#include "gltf/read/reader.h"

typedef struct solid {
    cairn_value shape;
    mass_data mass; /* from mass_of_shape */
} solid;

/* Gives a list of solids in the reader's arena: none for geometry that is switched off or cannot be
 * carried, and several for a concave mesh that must have volume. */
byte_buffer geometry_read(reader *self, const node *owner, const cairn_value *geometry,
                          bool needs_volume);

/* The heights of a heightfield that Cairn wrote as this geometry; null if it has not `count`. */
cairn_value geometry_heights(reader *self, const cairn_value *geometry, double count);

#endif
