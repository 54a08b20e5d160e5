/* Lights and cameras, as the scene's components. */
#ifndef IMPORTER_GLTF_READ_FIXTURES_H
#define IMPORTER_GLTF_READ_FIXTURES_H

#include "gltf/read/reader.h"

/* The illuminance, in lux, that is to look like daylight. */
double fixtures_daylight(reader *self);

/* Gives a record with "light" or "camera", both or neither, for the node's own entity. */
cairn_value fixtures_read(reader *self, const node *owner, double daylight);
/* The same for the entity of the node's parent, where Cairn made this node for one of that
 * entity's components and it has not changed since. Otherwise it is null. */
cairn_value fixtures_kept(reader *self, const node *owner);

#endif
