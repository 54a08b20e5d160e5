#include "shapes/shape.h"

#include "shapes/terrain.h"

#include <formats/error.h>
#include <xxhash.h>

#define SHAPE_TYPES(X)                       \
    X(CAIRN_SHAPE_POINT, point_traits)       \
    X(CAIRN_SHAPE_SPHERE, sphere_traits)     \
    X(CAIRN_SHAPE_CAPSULE, capsule_traits)   \
    X(CAIRN_SHAPE_CYLINDER, cylinder_traits) \
    X(CAIRN_SHAPE_BOX, box_traits)           \
    X(CAIRN_SHAPE_WEDGE, wedge_traits)       \
    X(CAIRN_SHAPE_HULL, hull_traits)         \
    X(CAIRN_SHAPE_PLANE, plane_traits)       \
    X(CAIRN_SHAPE_MESH, mesh_traits)         \
    X(CAIRN_SHAPE_HEIGHTFIELD, heightfield_traits)

#define DECLARE_TRAITS(type, traits) extern const shape_traits traits;
#define LIST_TRAITS(type, traits) [type] = &(traits),

SHAPE_TYPES(DECLARE_TRAITS)

const shape_traits *shape_traits_of(cairn_shape_type type) {
    static const shape_traits *const table[] = {SHAPE_TYPES(LIST_TRAITS)};
    return (size_t)type < COUNT_OF(table) ? table[type] : NULL;
}

static uint64_t hash_definition(const shape_definition *definition) {
    const uint32_t counts[] = {definition->type, definition->vertex_count,
                               definition->triangle_count, definition->columns, definition->rows};
    const float lengths[] = {definition->size.x,    definition->size.y, definition->size.z,
                             definition->radius,    definition->length, definition->spacing[0],
                             definition->spacing[1]};
    const cairn_bytes pieces[] = {
        {counts, sizeof counts},
        {lengths, sizeof lengths},
        {definition->vertices, definition->vertex_count * sizeof(vec3)},
        {definition->triangles, definition->triangle_count * sizeof(uint32_t[3])},
        {definition->heights, (size_t)definition->columns * definition->rows * sizeof(float)},
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        if (pieces[i].size)
            hash = XXH3_64bits_withSeed(pieces[i].data, pieces[i].size, hash);
    return hash ? hash : 1;
}

shape *shape_create(heap *heap, const shape_definition *definition, cairn_error *error) {
    const shape_traits *traits = shape_traits_of(definition->type);
    if (!traits) {
        error_set(error, "type: %u is not a type of shape", (unsigned)definition->type);
        return NULL;
    }
    shape *made = heap_allocate_zeroed(heap, sizeof *made);
    made->definition.type = definition->type;
    made->traits = traits;
    if (!traits->build(heap, definition, made, error)) {
        shape_destroy(heap, made);
        return NULL;
    }
    made->hash = hash_definition(&made->definition);
    return made;
}

void shape_destroy(heap *heap, shape *shape) {
    if (!shape)
        return;
    if (shape_is_convex(shape))
        heap_release(heap, shape->polyhedron);
    else
        terrain_destroy(heap, shape->terrain);
    heap_release(heap, (void *)shape->definition.vertices);
    heap_release(heap, (void *)shape->definition.triangles);
    heap_release(heap, (void *)shape->definition.heights);
    heap_release(heap, shape);
}

void shape_view(heap *heap, shape *shape, cairn_shape_view *view) {
    const shape_definition *definition = &shape->definition;
    *view = (cairn_shape_view){
        .type = definition->type,
        .size = {definition->size.x, definition->size.y, definition->size.z},
        .radius = definition->radius,
        .length = definition->length,
        .low = {shape->bounds.low.x, shape->bounds.low.y, shape->bounds.low.z},
        .high = {shape->bounds.high.x, shape->bounds.high.y, shape->bounds.high.z},
    };
    triangle_list surface = shape->traits->surface ? shape->traits->surface(heap, shape)
                                                   : definition_triangles(definition);
    view->vertex_count = surface.vertex_count;
    view->triangle_count = surface.triangle_count;
    view->vertices = (const float *)surface.vertices;
    view->triangles = surface.triangles;
}
