#include "prepare/quality.h"

/* Vulkan promises four samples on every device. */
static const quality_preset presets[] = {
    {CAIRN_QUALITY_LOW, .samples = 1, .cascades = 2, .shadow_side = 2048, .shadow_taps = 1,
     .relays_uniforms = true, .skips_dull_highlights = true},
    {CAIRN_QUALITY_MEDIUM, .samples = 4, .cascades = 3, .shadow_side = 2048, .shadow_taps = 2},
    {CAIRN_QUALITY_HIGH, .samples = 4, .cascades = 4, .shadow_side = 3072, .shadow_taps = 3},
};

const quality_preset *quality_choose(uint32_t asked, bool software) {
    if (asked < CAIRN_QUALITY_LOW || asked > CAIRN_QUALITY_HIGH)
        asked = software ? CAIRN_QUALITY_LOW : CAIRN_QUALITY_HIGH;
    return &presets[asked - CAIRN_QUALITY_LOW];
}
