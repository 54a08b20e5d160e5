#include "gltf/read/primitives.h"

#include "gltf/read/accessors.h"
#include "gltf/read/nodes.h"

#include <stdio.h>

#define MOST_DRAWN_ELEMENTS (1u << 24)
#define MOST_COLLIDING_ELEMENTS (1u << 23)

bool spend_elements(reader *self, const cairn_value *at, bool is_drawn, uint64_t count) {
    uint64_t *spent = is_drawn ? &self->drawn_elements : &self->colliding_elements;
    uint32_t most = is_drawn ? MOST_DRAWN_ELEMENTS : MOST_COLLIDING_ELEMENTS;
    *spent += count;
    return *spent <= most ||
           refuse(&self->file, at, "the file's %s are past the limit of %u vertices and triangles",
                  is_drawn ? "meshes" : "colliders", most);
}

void triangles_release(triangles *made) {
    buffer_release(&made->vertices);
    buffer_release(&made->indices);
}

static void *zeroed_room(reader *self, byte_buffer *buffer, size_t size) {
    void *room = buffer_extend(buffer, size);
    self->memory->failed |= !room;
    return room ? memset(room, 0, size) : NULL;
}

/* In the order that the specification's "Topology types" gives. */
static void list_triangles(uint32_t mode, const uint32_t *corners, size_t count, bool is_mirrored,
                           uint32_t *indices) {
    for (size_t t = 0; t < count; t++, indices += 3) {
        size_t first = 3 * t, second = first + 1, third = first + 2;
        if (mode == MODE_TRIANGLE_STRIP)
            first = t, second = t + 1 + t % 2, third = t + 2 - t % 2;
        if (mode == MODE_TRIANGLE_FAN)
            first = t + 1, second = t + 2, third = 0;
        indices[0] = corners[first];
        indices[1] = corners[is_mirrored ? third : second];
        indices[2] = corners[is_mirrored ? second : third];
    }
}

static void store(float target[3], dvec3 vector) {
    memcpy(target, (float[]){(float)vector.x, (float)vector.y, (float)vector.z}, 3 * sizeof(float));
}

static void store_normal(float target[3], dvec3 normal) {
    store(target, dvec3_length(normal) > 0 ? dvec3_normalize(normal) : DVEC3_UP);
}

/* A normal goes by the cofactors, which turn it as the inverse's transpose would. */
static void place_vertices(reader *self, const cairn_value *primitive, affine by, triangles *made) {
    dmat3 b = by.basis;
    dmat3 cofactors = {dvec3_cross(b.y, b.z), dvec3_cross(b.z, b.x), dvec3_cross(b.x, b.y)};
    double side = basis_determinant(b) < 0 ? -1 : 1;
    FOR_EACH_IN (cairn_vertex, vertex, &made->vertices) {
        dvec3 at = affine_apply(by, dvec3_load_floats(vertex->position));
        if (!(dvec3_length(at) <= FLT_MAX)) {
            refuse(&self->file, primitive, "a vertex is too far out for a float, once scaled");
            return;
        }
        store(vertex->position, at);
        store_normal(vertex->normal,
                     dvec3_scale(basis_apply(cofactors, dvec3_load_floats(vertex->normal)), side));
    }
}

/* A primitive with no normals is flat shaded, so no two triangles share a vertex. */
static void make_facets(reader *self, triangles *made) {
    byte_buffer shared = made->vertices;
    size_t count = LIST_COUNT(&made->indices, uint32_t);
    uint32_t *indices = LIST_ITEMS(&made->indices, uint32_t);
    made->vertices = (byte_buffer){0};
    cairn_vertex *vertices = zeroed_room(self, &made->vertices, count * sizeof *vertices);
    for (size_t first = 0; vertices && first < count; first += 3) {
        dvec3 at[3];
        for (size_t i = 0; i < 3; i++) {
            vertices[first + i] = LIST_ITEMS(&shared, cairn_vertex)[indices[first + i]];
            indices[first + i] = (uint32_t)(first + i);
            at[i] = dvec3_load_floats(vertices[first + i].position);
        }
        for (size_t i = 0; i < 3; i++)
            store_normal(vertices[first + i].normal,
                         dvec3_cross(dvec3_sub(at[1], at[0]), dvec3_sub(at[2], at[0])));
    }
    buffer_release(&shared);
}

