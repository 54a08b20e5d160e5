/* Layers and groups as collision filters. Each is a system, and a part shuns those that it does not
 * collide with. */
#ifndef IMPORTER_GLTF_FILTERS_H
#define IMPORTER_GLTF_FILTERS_H

#include "gltf/write/writer.h"

typedef struct filters {
    cairn_value shunned; /* a record: for each layer that has a part, a list of layers */
} filters;

/* Once the parts have formed their bodies. */
filters filters_survey(writer *self);
/* Null for a part that collides with all. */
cairn_value filters_describe(writer *self, const filters *rules, const collider *part);

#endif
