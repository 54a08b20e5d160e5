#include "tools/overlay.h"

#include <formats/list.h>

enum { CIRCLE_SEGMENTS = 48, RING_SEGMENTS = 12, ARROW_BARBS = 16 };

static const double HEAD_LENGTH = 16, HEAD_RADIUS = 5; /* points */

void overlay_pen(overlay *out, line_color color, float width) {
    static const float colors[][4] = {
        [LINE_X] = {0.90f, 0.04f, 0.07f, 1},      [LINE_Y] = {0.20f, 0.72f, 0.02f, 1},
        [LINE_Z] = {0.02f, 0.24f, 0.98f, 1},      [LINE_HOT] = {1, 0.85f, 0.05f, 1},
        [LINE_SELECTED] = {1, 0.45f, 0.03f, 1},   [LINE_PREVIEW] = {1, 1, 1, 0.95f},
        [LINE_JOINT] = {0.02f, 0.72f, 0.80f, 1},  [LINE_FORCE] = {0.85f, 0.15f, 0.75f, 1},
        [LINE_ENTITY] = {0.95f, 0.9f, 0.55f, 1},  [LINE_FAULT] = {1, 0.03f, 0.03f, 1},
        [LINE_RIM] = {0.005f, 0.005f, 0.008f, 1},
    };
    out->pen = (cairn_render_line){.width = width, .on_top = true};
    memcpy(out->pen.color, colors[color], sizeof out->pen.color);
}

void overlay_line(overlay *out, dvec3 from, dvec3 to) {
    dvec3_store(out->pen.from, from);
    dvec3_store(out->pen.to, to);
    LIST_ADD(&out->lines, out->pen);
}

static void polygon(overlay *out, dvec3 centre, dvec3 axis, dvec3 spoke, double angle,
                    int segments) {
    dquat step = dquat_about(axis, angle / segments);
    for (int segment = 0; segment < segments; segment++) {
        dvec3 next = dquat_rotate(step, spoke);
        overlay_line(out, dvec3_add(centre, spoke), dvec3_add(centre, next));
        spoke = next;
    }
}

void overlay_arc(overlay *out, dvec3 centre, dvec3 axis, dvec3 spoke, double from, double to) {
    double angle = dclamp(to - from, -2 * PI, 2 * PI);
    polygon(out, centre, axis, dquat_rotate(dquat_about(axis, from), spoke), angle,
            1 + (int)(fabs(angle) / (2 * PI) * CIRCLE_SEGMENTS));
}

void overlay_circle(overlay *out, dvec3 centre, dvec3 axis, double radius) {
    overlay_arc(out, centre, axis, dvec3_scale(dvec3_perpendicular(axis), radius), 0, 2 * PI);
}

void overlay_arrow(overlay *out, dvec3 from, dvec3 to) {
    dvec3 direction = dvec3_normalize(dvec3_sub(to, from));
    double size = fmin(lens_point_size(out->lens, to), dvec3_distance(from, to) / HEAD_LENGTH);
    dvec3 base = dvec3_add_scaled(to, direction, -HEAD_LENGTH * size);
    dvec3 spoke = dvec3_scale(dvec3_perpendicular(direction), HEAD_RADIUS * size);
    float width = out->pen.width;
    overlay_line(out, from, base);
    out->pen.width = 2;
    for (int barb = 0; barb < ARROW_BARBS; barb++) {
        dvec3 rim = dvec3_add(
            base, dquat_rotate(dquat_about(direction, 2 * PI * barb / ARROW_BARBS), spoke));
        overlay_line(out, rim, to);
        overlay_line(out, rim, base);
    }
    out->pen.width = width;
}

static void overlay_box(overlay *out, dtransform frame, dbox3 box) {
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit <<= 1)
            if (!(corner & bit))
                overlay_line(out, dtransform_point(frame, dbox3_corner(box, corner)),
                             dtransform_point(frame, dbox3_corner(box, corner | bit)));
}

/* A cylinder, a capsule or a sphere, whose straight part reaches `half` along y. */
static void round_shape(overlay *out, dtransform frame, double radius, double half, bool capped) {
    dvec3 axis = dtransform_axis(frame, 1);
    dvec3 ends[2] = {dvec3_add_scaled(frame.position, axis, half),
                     dvec3_add_scaled(frame.position, axis, -half)};
    for (int end = 0; end < 2; end++)
        overlay_circle(out, ends[end], axis, radius);
    for (int quarter = 0; quarter < 4; quarter++) {
        dvec3 side = dquat_rotate(dquat_about(axis, quarter * PI / 2), dtransform_axis(frame, 0));
        overlay_line(out, dvec3_add_scaled(ends[0], side, radius),
                     dvec3_add_scaled(ends[1], side, radius));
        for (int end = 0; capped && end < 2; end++)
            overlay_arc(out, ends[end], dvec3_cross(side, axis), dvec3_scale(side, radius), 0,
                        end ? -PI / 2 : PI / 2);
    }
}

static void wedge(overlay *out, dtransform frame, dbox3 box) {
    static const int edges[][2] = {{0, 1}, {4, 5}, {2, 3}, {0, 4}, {1, 5},
                                   {0, 2}, {1, 3}, {2, 4}, {3, 5}};
    for (size_t edge = 0; edge < COUNT_OF(edges); edge++)
        overlay_line(out, dtransform_point(frame, dbox3_corner(box, edges[edge][0])),
                     dtransform_point(frame, dbox3_corner(box, edges[edge][1])));
}

void overlay_shape(overlay *out, dtransform frame, cairn_shape_type type, dbox3 box) {
    if (type == CAIRN_SHAPE_CYLINDER)
        round_shape(out, frame, box.high.x, box.high.y, false);
    else if (type == CAIRN_SHAPE_SPHERE || type == CAIRN_SHAPE_CAPSULE)
        round_shape(out, frame, box.high.x, box.high.y - box.high.x, true);
    else if (type == CAIRN_SHAPE_WEDGE)
        wedge(out, frame, box);
    else
        overlay_box(out, frame, box);
}

void overlay_ring(overlay *out, dvec3 centre, double radius) {
    dvec3 spoke = dvec3_scale(dtransform_axis(out->lens->eye, 0),
                              radius * lens_point_size(out->lens, centre));
    polygon(out, centre, lens_forward(out->lens), spoke, 2 * PI, RING_SEGMENTS);
}

void overlay_dot(overlay *out, dvec3 centre, double radius) {
    float width = out->pen.width;
    out->pen.width = 2;
    for (int ring = 0; ring < radius; ring++)
        overlay_ring(out, centre, radius - ring - 0.5);
    out->pen.width = width;
}
