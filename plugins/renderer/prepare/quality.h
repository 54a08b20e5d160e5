/* What each quality preset spends. */
#ifndef RENDERER_QUALITY_H
#define RENDERER_QUALITY_H

#include <cairn/renderer.h>

typedef struct quality_preset {
    cairn_quality quality;
    uint32_t samples; /* of each pixel; with one, edges are smoothed afterwards */
    uint32_t cascades;
    uint32_t shadow_side;       /* texels */
    uint32_t shadow_taps;       /* along a side of the filter, up to 3 */
    bool relays_uniforms;       /* see relay.glsl */
    bool skips_dull_highlights; /* on rough non-metals */
} quality_preset;

const quality_preset *quality_choose(uint32_t asked, bool software);

#endif
