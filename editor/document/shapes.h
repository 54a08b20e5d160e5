/* Shapes as values, stretched and reflected. */
#ifndef EDITOR_DOCUMENT_SHAPES_H
#define EDITOR_DOCUMENT_SHAPES_H

#include "document/space.h"

/* The full size of a box, wedge, sphere, capsule or cylinder; zero for any other. */
dvec3 shape_size(const cairn_value *shape);

/* A new shape, stretched along its own axes. A round one stays round, by the factor that is
 * farthest from 1; `factors` becomes what was done. */
cairn_value shape_scaled(arena *memory, const cairn_value *shape, dvec3 *factors);

/* A new shape with one coordinate negated; null for a plane or a heightfield. */
cairn_value shape_mirrored(arena *memory, const cairn_value *shape, int axis);

#endif
