/* The first stage: cuts the model by planes until each share of it is nearly convex. */
#ifndef IMPORTER_SOLID_CUTTING_H
#define IMPORTER_SOLID_CUTTING_H

#include "cluster.h"

/* The share of the progress meter at which it starts, and ends. */
#define CUTTING_STARTS 0.1
#define CUTTING_ENDS 0.6

/* Appends to a list of cluster. False if memory runs out or the caller cancels. */
bool cut_model(decomposer *job, byte_buffer *clusters);

#endif
