/* Puts a scene's texts in a frame: signs as instances, and screen text as overlays. */
#ifndef SCENE_TEXTS_H
#define SCENE_TEXTS_H

#include "assets.h"

#include <cairn/scene_view.h>
#include <formats/buffer.h>

/* What a view keeps of its texts between frames. A view with no text never makes one. */
typedef struct text_cache text_cache;

/* Makes `*cache` if it is NULL and needed. Appends to `instances`, and sets the frame's overlays.
 */
void texts_draw(text_cache **cache, assets *store, const cairn_view_input *input,
                byte_buffer *instances, cairn_frame *frame);
/* Accepts NULL. */
void text_cache_destroy(text_cache *self, const assets *store);

#endif
