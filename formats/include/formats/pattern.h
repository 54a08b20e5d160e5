/* Wood grain, brushed metal and the like: textures that are computed, so that no world stores them.
 * Each repeats every metre, runs along u, and is light, since it multiplies a colour.
 * Link cairn_looks. */
#ifndef FORMATS_PATTERN_H
#define FORMATS_PATTERN_H

#include <stdint.h>

typedef enum surface_pattern {
    PATTERN_NONE,
    PATTERN_GRAIN,
    PATTERN_PLANKS,
    PATTERN_BRUSHED,
    PATTERN_TREAD,
    PATTERN_CRACKS,
    PATTERN_SPECKLE,
    PATTERN_BRICKS,
    PATTERN_STRANDS,
    PATTERN_COUNT
} surface_pattern;

/* As world text has them. It ends with NULL. */
extern const char *const pattern_names[PATTERN_COUNT + 1];

/* PATTERN_NONE for any other name. */
surface_pattern pattern_named(const char *name);

/* Linear red, green and blue, each from 0 to 1, at a point in metres. */
void pattern_tint(surface_pattern which, float u, float v, float tint[3]);

/* Fills `side` rows of as many sRGB RGBA pixels with one square metre. */
void pattern_draw(surface_pattern which, uint32_t side, uint8_t *pixels);

#endif
