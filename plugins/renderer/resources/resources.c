#include "resources/resources.h"

bool resources_create(render_resources *resources, gpu_submissions *submissions) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    resources->context = submissions->device->context;
    resources->submissions = submissions;
    resources->plain = material_from(&(cairn_material_description){0});
    cairn_texture_description pixel = {
        .kind = CAIRN_TEXTURE_INTERFACE, .width = 1, .height = 1, .pixels = white};
    return texture_upload(submissions, &pixel, &resources->white) &&
           noise_upload(submissions, &resources->noise);
}

static void destroy_all(render_resources *resources, handle_table *table,
                        void (*destroy)(render_resources *, uint32_t)) {
    const handle_slot *slots = table->slots.items;
    for (size_t i = 0; i < table->slots.count; i++) {
        destroy(resources, slots[i].handle);
    }
    list_release(resources->context, &table->slots);
}

void resources_destroy(render_resources *resources) {
    if (!resources->submissions) {
        return;
    }
    destroy_all(resources, &resources->batches, batch_destroy);
    destroy_all(resources, &resources->materials, material_destroy);
    destroy_all(resources, &resources->textures, texture_destroy);
    destroy_all(resources, &resources->meshes, mesh_destroy);
    image_destroy(resources->submissions->device, &resources->white.image);
    image_destroy(resources->submissions->device, &resources->noise.image);
}
