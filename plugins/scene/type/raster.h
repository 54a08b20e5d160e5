/* Turns a block of glyphs into a picture. */
#ifndef SCENE_TYPE_RASTER_H
#define SCENE_TYPE_RASTER_H

#include "typeset.h"

/* Ems between a block and the edges of its plate, across and down. */
#define PLATE_PADDING_X 0.45f
#define PLATE_PADDING_Y 0.2f

/* What a picture covers, in ems. The block is at its centre. */
typedef struct text_extent {
    float width, height;
} text_extent;

static inline text_extent plate_extent(const text_block *block) {
    return (text_extent){block->width + 2 * PLATE_PADDING_X, block->height + 2 * PLATE_PADDING_Y};
}

/* Holds the plate, and strokes that reach past it. */
text_extent ink_extent(const text_block *block);

typedef struct raster {
    uint32_t width, height;
    float resolution; /* pixels to an em */
    uint8_t *pixels;  /* the caller's room for RGBA rows from the top */
} raster;

/* White, with the share of each pixel that the letters cover as its alpha. */
void raster_letters(const text_block *block, const raster *picture);

/* Takes such a picture to sRGB: its letters in `color`, over a rounded plate in `background`, or
 * with no plate over a shadow that keeps them legible on anything. Colours are linear. */
void raster_finish(const text_block *block, const raster *picture, const float color[4],
                   const float background[4]);

#endif
