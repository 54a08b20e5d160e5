/* Shapes as world text, stretched and reflected. */
#ifndef EDITOR_DOCUMENT_SHAPES_H
#define EDITOR_DOCUMENT_SHAPES_H

#include "document/space.h"

/* The full size of a box, wedge, sphere, capsule or cylinder; zero for any other. */
vector shape_size(const json_t *shape);

/* A new shape, stretched along its own axes. A round one stays round, by the factor that is
 * farthest from 1; `factors` becomes what was done. */
json_t *shape_scaled(const json_t *shape, vector *factors);

/* A new shape with one coordinate negated; NULL for a plane or a heightfield. */
json_t *shape_mirrored(const json_t *shape, int axis);

#endif
