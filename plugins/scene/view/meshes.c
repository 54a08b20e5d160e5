#include "meshes.h"

#include "materials.h"

#include <formats/tessellate.h>
#include <string.h>

/* Capsules and coils of nearly the same proportions share a mesh, and so a draw call. */
#define CAPSULE_LENGTHS_PER_DOUBLING 12
#define COIL_LENGTHS_PER_DOUBLING 2

#define WEDGE_CORNERS 6

typedef enum form { FORM_CAPSULE = MODEL_WEDGE + 1, FORM_COIL } form;

static const int sides_at_level[DETAIL_LEVELS] = {32, 16, 8};

static cairn_mesh upload(assets *store, const cairn_vertex *vertices, size_t vertex_count,
                         const uint32_t *indices, size_t index_count) {
    cairn_mesh_description description = {sizeof description, (uint32_t)vertex_count,
                                          (uint32_t)index_count, vertices, indices};
    cairn_error error;
    cairn_mesh mesh = store->rendering->create_mesh(store->renderer, &description, &error);
    if (!mesh)
        assets_warn_once(store, "a mesh cannot be drawn: %s", error.message);
    return mesh;
}

/* Releases `built`. */
static cairn_mesh upload_built(assets *store, mesh_builder *built) {
    cairn_mesh mesh = 0;
    if (built->vertices.failed || built->indices.failed)
        store->out_of_memory = true;
    else if (built->indices.size)
        mesh = upload(store, (cairn_vertex *)built->vertices.data,
                      built->vertices.size / sizeof(cairn_vertex), (uint32_t *)built->indices.data,
                      built->indices.size / sizeof(uint32_t));
    buffer_release(&built->vertices);
    buffer_release(&built->indices);
    return mesh;
}

static const asset *add_plain_mesh(assets *store, uint64_t key, cairn_mesh mesh) {
    return assets_add(store,
                      (asset){.key = key, .kind = ASSET_MESH, .handles = {mesh, mesh, mesh}});
}

static cairn_mesh upload_form(assets *store, int kind, float length, int sides) {
    mesh_builder built = {0};
    if (kind == MODEL_BOX)
        tessellate_box(&built);
    else if (kind == MODEL_WEDGE)
        tessellate_wedge(&built);
    else if (kind == MODEL_CYLINDER)
        tessellate_cylinder(&built, sides);
    else if (kind == MODEL_CONE)
        tessellate_cone(&built, sides);
    else if (kind == FORM_COIL)
        tessellate_coil(&built, sides, length);
    else
        tessellate_capsule(&built, sides, length);
    return upload_built(store, &built);
}

static const asset *form_mesh(assets *store, int kind, float length) {
    uint64_t key = asset_key(ASSET_MESH, (float[]){(float)kind, length, 0}, 3 * sizeof(float));
    const asset *found = assets_find(store, key);
    if (found)
        return found;
    if (kind == MODEL_BOX || kind == MODEL_WEDGE)
        return add_plain_mesh(store, key, upload_form(store, kind, 0, 0));
    asset made = {.key = key, .kind = ASSET_MESH};
    for (int level = 0; level < DETAIL_LEVELS; level++)
        made.handles[level] = upload_form(store, kind, length, sides_at_level[level]);
    return assets_add(store, made);
}

const asset *builtin_mesh(assets *store, model_shape shape) {
    return form_mesh(store, shape, 0);
}

static float round_to_series(float value, float steps_per_doubling) {
    return exp2f(roundf(log2f(value) * steps_per_doubling) / steps_per_doubling);
}

const asset *coil_mesh(assets *store, float length, float *stretch) {
    float rounded = round_to_series(clamp(length, 1, 64), COIL_LENGTHS_PER_DOUBLING);
    *stretch = length / rounded;
    return form_mesh(store, FORM_COIL, rounded);
}

