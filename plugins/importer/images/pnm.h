/* Netpbm's grey and colour maps, of which SDL2_image reads only eight bits. */
#ifndef IMPORTER_IMAGES_PNM_H
#define IMPORTER_IMAGES_PNM_H

#include "images/header.h"
#include "images/levels.h"

/* False if it is no such file. */
bool pnm_read_header(cairn_bytes file, image_header *header);
/* For a deep one. `read` has its sizes and its room already. */
bool pnm_read_levels(cairn_bytes file, levels *read, cairn_error *error);

#endif
