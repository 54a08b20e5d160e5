/* Small pictures of resources, made without the renderer. */
#ifndef EDITOR_PANELS_THUMBNAIL_H
#define EDITOR_PANELS_THUMBNAIL_H

#include <cairn/scene.h>

enum { THUMBNAIL_SIDE = 96 };

/* RGBA from the top, transparent where there is nothing. */
typedef struct thumbnail {
    uint8_t pixels[THUMBNAIL_SIDE][THUMBNAIL_SIDE][4];
} thumbnail;

void thumbnail_of_texture(const cairn_resource_view *texture, thumbnail *picture);
void thumbnail_of_mesh(const cairn_resource_view *mesh, thumbnail *picture);

#endif
