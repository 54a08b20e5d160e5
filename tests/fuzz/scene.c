/* The sections that Cairn reads: the scene, and the state of scripts and rules. An input is the
 * "app" of a small world, which is made into frames for a renderer that only checks what it is
 * given. */
#include "inventor.h"
#include "mutation.h"
#include "rig.h"
#include "target.h"

#include <cairn/scene_view.h>
#include <formats/json_slices.h>
#include <formats/text.h>
#include <xxhash.h>

/* Its names are those of the golden and the ruled world. */
static const char stage[] =
    "{\"cairn\": 1, \"parts\": ["
    "{\"name\": \"ground\", \"layer\": \"terrain\", \"shape\": {\"type\": \"plane\"}},"
    "{\"name\": \"crate\", \"shape\": {\"type\": \"box\", \"size\": [1, 1, 1]}},"
    "{\"name\": \"goal\", \"shape\": {\"type\": \"sphere\", \"radius\": 2},"
    "\"motion\": \"static\", \"sensor\": true},"
    "{\"name\": \"ball\", \"shape\": {\"type\": \"sphere\", \"radius\": 1}}],"
    "\"constraints\": [{\"name\": \"hinge\", \"type\": \"hinge\", \"b\": \"crate\"}], \"app\": ";

struct cairn_renderer {
    uint32_t made, alive;
    uint64_t digest; /* of all that it is given, so that a sanitizer sees each byte read */
};

static uint32_t keep(cairn_renderer *renderer, const void *data, size_t size) {
    renderer->digest = XXH3_64bits_withSeed(data, size, renderer->digest);
    renderer->alive++;
    return ++renderer->made;
}

static cairn_mesh create_mesh(cairn_renderer *renderer, const cairn_mesh_description *mesh,
                              cairn_error *error) {
    (void)error;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        require(mesh->indices[i] < mesh->vertex_count, "a mesh's indices are in range", NULL);
    return keep(renderer, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
}

static cairn_texture create_texture(cairn_renderer *renderer,
                                    const cairn_texture_description *texture, cairn_error *error) {
    (void)error;
    return keep(renderer, texture->pixels, sizeof(uint32_t) * texture->width * texture->height);
}

static cairn_material create_material(cairn_renderer *renderer,
                                      const cairn_material_description *material,
                                      cairn_error *error) {
    (void)error;
    return keep(renderer, material, sizeof *material);
}

static cairn_batch create_batch(cairn_renderer *renderer, const cairn_render_instance *instances,
                                uint32_t count, cairn_error *error) {
    (void)error;
    return keep(renderer, instances, count * sizeof *instances);
}

static void destroy(cairn_renderer *renderer, uint32_t handle) {
    renderer->alive -= handle != 0;
}

static const cairn_renderer_interface checking = {.size = sizeof checking,
                                                  .create_mesh = create_mesh,
                                                  .destroy_mesh = destroy,
                                                  .create_texture = create_texture,
                                                  .destroy_texture = destroy,
                                                  .create_material = create_material,
                                                  .destroy_material = destroy,
                                                  .create_batch = create_batch,
                                                  .destroy_batch = destroy};

static void draw(cairn_simulation *world) {
    const cairn_simulation_view *open = &world->view;
    const cairn_scene_views *views = world->host->find_interface(world->host, CAIRN_SCENE_VIEW);
    cairn_renderer renderer = {0};
    cairn_frame frame = {.size = sizeof frame, .width = 4, .height = 3};
    cairn_error error;
    cairn_view *view = views->open(world->host, &checking, &renderer, &error);
    require(view && simulation_need_scene(world, &error) &&
                views->prepare_world(view, open->scene, open->physics, open->world, &frame, &error),
            "a scene that opens makes a frame", &error);
    views->close(view);
    require(!renderer.alive, "a view gives back what it made", NULL);
}

static void make(uint64_t *seed, byte_buffer *input) {
    bool has_rules = !random_below(seed, 3);
    cairn_simulation *world = has_rules ? rig_open_ruled() : rig_open_built(seed);
    byte_buffer text = {0};
    rig_step(world, random_below(seed, has_rules ? 20 : 2));
    rig_write_text(world, &text);
    cairn_bytes app = json_slice_member(buffer_bytes(&text), "app");
    buffer_append(input, app.data, app.size);
    buffer_release(&text);
    simulation_close(world);
}

static bool run(cairn_bytes input) {
    byte_buffer text = {0};
    buffer_append_text(&text, stage);
    buffer_append(&text, input.data, input.size);
    buffer_append_text(&text, "}");
    cairn_simulation *world = rig_open(buffer_bytes(&text));
    buffer_release(&text);
    if (world) {
        rig_step(world, 1);
        draw(world);
    }
    return rig_exercise(world);
}

const fuzz_target scene_target = {"scene", make, mutate_json, run};
