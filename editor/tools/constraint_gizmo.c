/* A constraint drawn as it will behave: a ring for what turns, a rail for what slides, and where
 * each stops. */
#include "tools/markers.h"

#include <string.h>

static const double RING = 30, AXLE = 42, TICK = 7; /* points */

typedef struct drawing {
    overlay *out;
    dtransform frame; /* on `a`; its x is the axis */
    double size;      /* of a point there */
} drawing;

static bool read_range(const cairn_value *range, double *low, double *high) {
    const cairn_value *first = value_at(range, 0), *last = value_at(range, 1);
    *low = value_number(first);
    *high = value_number(last);
    return value_is_number(first) && value_is_number(last);
}

static void draw_axle(const drawing *art, dvec3 centre, dvec3 axis) {
    overlay_arrow(art->out, dvec3_add_scaled(centre, axis, -AXLE * art->size),
                  dvec3_add_scaled(centre, axis, AXLE * art->size));
}

/* The needle shows the angle now, within the fan that the limits leave it. */
static void draw_turning(const drawing *art, const cairn_value *limits, double angle) {
    dvec3 centre = art->frame.position, axis = dtransform_axis(art->frame, 0);
    dvec3 spoke = dvec3_scale(dtransform_axis(art->frame, 1), RING * art->size);
    double ends[3] = {0, 2 * PI, angle};
    bool limited = read_range(limits, &ends[0], &ends[1]);
    overlay_arc(art->out, centre, axis, spoke, limited ? ends[0] : 0, limited ? ends[1] : 2 * PI);
    for (int end = limited ? 0 : 2; end < 3; end++)
        overlay_line(art->out, centre,
                     dvec3_add_scaled(centre, dquat_rotate(dquat_about(axis, ends[end]), spoke),
                                      end == 2 ? 1.3 : 1));
}

static void draw_travel(const drawing *art, const cairn_value *limits) {
    dvec3 centre = art->frame.position, axis = dtransform_axis(art->frame, 0);
    double low, high;
    if (!read_range(limits, &low, &high)) {
        overlay_arrow(art->out, centre, dvec3_add_scaled(centre, axis, AXLE * art->size));
        overlay_arrow(art->out, centre, dvec3_add_scaled(centre, axis, -AXLE * art->size));
        return;
    }
    overlay_line(art->out, dvec3_add_scaled(centre, axis, low),
                 dvec3_add_scaled(centre, axis, high));
    overlay_circle(art->out, dvec3_add_scaled(centre, axis, low), axis, TICK * art->size);
    overlay_circle(art->out, dvec3_add_scaled(centre, axis, high), axis, TICK * art->size);
}

static void draw_ball(const drawing *art, const cairn_value *cone) {
    dvec3 centre = art->frame.position, axis = dtransform_axis(art->frame, 0);
    double angle = value_number(cone), reach = AXLE * art->size;
    if (!value_is_number(cone) || angle > 3) {
        for (int normal = 0; normal < 3; normal++)
            overlay_circle(art->out, centre, dtransform_axis(art->frame, normal),
                           2 * TICK * art->size);
        return;
    }
    dvec3 mouth = dvec3_add_scaled(centre, axis, reach * cos(angle));
    overlay_circle(art->out, mouth, axis, reach * sin(angle));
    for (int side = 0; side < 4; side++)
        overlay_line(art->out, centre,
                     dvec3_add_scaled(mouth, dtransform_axis(art->frame, 1 + side % 2),
                                      reach * sin(angle) * (side < 2 ? 1 : -1)));
}

/* The tick marks the rest length. */
static void draw_span(const drawing *art, const cairn_constraint_state *constraint) {
    dvec3 a = dvec3_load(constraint->at_a), b = dvec3_load(constraint->at_b);
    dvec3 direction = dvec3_normalize(dvec3_sub(b, a));
    overlay_line(art->out, a, b);
    overlay_dot(art->out, a, 3);
    overlay_dot(art->out, b, 3);
    if (constraint->length > 0 && dvec3_length(direction) > 0)
        overlay_circle(art->out, dvec3_add_scaled(a, direction, constraint->length), direction,
                       TICK * art->size);
}