const asset *model_mesh(assets *store, const catalog *version, const model_component *model) {
    if (!model->mesh)
        return builtin_mesh(store, model->shape);
    const resource *source = usable_resource(store, version, model->mesh, RESOURCE_MESH);
    if (!source)
        return NULL;
    uint64_t key = asset_key(ASSET_MESH, &source->content, sizeof source->content);
    const asset *found = assets_find(store, key);
    if (found)
        return found;
    const cairn_resource_view *view = &resource_unpack(source)->view;
    const cairn_vertex *vertices = view->data.data;
    return add_plain_mesh(store, key,
                          upload(store, vertices, view->vertex_count,
                                 (const uint32_t *)(vertices + view->vertex_count),
                                 3 * (size_t)view->triangle_count));
}

static const asset *triangle_mesh(assets *store, uint64_t key, const cairn_shape_view *view) {
    const asset *found = assets_find(store, key);
    if (found)
        return found;
    mesh_builder built = {0};
    tessellate_triangles(&built, view);
    return add_plain_mesh(store, key, upload_built(store, &built));
}

/* Wedges of all sizes share a mesh. Which way it slopes is for physics to say. */
static const asset *unit_wedge_mesh(assets *store, const cairn_shape_view *view) {
    float corners[3 * WEDGE_CORNERS];
    for (int i = 0; i < 3 * WEDGE_CORNERS; i++)
        corners[i] = view->vertices[i] / view->size[i % 3];
    cairn_shape_view unit = {.type = CAIRN_SHAPE_WEDGE,
                             .low = {-0.5f, -0.5f, -0.5f},
                             .high = {0.5f, 0.5f, 0.5f},
                             .vertex_count = WEDGE_CORNERS,
                             .triangle_count = view->triangle_count,
                             .vertices = corners,
                             .triangles = view->triangles};
    return triangle_mesh(store, asset_key(ASSET_MESH, corners, sizeof corners), &unit);
}

/* NULL for a plane, which the renderer draws by itself. */
static const asset *mesh_and_scale(assets *store, uint64_t shape, const cairn_shape_view *view,
                                   vec3 *scale) {
    float across = view->type == CAIRN_SHAPE_POINT ? POINT_DIAMETER : 2 * view->radius;
    *scale = vec3_all(across);
    switch (view->type) {
    case CAIRN_SHAPE_PLANE:
        return NULL;
    case CAIRN_SHAPE_POINT:
    case CAIRN_SHAPE_SPHERE:
        return builtin_mesh(store, MODEL_SPHERE);
    case CAIRN_SHAPE_CYLINDER:
        scale->y = view->length;
        return builtin_mesh(store, MODEL_CYLINDER);
    case CAIRN_SHAPE_CAPSULE: {
        float overall = 1 + view->length / across;
        float rounded = round_to_series(overall, CAPSULE_LENGTHS_PER_DOUBLING);
        scale->y *= overall / rounded;
        return form_mesh(store, FORM_CAPSULE, rounded - 1);
    }
    case CAIRN_SHAPE_BOX:
        *scale = vec3_load(view->size);
        return builtin_mesh(store, MODEL_BOX);
    default: {
        bool is_wedge = view->type == CAIRN_SHAPE_WEDGE && view->vertex_count == WEDGE_CORNERS;
        *scale = is_wedge ? vec3_load(view->size) : vec3_all(1);
        return is_wedge
                   ? unit_wedge_mesh(store, view)
                   : triangle_mesh(store,
                                   asset_key(ASSET_MESH, (uint64_t[]){shape, 0}, 2 * sizeof shape),
                                   view);
    }
    }
}

const asset *shape_mesh(assets *store, const cairn_view_input *input, uint64_t shape) {
    uint64_t key = asset_key(ASSET_SHAPE, &shape, sizeof shape);
    const asset *found = assets_find(store, key);
    cairn_shape_view view;
    if (found || !input->read_shape || !input->read_shape(input->context, shape, &view))
        return found;
    vec3 scale;
    const asset *mesh = mesh_and_scale(store, shape, &view, &scale);
    asset made = {.key = key,
                  .kind = ASSET_SHAPE,
                  .shape_type = view.type,
                  .scale = {scale.x, scale.y, scale.z}};
    memcpy(made.low, view.low, sizeof made.low);
    memcpy(made.high, view.high, sizeof made.high);
    if (mesh) {
        memcpy(made.handles, mesh->handles, sizeof made.handles);
        made.needs = mesh->key;
    }
    return assets_add(store, made);
}
