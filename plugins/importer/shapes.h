/* Collision shapes, as values, for models and images. */
#ifndef IMPORTER_SHAPES_H
#define IMPORTER_SHAPES_H

#include "image.h"

#include <formats/dvector.h>

/* A model's point p lies at (p - pivot) * scale in its part. */
typedef struct fit {
    dbox3 bounds; /* of the model */
    dvec3 pivot;
    double scale;
} fit;

dbox3 measure_model(const source *model);

/* If memory runs out, the arena says so. */
cairn_value make_hull(arena *memory, const source *model, const fit *fitted);
cairn_value make_terrain(arena *memory, const source *model, const fit *fitted);
/* White is `height` high. The top of the picture is at z = 0. */
cairn_value make_heightfield(arena *memory, const image *picture, double spacing, double height);

#endif
