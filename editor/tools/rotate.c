/* Handles are rings round the axes. */
#include "tools/gizmo.h"

enum { RING_SEGMENTS = 48 };

static const double RING_RADIUS = 80; /* points */
static const double DEGREE = PI / 180;
/* The sine of the angle to the line of sight below which a ring is seen as a line. */
static const double EDGE_ON = 0.2;

static const cairn_tool_option options[] = {
    [GIZMO_SNAP] = {"Snap", CAIRN_OPTION_NUMBER, 15, 0, 180, "°", .help = "The step; 0 is none"},
    GIZMO_OPTIONS(0),
};

static dvec3 on_ring(const gizmo *shown, int axis, int segment) {
    dquat round =
        dquat_about(dtransform_axis(shown->frame, axis), 2 * PI * segment / RING_SEGMENTS);
    return dvec3_add_scaled(shown->frame.position,
                            dquat_rotate(round, dtransform_axis(shown->frame, (axis + 1) % 3)),
                            RING_RADIUS * shown->point);
}

/* Only the near half of a ring shows, so that three do not make a tangle. */
static bool is_in_front(const gizmo *shown, const lens *view, dvec3 place) {
    dvec3 centre = shown->frame.position;
    return dvec3_dot(dvec3_normalize(dvec3_sub(place, centre)), lens_toward_eye(view, centre)) >
           -EDGE_ON;
}

static double distance(const gizmo *shown, int handle, const tool_context *context) {
    double nearest = INFINITY;
    for (int segment = 0; segment < RING_SEGMENTS; segment++) {
        dvec3 from = on_ring(shown, handle, segment), to = on_ring(shown, handle, segment + 1);
        if (is_in_front(shown, &context->lens, from))
            nearest = fmin(nearest, lens_distance(&context->lens, context->pointer.at, from, to));
    }
    return nearest;
}

static void draw(const gizmo *shown, int handle, overlay *out) {
    for (int segment = 0; segment < RING_SEGMENTS; segment++) {
        dvec3 from = on_ring(shown, handle, segment);
        bool in_front = is_in_front(shown, out->lens, from);
        out->pen.width = in_front ? 3 : 1;
        out->pen.color[3] = in_front ? 1 : 0.35f;
        overlay_line(out, from, on_ring(shown, handle, segment + 1));
    }
}

static bool take(const gizmo_drag *drag, selection_transform *change) {
    change->to.rotation = dquat_multiply(
        dquat_about(dtransform_axis(change->from, drag->handle), drag->amount * DEGREE),
        change->from.rotation);
    return true;
}

/* The angle follows the pointer round a ring that faces the eye, or along the near side of one that
 * is seen edge on. */
static bool angle_dragged(const gizmo_drag *drag, const tool_context *context, double *angle) {
    dvec3 centre = drag->start.frame.position,
          axis = dtransform_axis(drag->start.frame, drag->handle);
    dvec3 to_eye = lens_toward_eye(&context->lens, centre), from, to;
    if (fabs(dvec3_dot(axis, to_eye)) < EDGE_ON) {
        if (!gizmo_travel(drag, context, dvec3_normalize(dvec3_cross(axis, to_eye)), angle))
            return false;
        *angle /= RING_RADIUS * drag->start.point;
        return true;
    }
    if (!ray_meets_plane(drag->pressed.sight, centre, axis, &from) ||
        !ray_meets_plane(context->pointer.sight, centre, axis, &to))
        return false;
    from = dvec3_sub(from, centre);
    to = dvec3_sub(to, centre);
    *angle = atan2(dvec3_dot(dvec3_cross(from, to), axis), dvec3_dot(from, to));
    return true;
}

static bool follow(gizmo_drag *drag, const tool_context *context, selection_transform *change) {
    double angle;
    if (!angle_dragged(drag, context, &angle))
        return false;
    drag->amount = snap(angle / DEGREE, snap_step(context, context->options[GIZMO_SNAP]));
    return take(drag, change);
}

static const gizmo_kind kind = {
    .label = "Rotate",
    .unit = "°",
    .idle_hint = "Drag a ring. Or press X, Y or Z and type an angle",
    .handle_count = 3,
    .distance = distance,
    .draw = draw,
    .follow = follow,
    .take = take,
};

const tool rotate_tool = {
    {"rotate", "Rotate", "Turn the selection about its middle", "3", TOOL_OPTIONS(options),
     .icon = "L 14 9 13 11.5 11 13.3 8 14 5 13.2 2.8 11 2 8 2.8 5 5 2.8 8 2 11 2.8 13.5 5.5 "
             "L 14 1.8 13.5 5.5 9.8 5.5"},
    GIZMO_TOOL(kind),
};
