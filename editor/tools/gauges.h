/* What the view shows of a run besides the world: motion trails, and joints coloured by load. */
#ifndef EDITOR_TOOLS_GAUGES_H
#define EDITOR_TOOLS_GAUGES_H

#include "document/document.h"
#include "tools/overlay.h"

void gauges_draw(document *shown, overlay *out);

/* In sRGB, from 0 to 1, for a share of the scale's top. */
void load_color(double share, float color[3]);

#endif
