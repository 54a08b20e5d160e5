/* Chooses the frame's point and spot lights, and lists each where in the view it can reach. */
#ifndef RENDERER_LIGHTS_H
#define RENDERER_LIGHTS_H

#include "prepare/view.h"
#include "support/sort.h"

/* `order` has room for twice the frame's lights, and `uniforms` is zeroed. Returns the count. */
uint32_t lights_write_uniforms(const cairn_frame *frame, const render_view *view, sort_entry *order,
                               struct light_uniforms *uniforms);

#endif
