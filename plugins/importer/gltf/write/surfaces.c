#include "gltf/write/surfaces.h"

#include <formats/tessellate.h>

#define SIDES 32           /* of what is round, as the scene draws it from close by */
#define PLANE_SIDE 1000.0f /* m, of the square that is drawn for an endless plane */

static void scale_vertices(mesh_builder *mesh, vec3 scale) {
    FOR_EACH_IN (cairn_vertex, vertex, &mesh->vertices) {
        vec3 at = vec3_multiply(vec3_load(vertex->position), scale);
        memcpy(vertex->position, &at, sizeof vertex->position);
    }
}

/* Its coordinates are in metres, as a plane's are. */
static void tessellate_plane(mesh_builder *mesh) {
    for (int corner = 0; corner < 4; corner++) {
        float x = (corner & 1 ? PLANE_SIDE : -PLANE_SIDE) / 2;
        float z = (corner & 2 ? PLANE_SIDE : -PLANE_SIDE) / 2;
        cairn_vertex vertex = {{x, 0, z}, {0, 1, 0}, {x, z}};
        LIST_ADD(&mesh->vertices, vertex);
    }
    buffer_append(&mesh->indices, (uint32_t[]){0, 2, 1, 1, 2, 3}, sizeof(uint32_t[6]));
}

/* None of these scales turns a normal. */
static void tessellate_shape(mesh_builder *mesh, const cairn_shape_view *shape) {
    float across = shape->type == CAIRN_SHAPE_POINT ? POINT_DIAMETER : 2 * shape->radius;
    switch (shape->type) {
    case CAIRN_SHAPE_POINT:
    case CAIRN_SHAPE_SPHERE:
    case CAIRN_SHAPE_CAPSULE:
        tessellate_capsule(mesh, SIDES,
                           shape->type == CAIRN_SHAPE_CAPSULE ? shape->length / across : 0);
        scale_vertices(mesh, vec3_all(across));
        break;
    case CAIRN_SHAPE_CYLINDER:
        tessellate_cylinder(mesh, SIDES);
        scale_vertices(mesh, (vec3){across, shape->length, across});
        break;
    case CAIRN_SHAPE_BOX:
        tessellate_box(mesh);
        scale_vertices(mesh, vec3_load(shape->size));
        break;
    case CAIRN_SHAPE_PLANE:
        tessellate_plane(mesh);
        break;
    default:
        tessellate_triangles(mesh, shape);
    }
}

static void tessellate_model(mesh_builder *mesh, const char *shape) {
    if (!strcmp(shape, "sphere"))
        tessellate_capsule(mesh, SIDES, 0);
    else if (!strcmp(shape, "cylinder"))
        tessellate_cylinder(mesh, SIDES);
    else if (!strcmp(shape, "cone"))
        tessellate_cone(mesh, SIDES);
    else if (!strcmp(shape, "wedge"))
        tessellate_wedge(mesh);
    else
        tessellate_box(mesh);
}

/* As the renderer's box_uv does for each pixel. */
static void project(cairn_vertex *vertex, vec3 scale, vec3 normal) {
    vec3 at = vec3_multiply(vec3_load(vertex->position), scale), weight = vec3_abs(normal);
    bool is_level = weight.y >= maximum(weight.x, weight.z);
    vertex->uv[0] = is_level              ? at.x
                    : weight.x > weight.z ? -at.z * copysignf(1, normal.x)
                                          : at.x * copysignf(1, normal.z);
    vertex->uv[1] = is_level ? at.z * copysignf(1, normal.y) : -at.y;
}

/* A triangle takes its coordinates from the side of the box that it faces, so none shares a vertex.
 */
static void map_as_box(mesh_builder *mesh, vec3 scale) {
    byte_buffer shared = mesh->vertices;
    mesh->vertices = (byte_buffer){0};
    uint32_t *indices = LIST_ITEMS(&mesh->indices, uint32_t);
    for (uint32_t first = 0; first < LIST_COUNT(&mesh->indices, uint32_t); first += 3) {
        cairn_vertex corners[3];
        vec3 at[3];
        for (uint32_t i = 0; i < 3; i++) {
            corners[i] = LIST_ITEMS(&shared, cairn_vertex)[indices[first + i]];
            at[i] = vec3_multiply(vec3_load(corners[i].position), scale);
            indices[first + i] = first + i;
        }
        for (int i = 0; i < 3; i++)
            project(&corners[i], scale, vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])));
        LIST_ADD(&mesh->vertices, corners);
    }
    buffer_release(&shared);
}

