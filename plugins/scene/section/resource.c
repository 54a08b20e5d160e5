#include "resource.h"

#include <formats/error.h>
#include <formats/packing.h>
#include <formats/text.h>
#include <stdlib.h>

static const char *const type_names[] = {"mesh", "texture", "shader", "font", NULL};

static bool check_sizes(const resource_values *values, cairn_error *error) {
    int given = !!values->width + !!values->height + !!values->vertices + !!values->triangles +
                !!values->bytes;
    if (values->type == RESOURCE_MESH)
        return (values->vertices && values->triangles && given == 2) ||
               error_set(error, "a mesh has \"vertices\" and \"triangles\", and no other size");
    if (values->type == RESOURCE_TEXTURE)
        return (values->width && values->height && given == 2) ||
               error_set(error, "a texture has \"width\" and \"height\", and no other size");
    return (values->bytes && given == 1) ||
           error_set(error, "a shader or font has \"bytes\", and no other size");
}

#define OWNER resource_values

const property *const resource_properties[] = {
    ROW(TEXT, name, .flags = CAIRN_PROPERTY_REQUIRED,
        .help = "Unique among resources; entities use it."),
    ROW(CHOICE, type, .choices = type_names, .flags = CAIRN_PROPERTY_REQUIRED,
        .help = "What the data is."),
    ROW(INTEGER, width, .low = 1, .high = MAX_TEXTURE_SIDE, .help = "Of a texture, in pixels."),
    ROW(INTEGER, height, .low = 1, .high = MAX_TEXTURE_SIDE, .help = "Of a texture, in pixels."),
    ROW(INTEGER, vertices, .low = 1, .high = MAX_MESH_VERTICES, .help = "How many a mesh has."),
    ROW(INTEGER, triangles, .low = 1, .high = MAX_MESH_TRIANGLES, .help = "How many a mesh has."),
    ROW(INTEGER, bytes, .low = 1, .high = MAX_FILE_BYTES, .help = "Of a shader or font."),
    ROW(TEXT, data, .flags = CAIRN_PROPERTY_REQUIRED, .help = "The content, packed."),
    NULL};

const char *resource_type_name(resource_type type) {
    return type_names[type];
}

static packing_layout layout_of(const resource_values *values) {
    if (values->type == RESOURCE_MESH)
        return mesh_layout(values->vertices, values->triangles);
    if (values->type == RESOURCE_TEXTURE)
        return texture_layout(values->width, values->height);
    return file_layout(values->bytes);
}

static void free_unpacked(unpacked_resource *unpacked) {
    if (unpacked)
        free((void *)unpacked->view.data.data);
    free(unpacked);
}

static void finish_resource(void *object) {
    resource *subject = object;
    arena_release(&subject->memory);
    free_unpacked(atomic_load(&subject->unpacked));
}

resource *resource_create(cairn_id id, const cairn_value *object, cairn_error *error) {
    resource *made = shared_create(sizeof *made, finish_resource);
    if (!made) {
        error_out_of_memory(error);
        return NULL;
    }
    if (!properties_keep(&made->memory, resource_properties, object, &made->given, &made->values,
                         error) ||
        !check_sizes(&made->values, error)) {
        shared_release(made);
        return NULL;
    }
    cairn_bytes text = text_bytes(made->values.data);
    made->id = id;
    made->content = packed_content(text, layout_of(&made->values));
    made->stored_size = text.size;
    made->unpacked_size = layout_size(layout_of(&made->values));
    return made;
}

/* Fills in the bounds. Returns what is wrong with the mesh, or NULL. */
static const char *measure_mesh(unpacked_resource *mesh) {
    const cairn_vertex *vertices = mesh->view.data.data;
    const uint32_t *indices = (const uint32_t *)(vertices + mesh->view.vertex_count);
    for (size_t i = 0; i < (size_t)mesh->view.triangle_count * 3; i++)
        if (indices[i] >= mesh->view.vertex_count)
            return "a triangle names a vertex that is not there";
    for (uint32_t i = 0; i < mesh->view.vertex_count; i++) {
        const cairn_vertex *vertex = &vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            float place = vertex->position[axis];
            if (!isfinite(place) || !isfinite(vertex->normal[axis]) ||
                !isfinite(vertex->uv[axis % 2]))
                return "a vertex has a number that is not finite";
            mesh->low[axis] = i ? fminf(mesh->low[axis], place) : place;
            mesh->high[axis] = i ? fmaxf(mesh->high[axis], place) : place;
        }
    }
    return NULL;
}

static void fill_unpacked(const resource *subject, unpacked_resource *unpacked) {
    const resource_values *values = &subject->values;
    cairn_resource_view *view = &unpacked->view;
    void *data = unpack(text_bytes(values->data), layout_of(values), &view->problem);
    if (!data)
        return;
    *view = (cairn_resource_view){.width = values->width,
                                  .height = values->height,
                                  .vertex_count = values->vertices,
                                  .triangle_count = values->triangles,
                                  .data = {data, subject->unpacked_size}};
    const char *problem = values->type == RESOURCE_MESH ? measure_mesh(unpacked) : NULL;
    if (problem) {
        free(data);
        *unpacked = (unpacked_resource){.view.problem = problem};
    }
}

const unpacked_resource *resource_unpack(const resource *subject) {
    static const unpacked_resource no_memory = {.view.problem = "there is no memory for it"};
    _Atomic(unpacked_resource *) *cache = &((resource *)subject)->unpacked;
    unpacked_resource *known = atomic_load(cache);
    if (known)
        return known;
    unpacked_resource *made = calloc(1, sizeof *made);
    if (!made)
        return &no_memory;
    fill_unpacked(subject, made);
    if (atomic_compare_exchange_strong(cache, &known, made))
        return made;
    free_unpacked(made); /* another thread was first */
    return known;
}
