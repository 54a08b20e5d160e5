/* Ropes, rods and springs, which the scene draws with no entity, as straight cords. */
#ifndef IMPORTER_GLTF_TETHERS_H
#define IMPORTER_GLTF_TETHERS_H

#include "gltf/write/writer.h"

void tethers_write(writer *self);
/* Where the cord of a constraint in this state is. It has no size once that has broken. */
dtransform tether_pose(const cairn_constraint_state *state, dvec3 *scale);

#endif
