#ifndef PHYSICS_SHAPES_HULL_H
#define PHYSICS_SHAPES_HULL_H

#include "shapes/shape.h"

/* Gives `cooked` the points that are corners, in their order, and triangles on them. The caller
 * releases both arrays, after a failure too. */
bool hull_cook(heap *heap, const vec3 *points, uint32_t count, shape_definition *cooked,
               cairn_error *error);

#endif
