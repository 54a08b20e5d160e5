/* What the builders of shapes share. */
#ifndef PHYSICS_SHAPES_KINDS_H
#define PHYSICS_SHAPES_KINDS_H

#include "shapes/shape.h"

/* Each names `key` when it refuses. */
bool check_length(const char *key, float length, float least, cairn_error *error);
bool check_count(const char *key, uint64_t count, uint32_t least, uint32_t most,
                 cairn_error *error);
bool check_vertices(const char *key, const shape_definition *given, cairn_error *error);
bool check_triangles(const shape_definition *given, cairn_error *error);

void *copy_array(heap *heap, const void *items, size_t count, size_t item_size);
/* Gives the shape's definition its own vertices and triangles. */
void keep_triangles(heap *heap, const shape_definition *given, shape *shape);

#endif
