/* Pictures as PNG, by libpng. Link cairn_png. */
#ifndef FORMATS_PNG_H
#define FORMATS_PNG_H

#include "buffer.h"

/* Appends an opaque picture, given as rows of sRGB RGBA from the top. */
bool png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, byte_buffer *file,
                cairn_error *error);
/* The same, but it keeps their alpha. */
bool png_encode_with_alpha(const uint8_t *pixels, uint32_t width, uint32_t height,
                           byte_buffer *file, cairn_error *error);

#endif
