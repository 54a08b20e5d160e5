/* The first stage: cuts the model by planes until each share of it is nearly convex. */
#ifndef IMPORTER_SOLID_CUTTING_H
#define IMPORTER_SOLID_CUTTING_H

#include "cluster.h"

/* Appends to a list of cluster. False if memory runs out or the work must stop. */
bool cut_model(decomposer *job, byte_buffer *clusters);

#endif
