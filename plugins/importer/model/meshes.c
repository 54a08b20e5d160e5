#include "model/meshes.h"

#include "model/instances.h"
#include "model/materials.h"
#include "model/normals.h"
#include "model/polygons.h"
#include "model/vertex_colors.h"

#include <stdio.h>
#include <xxhash.h>

#define UNUSED UINT32_MAX
#define OPPOSED 0.1 /* a cosine that rounding cannot explain */

/* One submesh's geometry. */
typedef struct batch {
    byte_buffer vertices; /* cairn_vertex */
    byte_buffer indices;
    byte_buffer colors; /* struct aiColor4D, for each vertex or for none */
} batch;

/* Meshes with one key are drawn alike. */
static uint64_t batch_key(const instance *placed) {
    const struct aiMesh *mesh = placed->mesh;
    uint64_t key = (uint64_t)mesh->mMaterialIndex << 1 | (mesh->mColors[0] != NULL);
    for (int set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; set++)
        key = key << 1 | (mesh->mTextureCoords[set] != NULL);
    return key;
}

static int compare_instances(const void *first, const void *second) {
    const instance *a = first, *b = second;
    if (batch_key(a) != batch_key(b))
        return batch_key(a) < batch_key(b) ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static dvec3 widened(struct aiVector3D v) {
    return DVEC3(v.x, v.y, v.z);
}

/* The cofactors turn a normal as the inverse transpose would, and allow a scale of zero. */
static dvec3 placed_normal(const affine *map, struct aiVector3D normal) {
    dmat3 b = map->basis;
    dmat3 cofactors = {dvec3_cross(b.y, b.z), dvec3_cross(b.z, b.x), dvec3_cross(b.x, b.y)};
    dvec3 turned = basis_apply(cofactors, widened(normal));
    double length = dvec3_length(turned);
    return isnormal(length)
               ? dvec3_scale(turned, (basis_determinant(map->basis) < 0 ? -1 : 1) / length)
               : DVEC3_ZERO;
}

static cairn_vertex placed_vertex(const model_reader *reader, const instance *placed,
                                  const uv_mapping *mapping, unsigned index) {
    const struct aiMesh *mesh = placed->mesh;
    const affine *map = placed->by_vertex ? &placed->by_vertex[index] : &placed->placement;
    vec3 position = dvec3_narrow(affine_apply(*map, widened(mesh->mVertices[index])));
    vec3 normal = dvec3_narrow(placed_normal(map, mesh->mNormals && !reader->has_false_normals
                                                      ? mesh->mNormals[index]
                                                      : (struct aiVector3D){0}));
    cairn_vertex vertex = {.position = {position.x, position.y, position.z},
                           .normal = {normal.x, normal.y, normal.z}};
    const struct aiVector3D *uv = mesh->mTextureCoords[mapping->set];
    for (int k = 0; uv && k < 2; k++) {
        const double *row = mapping->rows[k];
        float value = (float)(row[0] * uv[index].x + row[1] * uv[index].y + row[2]);
        vertex.uv[k] = isfinite(value) ? value : 0;
    }
    return vertex;
}

/* Older formats leave it to the normals to say which side is out, and some tools wind against them.
 */
static bool winds_against_normals(const model_reader *reader, const struct aiMesh *mesh,
                                  const unsigned corners[3]) {
    if (reader->is_gltf || reader->has_false_normals || !mesh->mNormals)
        return false;
    dvec3 first = widened(mesh->mVertices[corners[0]]);
    dvec3 facing = dvec3_cross(dvec3_sub(widened(mesh->mVertices[corners[1]]), first),
                               dvec3_sub(widened(mesh->mVertices[corners[2]]), first));
    for (int k = 0; k < 3; k++)
        if (!(dvec3_dot(facing, widened(mesh->mNormals[corners[k]])) <
              -OPPOSED * dvec3_length(facing)))
            return false;
    return true;
}

/* Copies only the vertices that triangles use. A mirror reverses their winding. */
static bool add_instance(const model_reader *reader, batch *made, const instance *placed,
                         const uv_mapping *mapping) {
    const struct aiMesh *mesh = placed->mesh;
    uint32_t *numbers = malloc(mesh->mNumVertices * sizeof *numbers);
    if (!numbers)
        return false;
    memset(numbers, 0xFF, mesh->mNumVertices * sizeof *numbers);
    byte_buffer triangles = {0};
    FOR_EACH_OF (face, mesh->mFaces, mesh->mNumFaces)
        polygon_triangulate(mesh, face, &triangles);
    for (size_t i = 0; i < LIST_COUNT(&triangles, unsigned); i += 3) {
        const unsigned *corners = LIST_ITEMS(&triangles, unsigned) + i;
        const affine *map = placed->by_vertex ? &placed->by_vertex[corners[0]] : &placed->placement;
        bool is_reversed =
            (basis_determinant(map->basis) < 0) != winds_against_normals(reader, mesh, corners);
        for (int k = 0; k < 3; k++) {
            unsigned index = corners[is_reversed ? 2 - k : k];
            if (numbers[index] == UNUSED) {
                numbers[index] = LIST_COUNT(&made->vertices, cairn_vertex);
                cairn_vertex vertex = placed_vertex(reader, placed, mapping, index);
                LIST_ADD(&made->vertices, vertex);
                if (mesh->mColors[0])
                    LIST_ADD(&made->colors, mesh->mColors[0][index]);
            }
            LIST_ADD(&made->indices, numbers[index]);
        }
    }
    made->indices.failed |= triangles.failed;
    buffer_release(&triangles);
    free(numbers);
    return !made->vertices.failed && !made->indices.failed && !made->colors.failed;
}

static bool add_to_collision_mesh(const model_reader *reader, const batch *made) {
    source *file = reader->file;
    uint32_t first = LIST_COUNT(&file->points, vec3);
    FOR_EACH_IN (cairn_vertex, vertex, &made->vertices) {
        if (!isfinite(vertex->position[0] + vertex->position[1] + vertex->position[2]))
            return error_set(reader->error, "a node puts a vertex at a place that is not finite");
        LIST_ADD(&file->points, vertex->position);
    }
    FOR_EACH_IN (uint32_t, index, &made->indices) {
        uint32_t point = first + *index;
        LIST_ADD(&file->triangles, point);
    }
    return (!file->points.failed && !file->triangles.failed) || error_out_of_memory(reader->error);
}

static bool add_mesh_item(const model_reader *reader, batch *made, const char *name) {
    if (!normals_complete(&made->vertices, &made->indices))
        return error_out_of_memory(reader->error);
    uint32_t vertices = LIST_COUNT(&made->vertices, cairn_vertex);
    uint32_t triangles = LIST_COUNT(&made->indices, uint32_t) / 3;
    if (vertices > MAX_MESH_VERTICES)
        return error_set(reader->error, "a mesh is past the limit of %u vertices",
                         MAX_MESH_VERTICES);
    if (!buffer_append(&made->vertices, made->indices.data, made->indices.size))
        return error_out_of_memory(reader->error);
    item form = {.type = "mesh", .sizes = {{"vertices", vertices}, {"triangles", triangles}}};
    return source_add(reader->file, &form, made->vertices.data, mesh_layout(vertices, triangles),
                      reader->path, name, reader->error);
}

static bool add_submesh(model_reader *reader, const instance *first, size_t count) {
    size_t number = LIST_COUNT(&reader->file->submeshes, submesh) + 1;
    char name[ITEM_LABEL_CAPACITY] = "";
    if (number > 1)
        snprintf(name, sizeof name, "%zu", number);
    uv_mapping mapping;
    submesh look = submesh_look(reader, first->mesh, &mapping);
    batch made = {0};
    bool done = true;
    FOR_EACH_OF (placed, first, count)
        done = done && (add_instance(reader, &made, placed, &mapping) ||
                        error_out_of_memory(reader->error));
    done =
        done && add_to_collision_mesh(reader, &made) &&
        vertex_colors_bake(reader, first->mesh, &made.colors, &made.vertices, &made.indices, &look);
    look.mesh = item_count(reader->file);
    done = done && add_mesh_item(reader, &made, name) &&
           (LIST_ADD(&reader->file->submeshes, look) || error_out_of_memory(reader->error));
    buffer_release(&made.vertices);
    buffer_release(&made.indices);
    buffer_release(&made.colors);
    return done;
}

static uint64_t edge_hash(const vec3 *from, const vec3 *to) {
    const vec3 ends[] = {vec3_add(*from, vec3_all(0)), vec3_add(*to, vec3_all(0))}; /* no -0 */
    return XXH3_64bits(ends, sizeof ends);
}

/* In a closed surface each edge is run as often one way as the other, so their hashes cancel. */
static bool can_be_seen_from_behind(const source *file) {
    const vec3 *points = LIST_ITEMS(&file->points, vec3);
    const uint32_t *corners = LIST_ITEMS(&file->triangles, uint32_t);
    uint64_t balance = 0;
    double volume = 0;
    for (size_t i = 0; i < LIST_COUNT(&file->triangles, uint32_t); i += 3) {
        dvec3 arms[3];
        for (int k = 0; k < 3; k++) {
            const vec3 *from = &points[corners[i + k]], *to = &points[corners[i + (k + 1) % 3]];
            balance += edge_hash(from, to) - edge_hash(to, from);
            arms[k] = dvec3_sub(vec3_widen(*from), vec3_widen(points[0]));
        }
        volume += dvec3_dot(arms[0], dvec3_cross(arms[1], arms[2]));
    }
    return balance != 0 || volume < 0;
}

bool meshes_read(model_reader *reader, byte_buffer *instances) {
    LIST_SORT(instances, instance, compare_instances);
    const instance *all = LIST_ITEMS(instances, instance);
    for (size_t first = 0, end = 0, count = LIST_COUNT(instances, instance); first < count;
         first = end) {
        while (end < count && batch_key(&all[end]) == batch_key(&all[first]))
            end++;
        if (!add_submesh(reader, &all[first], end - first))
            return false;
    }
    /* Only glTF says that a back is not to be drawn. Elsewhere tools draw both sides, and so the
     * maker of an open or inside-out model never saw a gap. */
    if (!reader->is_gltf && can_be_seen_from_behind(reader->file))
        FOR_EACH_IN (submesh, look, &reader->file->submeshes)
            look->double_sided = true;
    return true;
}
