#include "formats/default_color.h"

#include "formats/array.h"

#include <string.h>

static const float static_color[4] = {0.42f, 0.44f, 0.46f, 1};
static const float plane_color[4] = {0.26f, 0.29f, 0.27f, 1};
static const float kinematic_color[4] = {0.30f, 0.26f, 0.48f, 1};
/* None of the default colours is red, so that a part that the user paints red stands out. */
static const float dynamic_colors[][4] = {{0.10f, 0.30f, 0.55f, 1}, {0.72f, 0.55f, 0.20f, 1},
                                          {0.09f, 0.40f, 0.38f, 1}, {0.70f, 0.66f, 0.56f, 1},
                                          {0.26f, 0.48f, 0.66f, 1}, {0.30f, 0.45f, 0.22f, 1},
                                          {0.16f, 0.20f, 0.30f, 1}};

void default_color(const cairn_part_state *part, cairn_shape_type type, float rgba[4]) {
    const float *color = dynamic_colors[part->id % COUNT_OF(dynamic_colors)];
    if (type == CAIRN_SHAPE_PLANE)
        color = plane_color;
    else if (part->flags & CAIRN_PART_STATIC)
        color = static_color;
    else if (part->flags & CAIRN_PART_KINEMATIC)
        color = kinematic_color;
    memcpy(rgba, color, 3 * sizeof *color);
    rgba[3] = part->flags & CAIRN_PART_SENSOR ? 0.25f : 1;
}
