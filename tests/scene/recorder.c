#include "recorder.h"

static recorded *object_at(const cairn_renderer *renderer, recorded_kind kind, uint32_t handle) {
    assert_in_range(handle, 1, renderer->objects.size / sizeof(recorded));
    recorded *object = (recorded *)renderer->objects.data + handle - 1;
    assert_int_equal(object->kind, kind);
    assert_true(object->is_alive);
    return object;
}

const recorded *recorded_object(const stage *set, recorded_kind kind, uint32_t handle) {
    return object_at(&set->renderer, kind, handle);
}

static uint32_t record(cairn_renderer *renderer, recorded_kind kind, const void *data,
                       size_t size) {
    recorded object = {.kind = kind, .is_alive = true};
    buffer_append(&object.content, data, size);
    buffer_append(&renderer->objects, &object, sizeof object);
    renderer->made[kind]++;
    renderer->alive[kind]++;
    return (uint32_t)(renderer->objects.size / sizeof object);
}

static void forget(cairn_renderer *renderer, recorded_kind kind, uint32_t handle) {
    if (!handle)
        return;
    recorded *object = object_at(renderer, kind, handle);
    buffer_release(&object->content);
    buffer_release(&object->indices);
    object->is_alive = false;
    renderer->alive[kind]--;
}

static cairn_mesh create_mesh(cairn_renderer *renderer, const cairn_mesh_description *mesh,
                              cairn_error *error) {
    (void)error;
    cairn_mesh handle =
        record(renderer, RECORDED_MESH, mesh->vertices, mesh->vertex_count * sizeof(cairn_vertex));
    buffer_append(&object_at(renderer, RECORDED_MESH, handle)->indices, mesh->indices,
                  mesh->index_count * sizeof(uint32_t));
    return handle;
}

static cairn_texture create_texture(cairn_renderer *renderer,
                                    const cairn_texture_description *texture, cairn_error *error) {
    (void)error;
    return record(renderer, RECORDED_TEXTURE, texture->pixels,
                  4 * texture->width * texture->height);
}

static cairn_material create_material(cairn_renderer *renderer,
                                      const cairn_material_description *material,
                                      cairn_error *error) {
    (void)error;
    return record(renderer, RECORDED_MATERIAL, material, sizeof *material);
}

static cairn_batch create_batch(cairn_renderer *renderer, const cairn_render_instance *instances,
                                uint32_t count, cairn_error *error) {
    (void)error;
    return record(renderer, RECORDED_BATCH, instances, count * sizeof *instances);
}

static void destroy_mesh(cairn_renderer *renderer, cairn_mesh handle) {
    forget(renderer, RECORDED_MESH, handle);
}

static void destroy_texture(cairn_renderer *renderer, cairn_texture handle) {
    forget(renderer, RECORDED_TEXTURE, handle);
}

static void destroy_material(cairn_renderer *renderer, cairn_material handle) {
    forget(renderer, RECORDED_MATERIAL, handle);
}

static void destroy_batch(cairn_renderer *renderer, cairn_batch handle) {
    forget(renderer, RECORDED_BATCH, handle);
}

static const cairn_renderer_interface recording = {
    .size = sizeof recording,
    .create_mesh = create_mesh,
    .destroy_mesh = destroy_mesh,
    .create_texture = create_texture,
    .destroy_texture = destroy_texture,
    .create_material = create_material,
    .destroy_material = destroy_material,
    .create_batch = create_batch,
    .destroy_batch = destroy_batch,
};

static bool read_shape(void *context, uint64_t shape, cairn_shape_view *view) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const stage *set = context;
    *view = shape < TETRAHEDRA ? set->shapes[shape]
                               : (cairn_shape_view){.type = CAIRN_SHAPE_HULL,
                                                    .high = {1, 1, 1},
                                                    .vertex_count = 4,
                                                    .triangle_count = 4,
                                                    .vertices = corners,
                                                    .triangles = faces};
    return true;
}

int stage_open(void **state) {
    stage *set = *state = calloc(1, sizeof *set);
    if (!set)
        return 1;
    cairn_error error;
    set->view = view_table.open(&test_host, &recording, &set->renderer, &error);
    set->shapes[UNIT_BOX] = (cairn_shape_view){.type = CAIRN_SHAPE_BOX,
                                               .size = {1, 1, 1},
                                               .low = {-0.5f, -0.5f, -0.5f},
                                               .high = {0.5f, 0.5f, 0.5f}};
    set->shapes[UNIT_SPHERE] = set->shapes[UNIT_BOX];
    set->shapes[UNIT_SPHERE].type = CAIRN_SHAPE_SPHERE;
    set->shapes[UNIT_SPHERE].radius = 0.5f;
    set->shapes[PLANE].type = CAIRN_SHAPE_PLANE;
    set->input = (cairn_view_input){
        .size = sizeof set->input, .fraction = 1, .read_shape = read_shape, .context = set};
    buffer_clear(&test_log);
    return !set->view;
}

int stage_close(void **state) {
    stage *set = *state;
    view_table.close(set->view);
    scene_table.close(set->scene);
    size_t left = 0;
    for (int kind = 0; kind < RECORDED_KIND_COUNT; kind++)
        left += set->renderer.alive[kind];
    buffer_release(&set->renderer.objects);
    free(set);
    return left != 0;
}

void stage_set_scene(stage *set, const char *json) {
    scene_table.close(set->scene);
    set->input.scene = set->scene = open_scene(json);
}

const cairn_frame *stage_prepare(stage *set) {
    cairn_error error;
    if (!view_table.prepare(set->view, &set->input, &set->frame, &error))
        fail_msg("%s", error.message);
    return &set->frame;
}

cairn_part_state part_at(cairn_id id, uint64_t shape, double x, double y, double z) {
    return (cairn_part_state){.id = id,
                              .shape = shape,
                              .position = {x, y, z},
                              .rotation = {0, 0, 0, 1},
                              .flags = CAIRN_PART_DYNAMIC};
}
