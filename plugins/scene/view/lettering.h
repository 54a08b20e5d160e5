/* One entity's text as a picture that the renderer holds. It is set again only when the words
 * change, and painted again only when they or their size on the screen do. */
#ifndef SCENE_LETTERING_H
#define SCENE_LETTERING_H

#include "assets.h"
#include "section/components.h"
#include "type/raster.h"

/* Zero has no text yet. */
typedef struct lettering {
    uint64_t set_from, painted_from; /* hashes of what each stage was made from */
    text_block block;
    text_extent ink;
    text_extent covered; /* by the texture: the ink, rounded up to whole pixels */
    cairn_texture texture;
    cairn_material material; /* of a sign */
} lettering;

/* `font_revision` must change if a font at one of the layout's addresses may have. */
void lettering_set(lettering *self, assets *store, const char *content, const text_layout *layout,
                   uint64_t font_revision);
/* The finest resolution, up to `wanted` pixels to an em, that one picture has room for. */
float lettering_resolution(const lettering *self, float wanted);
/* Leaves `texture` zero if the renderer refuses it. */
void lettering_paint(lettering *self, assets *store, const text_component *text, float resolution);
void lettering_release(lettering *self, const assets *store);

#endif
