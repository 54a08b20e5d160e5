/* Lines over the picture. */
#ifndef EDITOR_TOOLS_OVERLAY_H
#define EDITOR_TOOLS_OVERLAY_H

#include "viewport/lens.h"

#include <cairn/physics.h>
#include <formats/buffer.h>

typedef enum line_color {
    LINE_X, /* these three are by axis */
    LINE_Y,
    LINE_Z,
    LINE_HOT, /* under the pointer, or in use */
    LINE_SELECTED,
    LINE_PREVIEW,
    LINE_JOINT,
    LINE_FORCE,
    LINE_ENTITY,
    LINE_FAULT,
    LINE_RIM /* dark, under a line that must show on anything */
} line_color;

typedef struct overlay {
    byte_buffer lines; /* cairn_render_line */
    const lens *lens;
    cairn_render_line pen;
} overlay;

/* For the lines that follow, which nothing hides. The width is in points. */
void overlay_pen(overlay *out, line_color color, float width);

void overlay_line(overlay *out, dvec3 from, dvec3 to);
/* `spoke` is from the centre to the place of angle zero. */
void overlay_arc(overlay *out, dvec3 centre, dvec3 axis, dvec3 spoke, double from, double to);
void overlay_circle(overlay *out, dvec3 centre, dvec3 axis, double radius);
void overlay_arrow(overlay *out, dvec3 from, dvec3 to);
/* The outline of a shape that fills a box. What is not round, or a wedge, is drawn as that box. */
void overlay_shape(overlay *out, dtransform frame, cairn_shape_type type, dbox3 box);
/* These two face the eye, and their sizes are in points. */
void overlay_ring(overlay *out, dvec3 centre, double radius);
void overlay_dot(overlay *out, dvec3 centre, double radius);

#endif
