#include "shelf/sketch.h"

#include "shelf/canvas.h"

#include <formats/error.h>
#include <formats/list.h>

typedef struct held_object {
    canvas_mesh mesh;
    canvas_texture texture;
    cairn_material_description material;
    const cairn_render_instance *instances; /* of a batch */
    uint32_t instance_count;
} held_object;

/* It lasts for one picture, so nothing is destroyed before its arena is. */
struct cairn_renderer {
    arena memory;
    byte_buffer objects; /* held_object; a handle is one more than an index */
};

static const void *kept(cairn_renderer *self, const void *data, size_t size) {
    return arena_copy(&self->memory, (cairn_bytes){data, size});
}

static uint32_t hold(cairn_renderer *self, held_object object, cairn_error *error) {
    if (self->memory.failed || !LIST_ADD(&self->objects, object))
        return error_out_of_memory(error);
    return (uint32_t)LIST_COUNT(&self->objects, held_object);
}

static const held_object *held(const cairn_renderer *self, uint32_t handle) {
    static const held_object nothing;
    return handle && handle <= LIST_COUNT(&self->objects, held_object)
               ? LIST_ITEMS(&self->objects, held_object) + handle - 1
               : &nothing;
}

static cairn_mesh create_mesh(cairn_renderer *self, const cairn_mesh_description *given,
                              cairn_error *error) {
    canvas_mesh mesh = {kept(self, given->vertices, given->vertex_count * sizeof *given->vertices),
                        kept(self, given->indices, given->index_count * sizeof *given->indices),
                        given->vertex_count, given->index_count};
    return hold(self, (held_object){.mesh = mesh}, error);
}

static cairn_texture create_texture(cairn_renderer *self, const cairn_texture_description *given,
                                    cairn_error *error) {
    canvas_texture texture = {kept(self, given->pixels, (size_t)4 * given->width * given->height),
                              given->width, given->height};
    return hold(self, (held_object){.texture = texture}, error);
}

static cairn_material create_material(cairn_renderer *self, const cairn_material_description *given,
                                      cairn_error *error) {
    return hold(self, (held_object){.material = *given}, error);
}

static cairn_batch create_batch(cairn_renderer *self, const cairn_render_instance *instances,
                                uint32_t count, cairn_error *error) {
    return hold(self,
                (held_object){.instances = kept(self, instances, count * sizeof *instances),
                              .instance_count = count},
                error);
}

static void destroy_later(cairn_renderer *self, uint32_t handle) {
    (void)self, (void)handle;
}

static const cairn_renderer_interface rendering = {.size = sizeof rendering,
                                                   .create_mesh = create_mesh,
                                                   .destroy_mesh = destroy_later,
                                                   .create_texture = create_texture,
                                                   .destroy_texture = destroy_later,
                                                   .create_material = create_material,
                                                   .destroy_material = destroy_later,
                                                   .create_batch = create_batch,
                                                   .destroy_batch = destroy_later};

static void add_figures(cairn_renderer *self, const cairn_render_instance *instances,
                        uint32_t count, byte_buffer *figures) {
    FOR_EACH_OF (instance, instances, count) {
        const cairn_material_description *material = &held(self, instance->material)->material;
        canvas_figure figure = {instance, held(self, instance->mesh)->mesh, material,
                                held(self, material->color_map)->texture};
        LIST_ADD(figures, figure);
    }
}

static bool draw(cairn_renderer *self, const cairn_frame *frame, thumbnail *picture,
                 cairn_error *error) {
    byte_buffer figures = {.memory = &self->memory};
    add_figures(self, frame->instances, frame->instance_count, &figures);
    FOR_EACH_OF (batch, frame->batches, frame->batch_count)
        add_figures(self, held(self, *batch)->instances, held(self, *batch)->instance_count,
                    &figures);
    return (!self->memory.failed && canvas_draw(LIST_ITEMS(&figures, canvas_figure),
                                                LIST_COUNT(&figures, canvas_figure), picture)) ||
           error_out_of_memory(error);
}

bool sketch_world(const simulation_context *sim, thumbnail *picture, cairn_error *error) {
    const cairn_scene_views *views = sim->tables.views;
    cairn_renderer renderer = {.objects.memory = &renderer.memory};
    cairn_frame frame = {.size = sizeof frame, .width = THUMBNAIL_SIDE, .height = THUMBNAIL_SIDE};
    cairn_view *view = views->open(sim->tables.host, &rendering, &renderer, error);
    bool drawn = view &&
                 views->prepare_world(view, sim->view->scene, sim->view->physics, sim->view->world,
                                      &frame, error) &&
                 draw(&renderer, &frame, picture, error);
    views->close(view);
    arena_release(&renderer.memory);
    return drawn;
}
