/* Collision shapes, as values, for models and images. */
#ifndef IMPORTER_SHAPES_H
#define IMPORTER_SHAPES_H

#include "images/levels.h"
#include "solid/decomposition.h"
#include "source.h"

#include <formats/dvector.h>

/* A model's point p lies at (p - pivot) * scale in its part. */
typedef struct fit {
    dbox3 bounds; /* of the model */
    dvec3 pivot;
    double scale;
} fit;

vec3 fitted_point(const fit *fitted, vec3 point);

static inline double longest_side(dbox3 bounds) {
    return dvec3_at(dbox3_size(bounds), dvec3_longest_axis(dbox3_size(bounds)));
}

dbox3 measure_model(const source *model);
bool has_area(const source *model);
/* The normal of the plane that the model lies in, or zero if it is not flat. */
dvec3 flat_normal(const source *model, dbox3 bounds);

/* If memory runs out, the arena says so. A flat model's hull is as thick as a sheet. */
cairn_value make_hull(arena *memory, const source *model, const fit *fitted);
cairn_value make_piece(arena *memory, const convex_piece *piece);
cairn_value make_terrain(arena *memory, const source *model, const fit *fitted);
/* A sample of `white` is `height` high. The top of the picture is at z = 0. */
cairn_value make_heightfield(arena *memory, const levels *picture, double spacing, double height,
                             double white);

#endif
