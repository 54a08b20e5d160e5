#include "materials.h"

/* The figures are chosen, not measured. They keep the order of the real materials' stiffness and
 * internal friction. */
static const acoustics MATERIALS[SOUND_MATERIAL_COUNT] = {
    [SOUND_PLAIN] = {300, 24, 0.045f, 0.00020f, 0.25f, 800},
    [SOUND_WOOD] = {440, 14, 0.020f, 0.00025f, 0.20f, 1000},
    [SOUND_METAL] = {760, 3, 0.0012f, 0.00010f, 0.15f, 2600},
    [SOUND_RUBBER] = {120, 22, 0.120f, 0.00400f, 0.10f, 400},
    [SOUND_ICE] = {1250, 24, 0.010f, 0.00012f, 0.45f, 4500},
    [SOUND_STONE] = {820, 45, 0.040f, 0.00012f, 0.60f, 1500},
    [SOUND_PLASTIC] = {600, 26, 0.030f, 0.00030f, 0.20f, 1900},
    [SOUND_GLASS] = {1800, 6, 0.0016f, 0.00007f, 0.10f, 3600},
};

const acoustics *acoustics_of(sound_material material) {
    return &MATERIALS[material];
}
