/* Handles 0 to 2 are arrows along the axes, and 3 to 5 squares in the planes normal to them. */
#include "tools/gizmo.h"
#include "tools/snapping.h"

static const double ARROW_START = 14, ARROW_END = 95, SQUARE_START = 24,
                    SQUARE_END = 42; /* points */

/* The sine of the angle within which an arrow is seen end on, or a square edge on. It could not be
 * dragged, and would only lie in the way of the others. */
static const double OUT_OF_SIGHT = 0.02;

enum { SNAP_TO = GIZMO_FOLLOWERS + 1 };

static const cairn_tool_option options[] = {
    [GIZMO_SNAP] = {"Snap", CAIRN_OPTION_NUMBER, 0.25, 0, 100, "m", .help = "The step; 0 is none"},
    GIZMO_OPTIONS(0),
    [SNAP_TO] = {"Snap to", CAIRN_OPTION_CHOICE, SNAP_TARGET_CHOICES,
                 .help = "A drag ends on this, of the part that is under the pointer"},
};

static dvec3 on_arrow(const gizmo *shown, int axis, double points) {
    return dvec3_add_scaled(shown->frame.position, dtransform_axis(shown->frame, axis),
                            points * shown->point);
}

static dvec3 on_square(const gizmo *shown, int normal, double first, double second) {
    return dvec3_add_scaled(on_arrow(shown, (normal + 1) % 3, first),
                            dtransform_axis(shown->frame, (normal + 2) % 3), second * shown->point);
}

static bool can_be_dragged(const gizmo *shown, int handle, const lens *view) {
    dvec3 axis = dtransform_axis(shown->frame, handle % 3);
    dvec3 to_eye = lens_toward_eye(view, shown->frame.position);
    return (handle < 3 ? dvec3_length(dvec3_cross(axis, to_eye)) : fabs(dvec3_dot(axis, to_eye))) >=
           OUT_OF_SIGHT;
}

static double distance(const gizmo *shown, int handle, const tool_context *context) {
    if (!can_be_dragged(shown, handle, &context->lens))
        return INFINITY;
    double middle = (SQUARE_START + SQUARE_END) / 2;
    dvec3 square = on_square(shown, handle % 3, middle, middle);
    return lens_distance(&context->lens, context->pointer.at,
                         handle < 3 ? on_arrow(shown, handle, ARROW_START) : square,
                         handle < 3 ? on_arrow(shown, handle, ARROW_END) : square);
}

static void draw(const gizmo *shown, int handle, overlay *out) {
    const double sides[] = {SQUARE_START, SQUARE_START, SQUARE_END, SQUARE_END};
    if (!can_be_dragged(shown, handle, out->lens))
        return;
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

/* In the gizmo's axes. */
static bool pointer_shift(const gizmo_drag *drag, const tool_context *context, dvec3 *shift) {
    dtransform frame = drag->start.frame;
    dvec3 axis = dtransform_axis(frame, drag->handle % 3), from, to;
    *shift = DVEC3_ZERO;
    if (drag->handle < 3)
        return gizmo_travel(drag, context, axis, dvec3_element(shift, drag->handle));
    if (!ray_meets_plane(drag->pressed.sight, frame.position, axis, &from) ||
        !ray_meets_plane(context->pointer.sight, frame.position, axis, &to))
        return false;
    *shift = dquat_unrotate(frame.rotation, dvec3_sub(to, from));
    *dvec3_element(shift, drag->handle % 3) = 0;
    return true;
}

static void snap_to_surface(const gizmo_drag *drag, const tool_context *context, double step,
                            selection_transform *change) {
    unsigned own_axis = 1u << drag->handle % 3;
    selection_move move = {.start = change->from,
                           .now = change->from,
                           .free_axes = drag->handle < 3 ? own_axis : ALL_AXES & ~own_axis,
                           .step = step};
    move.now.position =
        dtransform_point(move.start, dbox3_centre(selection_bounds(context->document, move.start)));
    snapping_adjust(context, &move, &change->to);
}

static bool follow(gizmo_drag *drag, const tool_context *context, selection_transform *change) {
    double step = snap_step(context, context->options[GIZMO_SNAP]);
    dvec3 shift;
    if (!pointer_shift(drag, context, &shift))
        return false;
    change->to.position = dtransform_point(
        change->from, DVEC3(snap(shift.x, step), snap(shift.y, step), snap(shift.z, step)));
    if (context->snap_to)
        snap_to_surface(drag, context, step, change);
    shift = dtransform_local_point(change->from, change->to.position);
    drag->amount = drag->handle < 3 ? dvec3_at(shift, drag->handle) : dvec3_length(shift);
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
    .snap_option = SNAP_TO,
};
