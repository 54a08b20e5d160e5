/* Stands a picture up as its EXIF orientation says. */
#ifndef IMPORTER_IMAGES_ORIENTATION_H
#define IMPORTER_IMAGES_ORIENTATION_H

#include <cairn/base.h>

/* For pixels of four bytes. Frees `pixels` unless it returns them; NULL if memory runs out. */
void *turn_upright(void *pixels, uint32_t *width, uint32_t *height, unsigned orientation);

#endif