/* A primitive, but for its material. Releases `mesh`. */
static cairn_value write_triangles(writer *self, mesh_builder *mesh, paint look, dvec3 scale) {
    output *file = &self->file;
    arena *memory = &self->memory;
    if (look.is_box_mapped && !mesh->vertices.failed && !mesh->indices.failed)
        map_as_box(mesh, dvec3_narrow(scale));
    memory->failed |= mesh->vertices.failed || mesh->indices.failed;
    FOR_EACH_IN (cairn_vertex, vertex, &mesh->vertices) {
        vec3 normal = vec3_direction(vec3_load(vertex->normal), (vec3){0, 1, 0});
        memcpy(vertex->normal, &normal, sizeof vertex->normal);
    }
    cairn_value primitive = VALUE_NULL;
    const cairn_vertex *first = LIST_ITEMS(&mesh->vertices, cairn_vertex);
    size_t count = LIST_COUNT(&mesh->vertices, cairn_vertex), stride = sizeof *first;
    if (count && !memory->failed) {
        cairn_value positions =
            output_floats(file, first->position, count, 3, stride, TARGET_VERTICES);
        cairn_value normals = output_floats(file, first->normal, count, 3, stride, TARGET_VERTICES);
        cairn_value uvs = output_floats(file, first->uv, count, 2, stride, TARGET_VERTICES);
        primitive =
            RECORD_OF(memory,
                      {"attributes", RECORD_OF(memory, {"POSITION", positions}, {"NORMAL", normals},
                                               {"TEXCOORD_0", uvs})},
                      {"indices", output_indices(file, LIST_ITEMS(&mesh->indices, uint32_t),
                                                 LIST_COUNT(&mesh->indices, uint32_t), count)});
    }
    buffer_release(&mesh->vertices);
    buffer_release(&mesh->indices);
    return primitive;
}

/* Meshes that differ only in their materials share their triangles. */
static uint64_t key_of_triangles(uint64_t source, paint look, dvec3 scale) {
    return look.is_box_mapped ? hash_bytes(source, &scale, sizeof scale) : source;
}

/* `name` is a resource's. Without one, `origin` tells Cairn what to draw in the mesh's place. */
static cairn_value add_mesh(writer *self, cairn_value primitive, paint look, const char *name,
                            const char *origin) {
    arena *memory = &self->memory;
    if (!primitive.type)
        return VALUE_NULL;
    value_set(memory, &primitive, "material", look.material);
    cairn_value mesh = RECORD_OF(memory, {"primitives", LIST_OF(memory, primitive)});
    if (name)
        value_set(memory, &mesh, "name", VALUE_TEXT(name));
    else
        extras_set(memory, &mesh, "shape", VALUE_TEXT(origin));
    return output_share(&self->file, MESHES, mesh);
}

cairn_value surfaces_of_shape(writer *self, const collider *part, paint look) {
    uint64_t source = hash_bytes(hash_text(0, "shape"), &part->state.shape, sizeof(uint64_t));
    uint64_t key = key_of_triangles(source, look, DVEC3_ONE);
    if (part->shape.type == CAIRN_SHAPE_PLANE)
        losses_add(&self->lost, writer_label("part", &part->record),
                   "other programs draw an endless plane 1 km across");
    cairn_value primitive = map_get(&self->known, key);
    if (!primitive.type) {
        mesh_builder mesh = {0};
        tessellate_shape(&mesh, &part->shape);
        primitive = write_triangles(self, &mesh, look, DVEC3_ONE);
        if (primitive.type)
            map_put(&self->known, key, primitive);
    }
    return add_mesh(self, primitive, look, NULL, "part");
}

cairn_value surfaces_of_model(writer *self, label owner, const cairn_value *model, dvec3 scale,
                              paint look) {
    const char *name = text_or(model, "mesh", NULL), *shape = text_or(model, "shape", "box");
    cairn_resource_view view;
    if (name && !paints_read_resource(self, owner, name, true, &view))
        return VALUE_NULL;
    uint64_t key = key_of_triangles(
        hash_text(hash_text(0, name ? "mesh" : "model"), name ? name : shape), look, scale);
    cairn_value primitive = map_get(&self->known, key);
    if (!primitive.type) {
        mesh_builder mesh = {0};
        if (name) {
            size_t split = view.vertex_count * sizeof(cairn_vertex);
            buffer_append(&mesh.vertices, view.data.data, split);
            buffer_append(&mesh.indices, (const uint8_t *)view.data.data + split,
                          view.triangle_count * sizeof(uint32_t[3]));
        } else {
            tessellate_model(&mesh, shape);
        }
        primitive = write_triangles(self, &mesh, look, scale);
        if (primitive.type)
            map_put(&self->known, key, primitive);
    }
    return add_mesh(self, primitive, look, name, shape);
}
