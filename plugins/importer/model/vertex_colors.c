/* Each triangle gets a square of four texels, and its corners lie on the centres of three. With the
 * fourth on the plane of those, a bilinear filter blends them as vertex colours are blended. */
#include "model/vertex_colors.h"

#include "image.h"

#include <stdio.h>

static double to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : cairn_pow((encoded + 0.055) / 1.055, 2.4);
}

static double to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * cairn_pow(linear, 1 / 2.4) - 0.055;
}

/* glTF's are linear. Those of older formats are as a screen shows them. */
static double linear_channel(const model_reader *reader, const struct aiColor4D *color,
                             int channel) {
    double value = dclamp((const float[]){color->r, color->g, color->b, color->a}[channel], 0, 1);
    return reader->is_gltf || channel == 3 ? value : to_linear(value);
}

static void paint_square(const model_reader *reader, const struct aiColor4D *colors,
                         const uint32_t corners[3], image *atlas, size_t left, size_t top) {
    for (int channel = 0; channel < 4; channel++) {
        double values[4];
        for (int k = 0; k < 3; k++)
            values[k] = linear_channel(reader, &colors[corners[k]], channel);
        values[3] = dclamp(values[1] + values[2] - values[0], 0, 1);
        for (int k = 0; k < 4; k++)
            atlas->pixels[4 * ((top + k / 2) * atlas->width + left + k % 2) + channel] =
                (uint8_t)lround(255 * (channel == 3 ? values[k] : to_srgb(values[k])));
    }
}

static bool bake_atlas(model_reader *reader, const struct aiColor4D *colors, byte_buffer *vertices,
                       byte_buffer *indices) {
    size_t triangles = LIST_COUNT(indices, uint32_t) / 3;
    uint32_t columns = (uint32_t)ceil(sqrt((double)triangles));
    image atlas = {2 * columns, 2 * columns, calloc(4 * (size_t)columns * columns, 4)};
    byte_buffer unshared = {0};
    for (size_t i = 0; atlas.pixels && i < triangles; i++) {
        uint32_t *corners = LIST_ITEMS(indices, uint32_t) + 3 * i;
        size_t left = 2 * (i % columns), top = 2 * (i / columns);
        paint_square(reader, colors, corners, &atlas, left, top);
        for (uint32_t k = 0; k < 3; k++) {
            cairn_vertex vertex = LIST_ITEMS(vertices, cairn_vertex)[corners[k]];
            vertex.uv[0] = ((float)(left + (k == 1)) + 0.5f) / (float)atlas.width;
            vertex.uv[1] = ((float)(top + (k == 2)) + 0.5f) / (float)atlas.height;
            LIST_ADD(&unshared, vertex);
            corners[k] = 3 * i + k;
        }
    }
    buffer_release(vertices);
    *vertices = unshared;
    char name[ITEM_LABEL_CAPACITY];
    snprintf(name, sizeof name, "colours %zu", LIST_COUNT(&reader->file->submeshes, submesh) + 1);
    bool done =
        ((atlas.pixels && !unshared.failed) || error_out_of_memory(reader->error)) &&
        source_add_image(reader->tools, reader->file, &atlas, reader->path, name, reader->error);
    free(atlas.pixels);
    return done;
}

static bool has_maps(const submesh *look) {
    for (int map = 0; map < MAP_COUNT; map++)
        if (look->maps[map] != NO_ITEM)
            return true;
    return false;
}

bool vertex_colors_bake(model_reader *reader, const struct aiMesh *mesh, const byte_buffer *colors,
                        byte_buffer *vertices, byte_buffer *indices, submesh *look) {
    const struct aiColor4D *first = LIST_ITEMS(colors, struct aiColor4D);
    bool is_even = true;
    FOR_EACH_IN (struct aiColor4D, color, colors)
        is_even &= color->r == first->r && color->g == first->g && color->b == first->b &&
                   color->a == first->a;
    /* Some of assimp's readers fill in clear black where a file has no colours. */
    if (!colors->size || (is_even && first->a == 0))
        return true;
    if (!is_even && (has_maps(look) || LIST_COUNT(indices, uint32_t) > MAX_MESH_VERTICES)) {
        losses_add(&reader->lost, label_of("mesh", mesh->mName.data, 1),
                   "vertex colours are left out of a mesh that %s",
                   has_maps(look) ? "has maps" : "is too large");
        return true;
    }
    /* glTF multiplies them by the material's colour. Elsewhere they stand for it, under any map. */
    if (!reader->is_gltf && look->maps[COLOR_MAP] != NO_ITEM)
        return true;
    for (int channel = 0; channel < (reader->is_gltf && look->blended ? 4 : 3); channel++)
        look->color[channel] = (reader->is_gltf ? look->color[channel] : 1) *
                               (is_even ? (float)linear_channel(reader, first, channel) : 1);
    if (is_even)
        return true;
    look->maps[COLOR_MAP] = item_count(reader->file);
    look->has_uv = true;
    return bake_atlas(reader, first, vertices, indices);
}