static bool read_attribute(reader *self, const cairn_value *attributes, const char *name, int width,
                           size_t offset, triangles *made) {
    const cairn_value *accessor = get_item(&self->file, attributes, name, ACCESSORS);
    return accessor &&
           accessor_read_vectors(&self->file, accessor, LIST_COUNT(&made->vertices, cairn_vertex),
                                 width, made->vertices.data + offset, sizeof(cairn_vertex));
}

static bool read_topology(reader *self, const cairn_value *primitive, primitive_use use,
                          triangles *made) {
    document *file = &self->file;
    const cairn_value *attributes = get_record(file, primitive, "attributes");
    const cairn_value *positions = get_item(file, attributes, "POSITION", ACCESSORS);
    const cairn_value *indices = get_item(file, primitive, "indices", ACCESSORS);
    uint32_t mode = get_whole(file, primitive, "mode", MODE_TRIANGLES);
    uint32_t vertex_count = get_whole(file, positions, "count", 0);
    uint32_t corner_count = get_whole(file, indices, "count", vertex_count);
    if (mode < MODE_TRIANGLES || mode > MODE_TRIANGLE_FAN || !vertex_count || corner_count < 3)
        return false;
    size_t count = mode == MODE_TRIANGLES ? corner_count / 3 : corner_count - 2;
    size_t kept_vertices = use.is_drawn && !value_find(attributes, "NORMAL") ? 3 * count : 0;
    kept_vertices = kept_vertices > vertex_count ? kept_vertices : vertex_count;
    if (kept_vertices > MAX_MESH_VERTICES || count > MAX_MESH_TRIANGLES)
        return refuse(file, primitive, "%zu vertices and %zu triangles are past the limit of %u",
                      kept_vertices, count, MAX_MESH_VERTICES);
    if (!spend_elements(self, primitive, use.is_drawn, kept_vertices + count))
        return false;

    byte_buffer listed = {0};
    uint32_t *corners = zeroed_room(self, &listed, corner_count * sizeof *corners);
    for (uint32_t i = 0; corners && i < corner_count; i++)
        corners[i] = i;
    bool done =
        corners && zeroed_room(self, &made->vertices, vertex_count * sizeof(cairn_vertex)) &&
        zeroed_room(self, &made->indices, 3 * count * sizeof(uint32_t)) &&
        (!indices || accessor_read_indices(file, indices, corner_count, vertex_count, corners));
    if (done)
        list_triangles(mode, corners, count, basis_determinant(use.place.basis) < 0,
                       LIST_ITEMS(&made->indices, uint32_t));
    buffer_release(&listed);
    return done;
}

bool primitive_read(reader *self, const cairn_value *mesh, const cairn_value *primitive,
                    primitive_use use, triangles *made) {
    document *file = &self->file;
    const cairn_value *attributes = get_record(file, primitive, "attributes");
    label subject = label_of_item(file, mesh, MESHES);
    if (!spend_elements(self, primitive, use.is_drawn, 1) ||
        !read_topology(self, primitive, use, made)) {
        losses_add(&file->lost, subject, "points, lines and empty primitives are left out");
        return false;
    }
    if (value_find(primitive, "targets"))
        losses_add(&file->lost, subject, "morph targets are left out");
    if (use.is_drawn && value_find(attributes, "COLOR_0"))
        losses_add(&file->lost, subject, "vertex colours are left out");

    char uv[sizeof "TEXCOORD_4294967295"];
    snprintf(uv, sizeof uv, "TEXCOORD_%u", use.uv_set);
    read_attribute(self, attributes, "POSITION", 3, offsetof(cairn_vertex, position), made);
    if (use.is_drawn) {
        read_attribute(self, attributes, "NORMAL", 3, offsetof(cairn_vertex, normal), made);
        read_attribute(self, attributes, uv, 2, offsetof(cairn_vertex, uv), made);
    }
    if (is_good(self))
        place_vertices(self, primitive, use.place, made);
    if (is_good(self) && use.is_drawn && !value_find(attributes, "NORMAL"))
        make_facets(self, made);
    return is_good(self);
}
