/* Fills a thumbnail with lit and textured meshes, seen from above and to one side. [any thread] */
#ifndef EDITOR_SHELF_CANVAS_H
#define EDITOR_SHELF_CANVAS_H

#include "panels/thumbnail.h"

#include <cairn/renderer.h>

typedef struct canvas_mesh {
    const cairn_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
} canvas_mesh;

typedef struct canvas_texture {
    const uint8_t *pixels; /* NULL for none */
    uint32_t width, height;
} canvas_texture;

typedef struct canvas_figure {
    const cairn_render_instance *instance;
    canvas_mesh mesh;
    const cairn_material_description *material;
    canvas_texture color_map;
} canvas_figure;

/* The picture is fitted round them all. False if memory runs out. */
bool canvas_draw(const canvas_figure *figures, size_t count, thumbnail *picture);

#endif
