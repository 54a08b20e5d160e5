#include "shapes/kinds.h"

#include <formats/error.h>
#include <inttypes.h>
#include <string.h>

bool check_length(const char *key, float length, float least, cairn_error *error) {
    if (length >= least && length <= LARGEST_SHAPE_SIZE)
        return true;
    return error_set(error, "%s: %g is not between %g and %g m", key, length, least,
                     LARGEST_SHAPE_SIZE);
}

bool check_count(const char *key, uint64_t count, uint32_t least, uint32_t most,
                 cairn_error *error) {
    if (count >= least && count <= most)
        return true;
    return error_set(error, "%s: there must be from %u to %u, not %" PRIu64, key, least, most,
                     count);
}

bool check_vertices(const char *key, const shape_definition *given, cairn_error *error) {
    for (uint32_t i = 0; i < given->vertex_count; i++) {
        vec3 reach = vec3_abs(given->vertices[i]);
        if (!(reach.x <= LARGEST_SHAPE_SIZE && reach.y <= LARGEST_SHAPE_SIZE &&
              reach.z <= LARGEST_SHAPE_SIZE))
            return error_set(error, "%s[%u]: each coordinate must be a number within %g m of zero",
                             key, i, LARGEST_SHAPE_SIZE);
    }
    return true;
}

bool check_triangles(const shape_definition *given, cairn_error *error) {
    for (uint32_t i = 0; i < 3 * given->triangle_count; i++)
        if (given->triangles[i] >= given->vertex_count)
            return error_set(error, "triangles[%u]: there is no vertex %u; the last is %u", i / 3,
                             given->triangles[i], given->vertex_count - 1);
    return true;
}

void *copy_array(heap *heap, const void *items, size_t count, size_t item_size) {
    return memcpy(heap_allocate(heap, count * item_size), items, count * item_size);
}

void keep_triangles(heap *heap, const shape_definition *given, shape *shape) {
    shape_definition *kept = &shape->definition;
    kept->vertex_count = given->vertex_count;
    kept->triangle_count = given->triangle_count;
    kept->vertices = copy_array(heap, given->vertices, given->vertex_count, sizeof(vec3));
    kept->triangles =
        copy_array(heap, given->triangles, given->triangle_count, sizeof(uint32_t[3]));
}
