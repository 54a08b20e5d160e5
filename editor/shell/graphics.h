/* The renderer, and recovery from its failures. One that fails is replaced, and if that fails too,
 * the next falls back to a lower level. With no renderer at all the editor still takes keys, keeps
 * its journal and saves. */
#ifndef EDITOR_SHELL_GRAPHICS_H
#define EDITOR_SHELL_GRAPHICS_H

#include "runner/services.h"

#include <cairn/window.h>

/* How much is asked of the renderer, most first. */
typedef enum graphics_level { GRAPHICS_WHOLE, GRAPHICS_LOW, GRAPHICS_PANELS_ONLY } graphics_level;

typedef struct graphics {
    const services *tables;
    const cairn_renderer_interface *rendering;
    cairn_render_surface surface;

    cairn_renderer *renderer; /* NULL while there is none, and so is `view` */
    cairn_view *view;
    uint64_t generation; /* differs whenever `renderer` does; its handles go with it */

    graphics_level level;
    bool is_down;               /* the window shows nothing, though all has been tried */
    double failed_at, retry_at; /* by services_clock */
    cairn_error news;           /* of the last failure, as the log has it */
} graphics;

/* Makes no renderer yet. */
void graphics_open(graphics *self, const services *tables,
                   const cairn_renderer_interface *rendering, cairn_render_surface surface);
void graphics_close(graphics *self);

/* Makes a renderer, if there is none and one is due. */
void graphics_revive(graphics *self);
/* False if it failed, and the renderer is then gone. */
bool graphics_draw(graphics *self, const cairn_frame *frame);
/* Destroys the renderer, after the failure of something that every frame needs. */
void graphics_fail(graphics *self, const cairn_error *cause);
/* Returns to the highest level. */
void graphics_retry(graphics *self);

/* Zero on failure. `error` may be NULL. */
cairn_texture graphics_create_texture(graphics *self, const cairn_texture_description *description,
                                      cairn_error *error);
void graphics_destroy_texture(graphics *self, cairn_texture texture);

#endif
