/* An image as one number a pixel, at the full depth of its file. */
#ifndef IMPORTER_IMAGES_LEVELS_H
#define IMPORTER_IMAGES_LEVELS_H

#include <cairn/base.h>

/* Rows from the top. The caller frees `samples`. */
typedef struct levels {
    uint32_t width, height;
    float *samples; /* a colour's is the mean of its channels */
    double white;   /* zero if the samples are signed or floats, and so are measurements */
} levels;

#endif
