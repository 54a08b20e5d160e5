/* Sun, sky and water: their defaults, and the light that follows from them. */
#ifndef RENDERER_ENVIRONMENT_H
#define RENDERER_ENVIRONMENT_H

#include "prepare/view.h"

/* What a white surface gives back when it faces a light of intensity 1. */
#define DAYLIGHT 1.15f

vec3 environment_to_sun(const cairn_frame *frame);
bool environment_has_shadows(const cairn_frame *frame);
bool environment_has_water(const cairn_frame *frame);
void environment_write_uniforms(const cairn_frame *frame, const render_view *view,
                                struct frame_uniforms *uniforms);

#endif
