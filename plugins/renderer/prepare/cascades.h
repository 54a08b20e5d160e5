/* The cubes of space, in the sun's axes, that the shadow maps cover.
 *
 * Shadows hold still as the camera moves, because a cube's size does not depend on where the camera
 * points and takes only a few values, and because its centre moves by whole texels of the world. */
#ifndef RENDERER_CASCADES_H
#define RENDERER_CASCADES_H

#include "prepare/quality.h"
#include "prepare/view.h"

/* How far from the eye the shadow casters are. */
typedef struct caster_range {
    float nearest, farthest; /* m */
} caster_range;

#define NO_CASTERS ((caster_range){INFINITY, 0})

typedef struct shadow_cascades {
    uint32_t count;
    vec3 right, down, to_sun;
    vec3 centres[MAX_CASCADES];
    float half_sides[MAX_CASCADES];
} shadow_cascades;

shadow_cascades cascades_fit(const cairn_frame *frame, const render_view *view,
                             const quality_preset *preset, caster_range casters);
void cascades_write_uniforms(const shadow_cascades *cascades, const quality_preset *preset,
                             struct frame_uniforms *uniforms);

/* Something large, such as terrain, says little about how fine the shadows need to be. */
static inline void caster_range_add(caster_range *range, vec3 centre, float radius) {
    float distance = vec3_length(centre);
    range->nearest = minimum(range->nearest, maximum(distance, radius));
    range->farthest = maximum(range->farthest, distance + radius);
}

/* A bit for each cascade that the sphere may cast a shadow into. */
static inline uint32_t cascades_touched(const shadow_cascades *cascades, vec3 centre,
                                        float radius) {
    vec3 seen = {vec3_dot(centre, cascades->right), vec3_dot(centre, cascades->down),
                 vec3_dot(centre, cascades->to_sun)};
    uint32_t touched = 0;
    for (uint32_t i = 0; i < cascades->count; i++) {
        vec3 offset = vec3_sub(seen, cascades->centres[i]);
        float outward = maximum(maximum(fabsf(offset.x), fabsf(offset.y)), -offset.z);
        touched |= (uint32_t)(outward < cascades->half_sides[i] + radius) << i;
    }
    return touched;
}

#endif
