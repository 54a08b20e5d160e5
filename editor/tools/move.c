/* Handles 0 to 2 are arrows along the axes, and 3 to 5 squares in the planes normal to them. */
#include "tools/gizmo.h"

static const double ARROW_START = 14, ARROW_END = 95, SQUARE_START = 24,
                    SQUARE_END = 42; /* points */

static const cairn_tool_option options[] = {
    [GIZMO_SNAP] = {"Snap", CAIRN_OPTION_NUMBER, 0.25, 0, 100, "m", .help = "The step; 0 is none"},
    GIZMO_OPTIONS(0),
};

static dvec3 on_arrow(const gizmo *shown, int axis, double points) {
    return dvec3_add_scaled(shown->frame.position, dtransform_axis(shown->frame, axis),
                            points * shown->point);
}

static dvec3 on_square(const gizmo *shown, int normal, double first, double second) {
    return dvec3_add_scaled(on_arrow(shown, (normal + 1) % 3, first),
                            dtransform_axis(shown->frame, (normal + 2) % 3), second * shown->point);
}

static double distance(const gizmo *shown, int handle, const tool_context *context) {
    double middle = (SQUARE_START + SQUARE_END) / 2;
    dvec3 square = on_square(shown, handle % 3, middle, middle);
    return lens_distance(&context->lens, context->pointer.at,
                         handle < 3 ? on_arrow(shown, handle, ARROW_START) : square,
                         handle < 3 ? on_arrow(shown, handle, ARROW_END) : square);
}

static void draw(const gizmo *shown, int handle, overlay *out) {
    const double sides[] = {SQUARE_START, SQUARE_START, SQUARE_END, SQUARE_END};
    if (handle < 3) {
        overlay_arrow(out, on_arrow(shown, handle, ARROW_START),
                      on_arrow(shown, handle, ARROW_END));
        return;
    }
    out->pen.width = 2;
    for (int side = 0; side < 4; side++)
        overlay_line(out, on_square(shown, handle % 3, sides[side], sides[(side + 1) % 4]),
                     on_square(shown, handle % 3, sides[(side + 1) % 4], sides[(side + 2) % 4]));
}

static bool take(const gizmo_drag *drag, selection_transform *change) {
    change->to.position = dvec3_add_scaled(
        change->from.position, dtransform_axis(change->from, drag->handle % 3), drag->amount);
    return true;
}

static bool follow(gizmo_drag *drag, const tool_context *context, selection_transform *change) {
    double step = snap_step(context, context->options[GIZMO_SNAP]), travel;
    dvec3 axis = dtransform_axis(change->from, drag->handle % 3), from, to;
    if (drag->handle < 3) {
        if (!gizmo_travel(drag, context, axis, &travel))
            return false;
        drag->amount = snap(travel, step);
        return take(drag, change);
    }
    if (!ray_meets_plane(drag->pressed.sight, change->from.position, axis, &from) ||
        !ray_meets_plane(context->pointer.sight, change->from.position, axis, &to))
        return false;
    dvec3 shift = dquat_rotate(dquat_conjugate(change->from.rotation), dvec3_sub(to, from));
    for (int index = 0; index < 3; index++)
        *dvec3_element(&shift, index) =
            index == drag->handle % 3 ? 0 : snap(dvec3_at(shift, index), step);
    drag->amount = dvec3_length(shift);
    change->to.position = dtransform_point(change->from, shift);
    return true;
}

static const gizmo_kind kind = {
    .label = "Move",
    .unit = "m",
    .idle_hint = "Drag an arrow or a square. Or press X, Y or Z and type a distance",
    .handle_count = 6,
    .distance = distance,
    .draw = draw,
    .follow = follow,
    .take = take,
    .snaps_slides = true,
};

const tool move_tool = {
    {"move", "Move", "Move the selection along an axis or in a plane", "2", TOOL_OPTIONS(options),
     .icon = "L 8 1 8 15 L 1 8 15 8 L 6 3 8 1 10 3 L 6 13 8 15 10 13 L 3 6 1 8 3 10 "
             "L 13 6 15 8 13 10"},
    GIZMO_TOOL(kind),
};
