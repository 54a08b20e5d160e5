/* Images, through SDL2_image. */
#ifndef IMPORTER_IMAGE_H
#define IMPORTER_IMAGE_H

#include "images/header.h"
#include "source.h"

/* RGBA rows from the top. The caller frees `pixels`. */
typedef struct image {
    uint32_t width, height;
    uint8_t *pixels;
} image;

/* `format` is an extension without its dot, for the formats that have no signature. */
bool image_decode(cairn_bytes file, const char *format, image *picture, cairn_error *error);

/* A photograph may state that it is to be turned. A model's coordinates take no notice of that. */
typedef enum pixel_order { PIXELS_AS_STORED, PIXELS_UPRIGHT } pixel_order;

/* For the content of the file at `path`. */
bool image_decode_as(cairn_bytes file, const char *path, pixel_order order, image *picture,
                     cairn_error *error);
/* Errors start with the path. */
bool image_read(const services *tools, const char *path, pixel_order order, image *picture,
                cairn_error *error);

/* Adds it as a texture, shrunk first if it is too large. */
bool source_add_image(const services *tools, source *file, image *picture, const char *path,
                      const char *label, cairn_error *error);

#endif
