/* An image as the samples of a heightfield. */
#ifndef IMPORTER_HEIGHTMAP_H
#define IMPORTER_HEIGHTMAP_H

#include "images/levels.h"
#include "source.h"

/* Upright, and with every sample finite. Errors start with the path. The caller frees the samples
 * whatever the outcome. */
bool heightmap_read(const services *tools, const char *path, levels *read, cairn_error *error);

/* Averages squares of samples until no side is longer than `side`. Gives the squares' side. */
uint32_t heightmap_shrink(levels *read, uint32_t side);

#endif
