/* Handles stand off the faces of the selection's box: 0 to 2 on the positive sides, 3 to 5 on the
 * negative. A drag moves that face and leaves the opposite one where it is. */
#include "tools/gizmo.h"

static const double STAND_OFF = 22, KNOB_RADIUS = 6; /* points */
static const double THINNEST = 0.002;                /* m */

static const cairn_tool_option options[] = {
    [GIZMO_SNAP] = {"Snap", CAIRN_OPTION_NUMBER, 0.1, 0, 100, "m", .help = "The step; 0 is none"},
    GIZMO_OPTIONS(1),
};

static dvec3 outward(const gizmo *shown, int handle) {
    return dvec3_scale(dtransform_axis(shown->frame, handle % 3), handle < 3 ? 1 : -1);
}

static dvec3 off_face(const gizmo *shown, int handle, double points) {
    return dvec3_add_scaled(shown->frame.position, outward(shown, handle),
                            dvec3_at(shown->half_size, handle % 3) + points * shown->point);
}

static double distance(const gizmo *shown, int handle, const tool_context *context) {
    dvec3 knob = off_face(shown, handle, STAND_OFF);
    return lens_distance(&context->lens, context->pointer.at, knob, knob) - KNOB_RADIUS / 2;
}

static void draw(const gizmo *shown, int handle, overlay *out) {
    out->pen.width = 1.5f;
    overlay_line(out, off_face(shown, handle, 0), off_face(shown, handle, STAND_OFF));
    overlay_dot(out, off_face(shown, handle, STAND_OFF), KNOB_RADIUS);
}

/* A size that is typed with no drag grows about the centre, but a height grows up from the
 * underside. */
static bool take(const gizmo_drag *drag, selection_transform *change) {
    int axis = drag->handle % 3;
    double half = dvec3_at(drag->start.half_size, axis);
    dvec3 direction = outward(&drag->start, drag->handle);
    if (half <= 0 || drag->amount < THINNEST)
        return false;
    if (drag->by_keys)
        direction = dvec3_scale(direction,
                                dvec3_longest_axis(direction) == 1 ? copysign(1, direction.y) : 0);
    change->from.position = change->to.position =
        dvec3_add_scaled(change->from.position, direction, -half);
    *dvec3_element(&change->scale, axis) = drag->amount / (2 * half);
    return true;
}

static bool follow(gizmo_drag *drag, const tool_context *context, selection_transform *change) {
    double size = 2 * dvec3_at(drag->start.half_size, drag->handle % 3), travel;
    if (!gizmo_travel(drag, context, outward(&drag->start, drag->handle), &travel))
        return false;
    double wanted = size + snap(travel, snap_step(context, context->options[GIZMO_SNAP]));
    if (wanted < THINNEST)
        return false;
    drag->amount = wanted;
    if (!take(drag, change))
        return false;
    if (context->pointer.modifiers & CAIRN_MODIFIER_SHIFT)
        change->scale = dvec3_scale(DVEC3_ONE, dvec3_at(change->scale, drag->handle % 3));
    return true;
}

static const gizmo_kind kind = {
    .label = "Scale",
    .unit = "m",
    .idle_hint =
        "Drag a knob, with Shift to keep the proportions. Or press X, Y or Z and type a size",
    .handle_count = 6,
    .distance = distance,
    .draw = draw,
    .follow = follow,
    .take = take,
};

const tool scale_tool = {
    {"scale", "Scale", "Resize the selection by its faces", "4", TOOL_OPTIONS(options),
     .icon = "C 2 8 8 8 8 14 2 14 L 8 8 14 2 L 9.5 2 14 2 14 6.5"},
    GIZMO_TOOL(kind),
};
