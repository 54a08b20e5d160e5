/* Images, through SDL2_image. */
#ifndef IMPORTER_IMAGE_H
#define IMPORTER_IMAGE_H

#include "source.h"

/* RGBA rows from the top. The caller frees `pixels`. */
typedef struct image {
    uint32_t width, height;
    uint8_t *pixels;
} image;

/* `format` is an extension without its dot, for the formats that have no signature. */
bool image_decode(cairn_bytes file, const char *format, image *picture, cairn_error *error);
/* Errors start with the path. */
bool image_read(const services *tools, const char *path, image *picture, cairn_error *error);

/* Averages squares of pixels until no side is longer than `side`. Gives the squares' side. */
uint32_t image_shrink(image *picture, uint32_t side);

/* Adds it as a texture, shrunk first if it is too large. */
bool source_add_image(const services *tools, source *file, image *picture, const char *path,
                      const char *label, cairn_error *error);

#endif