/* Draws each free axis as that of a slider or a hinge. */
static void draw_general(drawing art, const cairn_value *text) {
    static const char *const linear[] = {"linear_x", "linear_y", "linear_z"};
    static const char *const angular[] = {"angular_x", "angular_y", "angular_z"};
    const dquat x_to_y = {0.5, 0.5, 0.5, 0.5};
    overlay_dot(art.out, art.frame.position, 3);
    for (int axis = 0; axis < 3; axis++) {
        const cairn_value *slides = value_get(text, linear[axis]),
                          *turns = value_get(text, angular[axis]);
        double low, high;
        if (slides)
            draw_travel(&art, value_get(slides, "limits"));
        bool limited = read_range(value_get(turns, "limits"), &low, &high);
        if (turns)
            overlay_arc(art.out, art.frame.position, dtransform_axis(art.frame, 0),
                        dvec3_scale(dtransform_axis(art.frame, 1), RING * art.size),
                        limited ? low : 0, limited ? high : 2 * PI);
        art.frame = dtransform_compose(art.frame, (dtransform){DVEC3_ZERO, x_to_y});
    }
}

/* The fixed points that the rope runs over are in the pulley's properties, and not in its state. */
static void draw_pulley(overlay *out, const cairn_constraint_state *constraint,
                        const cairn_value *text) {
    const dvec3 path[] = {
        dvec3_load(constraint->at_a), vector_from_value(value_get(text, "over_a")),
        vector_from_value(value_get(text, "over_b")), dvec3_load(constraint->at_b)};
    overlay_dot(out, path[0], 3);
    overlay_dot(out, path[3], 3);
    if (!text)
        return;
    for (int run = 0; run < 3; run++)
        overlay_line(out, path[run], path[run + 1]);
    overlay_ring(out, path[1], TICK);
    overlay_ring(out, path[2], TICK);
}

static dtransform frame_on_a(const snapshot *moment, const cairn_constraint_state *constraint,
                             const cairn_value *text) {
    const cairn_part_state *a = snapshot_part(moment, constraint->a);
    if (text)
        return dtransform_compose(a ? part_pose(a) : DTRANSFORM_IDENTITY,
                                  pose_from_value(value_get(text, "frame_a")));
    return (dtransform){dvec3_load(constraint->at_a), constraint_rotation(constraint)};
}

void draw_constraint(overlay *out, const snapshot *moment, const cairn_constraint_state *constraint,
                     const cairn_value *text) {
    const char *type = constraint->type;
    const cairn_value *limits = value_get(text, "limits");
    drawing art = {out, frame_on_a(moment, constraint, text), 0};
    art.size = lens_point_size(out->lens, art.frame.position);

    if (!strcmp(type, "hinge") || !strcmp(type, "motor")) {
        draw_axle(&art, art.frame.position, dtransform_axis(art.frame, 0));
        draw_turning(&art, limits, constraint->coordinate);
    } else if (!strcmp(type, "slider") || !strcmp(type, "piston")) {
        draw_travel(&art, limits);
    } else if (!strcmp(type, "suspension")) {
        const cairn_value *wheel_axis = value_get(text, "frame_wheel_axis");
        if (text)
            draw_travel(&art, limits);
        if (wheel_axis)
            draw_axle(&art, dvec3_load(constraint->at_b),
                      dquat_rotate(art.frame.rotation, vector_from_value(wheel_axis)));
    } else if (!strcmp(type, "ball")) {
        draw_ball(&art, value_get(text, "cone"));
    } else if (!strcmp(type, "general")) {
        draw_general(art, text);
    } else if (!strcmp(type, "pulley")) {
        draw_pulley(out, constraint, text);
    } else {
        draw_span(&art, constraint);
    }
}
