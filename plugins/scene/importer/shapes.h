/* Collision shapes, as world text, for models and images. */
#ifndef IMPORTER_SHAPES_H
#define IMPORTER_SHAPES_H

#include "image.h"

/* A model's point p lies at (p - pivot) * scale in its part. */
typedef struct fit {
    float low[3], high[3]; /* the model's bounds */
    double pivot[3], scale;
} fit;

/* Finds the bounds only. */
fit measure_model(const source *model);

void write_hull(const source *model, const fit *fitted, json_writer *writer);
/* Fails only when memory runs out. */
bool write_terrain(const source *model, const fit *fitted, json_writer *writer);
/* White is `height` high. The top of the picture is at z = 0. */
void write_heightfield(const image *picture, double spacing, double height, json_writer *writer);

#endif
