/* The colour of a part that no entity paints. Link cairn_looks. */
#ifndef FORMATS_DEFAULT_COLOR_H
#define FORMATS_DEFAULT_COLOR_H

#include <cairn/physics.h>

/* Linear. `type` is that of the part's shape. */
void default_color(const cairn_part_state *part, cairn_shape_type type, float rgba[4]);

#endif
