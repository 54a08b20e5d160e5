/* TIFF through libtiff, for the samples that SDL2_image cuts to eight bits or refuses. */
#ifndef IMPORTER_IMAGES_TIFF_H
#define IMPORTER_IMAGES_TIFF_H

#include "images/header.h"
#include "images/levels.h"

bool tiff_read_header(cairn_bytes file, image_header *header, cairn_error *error);
/* For a deep one. `read` has its sizes and its room already. */
bool tiff_read_levels(cairn_bytes file, levels *read, cairn_error *error);

#endif
