#include "resources/resources.h"

#include <string.h>

static bool check_mesh(render_context *context, const cairn_mesh_description *mesh) {
    if (!mesh->vertices || !mesh->indices || !mesh->index_count || mesh->index_count % 3)
        return context_fail(context, "a mesh needs whole triangles, and this one has %u indices",
                            mesh->indices && mesh->vertices ? mesh->index_count : 0);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count)
            return context_fail(context, "triangle %u names vertex %u, but the mesh has only %u",
                                i / 3, mesh->indices[i], mesh->vertex_count);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!vector_is_finite(vec3_load(mesh->vertices[i].position)))
            return context_fail(context, "the position of vertex %u is not finite", i);
    return true;
}

static void measure(const cairn_mesh_description *description, render_mesh *mesh) {
    vec3 low = vec3_load(description->vertices[0].position), high = low;
    for (uint32_t i = 1; i < description->vertex_count; i++) {
        vec3 position = vec3_load(description->vertices[i].position);
        low = vec3_min(low, position);
        high = vec3_max(high, position);
    }
    mesh->centre = vec3_scale(vec3_add(low, high), 0.5f);
    mesh->half_size = vec3_sub(high, mesh->centre);
}

cairn_mesh mesh_create(render_resources *resources, const cairn_mesh_description *description) {
    if (!check_mesh(resources->context, description))
        return 0;
    size_t vertex_bytes = description->vertex_count * sizeof *description->vertices;
    size_t index_bytes = description->index_count * sizeof *description->indices;
    render_mesh mesh = {.index_offset = vertex_bytes, .index_count = description->index_count};
    measure(description, &mesh);
    char *contents =
        submissions_upload(resources->submissions, vertex_bytes + index_bytes, &mesh.buffer);
    if (!contents)
        return 0;
    memcpy(contents, description->vertices, vertex_bytes);
    memcpy(contents + vertex_bytes, description->indices, index_bytes);
    return handles_add(&resources->meshes, &mesh, sizeof mesh);
}

void mesh_release(gpu_submissions *submissions, void *mesh) {
    submissions_retire_buffer(submissions, &((render_mesh *)mesh)->buffer);
}
