#include "lettering.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A sign's picture is painted again as the camera nears it, so this bounds the pause. */
#define MOST_PIXELS_OF_A_PICTURE 4e6f

static uint64_t mix_in(uint64_t hash, const void *data, size_t size) {
    return XXH3_64bits_withSeed(data, size, hash);
}

void lettering_set(lettering *self, assets *store, const char *content, const text_layout *layout,
                   uint64_t font_revision) {
    uint64_t source =
        mix_in(mix_in(font_revision, layout, sizeof *layout), content, strlen(content));
    if (source == self->set_from)
        return;
    bool done = typeset(content, layout, &self->block);
    store->out_of_memory |= !done;
    self->set_from = done ? source : 0;
    self->ink = ink_extent(&self->block);
}

float lettering_resolution(const lettering *self, float wanted) {
    float by_area = sqrtf(MOST_PIXELS_OF_A_PICTURE / (self->ink.width * self->ink.height));
    float by_side = (CAIRN_RENDER_MAX_SIDE - 1) / fmaxf(self->ink.width, self->ink.height);
    return fminf(wanted, fminf(by_area, by_side));
}

static void drop_picture(lettering *self, const assets *store) {
    store->rendering->destroy_material(store->renderer, self->material);
    store->rendering->destroy_texture(store->renderer, self->texture);
    self->material = self->texture = 0;
}

static bool upload(lettering *self, const assets *store, const raster *picture, bool on_screen,
                   cairn_error *error) {
    cairn_texture_description texture = {sizeof texture,
                                         on_screen ? CAIRN_TEXTURE_INTERFACE : CAIRN_TEXTURE_COLOR,
                                         picture->width, picture->height, picture->pixels};
    self->texture = store->rendering->create_texture(store->renderer, &texture, error);
    if (!self->texture || on_screen)
        return self->texture;
    cairn_material_description material = {.size = sizeof material,
                                           .flags = CAIRN_MATERIAL_UNLIT | CAIRN_MATERIAL_BLENDED |
                                                    CAIRN_MATERIAL_SHARP_ALPHA,
                                           .color_map = self->texture,
                                           .wrap = {CAIRN_WRAP_CLAMP, CAIRN_WRAP_CLAMP}};
    self->material = store->rendering->create_material(store->renderer, &material, error);
    return self->material;
}

/* A sign takes its colours from its instances. Screen text has them painted in. */
static uint64_t hash_painting(const lettering *self, const text_component *text, float resolution) {
    uint64_t hash = mix_in(self->set_from, &resolution, sizeof resolution);
    if (!text->on_screen)
        return hash;
    hash = mix_in(hash, text->color, sizeof text->color);
    return mix_in(hash, text->background, sizeof text->background);
}

void lettering_paint(lettering *self, assets *store, const text_component *text, float resolution) {
    uint64_t source = hash_painting(self, text, resolution);
    if (source == self->painted_from)
        return;
    drop_picture(self, store);
    raster picture = {.width = (uint32_t)fmaxf(ceilf(self->ink.width * resolution), 1),
                      .height = (uint32_t)fmaxf(ceilf(self->ink.height * resolution), 1),
                      .resolution = resolution};
    picture.pixels = malloc((size_t)4 * picture.width * picture.height);
    self->painted_from = picture.pixels ? source : 0;
    if (!picture.pixels) {
        store->out_of_memory = true;
        return;
    }
    self->covered =
        (text_extent){(float)picture.width / resolution, (float)picture.height / resolution};
    raster_letters(&self->block, &picture);
    if (text->on_screen)
        raster_finish(&self->block, &picture, text->color, text->background);
    cairn_error error;
    if (!upload(self, store, &picture, text->on_screen, &error)) {
        assets_warn_once(store, "a text cannot be drawn: %s", error.message);
        drop_picture(self, store);
    }
    free(picture.pixels);
}

void lettering_release(lettering *self, const assets *store) {
    drop_picture(self, store);
    buffer_release(&self->block.glyphs);
}
