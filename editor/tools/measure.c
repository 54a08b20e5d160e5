/* Rulers and protractors. Their ends ride on the parts that they were put on, so they also read a
 * running world. They belong to the tool, and not to the world. */
#include "tools/features.h"
#include "tools/markers.h"

#include <formats/error.h>
#include <formats/list.h>

enum { MEASURES };
enum { DISTANCE, ANGLE };
enum { MOST_RULERS = 16 };

static const double SNAP_REACH = 12, CLICK_SLACK = 4, ARC_RADIUS = 36; /* points */
/* A feature counts as hidden when it is this many SNAP_REACHes behind the surface that is hit. */
static const double HIDING_DEPTH = 4;
/* What is shown is rounded to these, in m and in degrees, below which floats leave only noise. */
static const double LENGTH_STEP = 1e-4, ANGLE_STEP = 0.01;

static const cairn_tool_option options[] = {
    [MEASURES] = {"Measure", CAIRN_OPTION_CHOICE, CHOICES("Distance", "Angle"),
                  .help = "An angle takes three points, of which the second is its corner"},
};

typedef struct ruler_end {
    cairn_id part; /* or zero, for the world */
    dvec3 local;
} ruler_end;

typedef struct ruler {
    ruler_end ends[3];
    size_t count, wanted; /* two ends for a distance, and three for an angle */
} ruler;

typedef struct measure_state {
    ruler rulers[MOST_RULERS]; /* the last is still open while it lacks an end */
    size_t count;
    cairn_id recent; /* the part that the pointer was last on, whose corners it may just miss */
    pixel pressed;
} measure_state;

/* Where the pointer is */

typedef struct aim {
    cairn_id part;
    dvec3 place;
    double miss; /* points from the pointer, if it has snapped; else SNAP_REACH */
} aim;

static void consider(const tool_context *context, cairn_id part, dvec3 place, aim *best) {
    /* Points: features that are this nearly in line are told apart by depth. */
    static const double IN_LINE = 0.5;
    const pointer *event = &context->pointer;
    double miss = lens_distance(&context->lens, event->at, place, place);
    double behind = dvec3_dot(dvec3_sub(place, best->place), event->sight.direction);
    if (best->miss < SNAP_REACH && fabs(miss - best->miss) < IN_LINE ? behind < 0
                                                                     : miss < best->miss)
        *best = (aim){part, place, miss};
}

static bool is_in_sight(const tool_context *context, dvec3 place) {
    const pointer *event = &context->pointer;
    return !event->under.part ||
           dvec3_dot(dvec3_sub(place, event->under.point), event->sight.direction) <
               HIDING_DEPTH * SNAP_REACH * lens_point_size(&context->lens, place);
}

static void consider_features(const tool_context *context, cairn_id id, aim *best) {
    byte_buffer points = {.memory = &context->document->scratch};
    surface face;
    solid part;
    if (!features_solid(context->document, id, &part))
        return;
    features_add_corners(&part, &points);
    features_add_edge_middles(&part, &points);
    if (id == context->pointer.under.part &&
        features_face_centre(&part, context->pointer.under, &face))
        LIST_ADD(&points, face.point);
    FOR_EACH_IN (dvec3, point, &points)
        if (is_in_sight(context, *point))
            consider(context, id, *point, best);
}

static dvec3 end_place(const snapshot *moment, ruler_end end) {
    const cairn_part_state *part = snapshot_part(moment, end.part);
    return part ? dtransform_point(part_pose(part), end.local) : end.local;
}

static bool is_open(const measure_state *state) {
    return state->count &&
           state->rulers[state->count - 1].count < state->rulers[state->count - 1].wanted;
}

/* Over the sky, a ruler goes on in the plane that faces the eye. */
static bool aim_at_nothing(const tool_context *context, aim *found) {
    const measure_state *state = context->state;
    if (!is_open(state))
        return false;
    const ruler *last = &state->rulers[state->count - 1];
    return ray_meets_plane(context->pointer.sight,
                           end_place(context->snapshot, last->ends[last->count - 1]),
                           lens_forward(&context->lens), &found->place);
}

static bool find_aim(const tool_context *context, aim *found) {
    const measure_state *state = context->state;
    const pointer *event = &context->pointer;
    solid part;
    *found = (aim){event->under.part, event->under.point, SNAP_REACH};
    if (event->action == CAIRN_POINTER_LEAVE)
        return false;
    if (event->modifiers & CAIRN_MODIFIER_SHIFT &&
        features_solid(context->document, found->part, &part)) {
        *found = (aim){found->part, features_centre(&part), 0};
    } else if (!(event->modifiers & CAIRN_MODIFIER_CONTROL)) {
        consider_features(context, event->under.part, found);
        consider_features(context, state->recent, found);
        FOR_EACH_IN (marker, mark, &context->markers->shown)
            consider(context, mark->parts[1] ? mark->parts[1] : mark->parts[0], mark->place, found);
    }
    return found->part || found->miss < SNAP_REACH || aim_at_nothing(context, found);
}

/* Laying rulers */

static void add_end(tool_context *context) {
    measure_state *state = context->state;
    aim target;
    if (!find_aim(context, &target))
        return;
    if (!is_open(state)) {
        if (state->count == MOST_RULERS)
            memmove(state->rulers, state->rulers + 1, --state->count * sizeof(ruler));
        state->rulers[state->count++] =
            (ruler){.wanted = context->options[MEASURES] == ANGLE ? 3 : 2};
    }
    ruler *last = &state->rulers[state->count - 1];
    const cairn_part_state *part = snapshot_part(context->snapshot, target.part);
    last->ends[last->count++] =
        part ? (ruler_end){part->id, dtransform_local_point(part_pose(part), target.place)}
             : (ruler_end){0, target.place};
}

static void point(tool_context *context) {
    measure_state *state = context->state;
    const pointer *event = &context->pointer;
    solid under;
    bool ends_drag = event->action == CAIRN_POINTER_RELEASE && is_open(state) &&
                     pixel_distance(event->at, state->pressed) > CLICK_SLACK * context->lens.scale;
    if (pointer_pressed(context))
        state->pressed = event->at;
    if (pointer_pressed(context) || ends_drag)
        add_end(context);
    if (solid_under_pointer(context, &under) && under.shape.type != CAIRN_SHAPE_PLANE)
        state->recent = event->under.part;
}

static bool cancel(tool_context *context) {
    return ((const measure_state *)context->state)->count;
}

/* Reading them */

/* Returns how many places it has, with the pointer's for an open one; zero if a part is gone. */
static size_t ruler_places(const tool_context *context, const ruler *laid, dvec3 places[3]) {
    aim target;
    for (size_t end = 0; end < laid->count; end++) {
        if (laid->ends[end].part && !snapshot_part(context->snapshot, laid->ends[end].part))
            return 0;
        places[end] = end_place(context->snapshot, laid->ends[end]);
    }
    if (laid->count == laid->wanted || !find_aim(context, &target))
        return laid->count;
    places[laid->count] = target.place;
    return laid->count + 1;
}

static phrase length_text(double metres) {
    return phrase_of("%s m", phrase_number(snap(metres, LENGTH_STEP) + 0.0).text);
}

static double angle_at(const dvec3 places[3]) {
    dvec3 first = dvec3_sub(places[0], places[1]), second = dvec3_sub(places[2], places[1]);
    return atan2(dvec3_length(dvec3_cross(first, second)), dvec3_dot(first, second));
}

static phrase reading_of(const dvec3 places[3], size_t count) {
    if (count == 2)
        return length_text(dvec3_distance(places[0], places[1]));
    return phrase_of("%s°", phrase_number(snap(angle_at(places) * 180 / PI, ANGLE_STEP)).text);
}

static void label(tool_context *context, byte_buffer *labels) {
    const measure_state *state = context->state;
    FOR_EACH_OF (laid, state->rulers, state->count) {
        dvec3 places[3];
        size_t count = ruler_places(context, laid, places);
        if (count < 2)
            continue;
        tool_label shown = {count == 2 ? dvec3_lerp(places[0], places[1], 0.5) : places[1],
                            reading_of(places, count)};
        LIST_ADD(labels, shown);
    }
}

static const char *hint(tool_context *context) {
    const measure_state *state = context->state;
    dvec3 places[3];
    size_t count =
        state->count ? ruler_places(context, &state->rulers[state->count - 1], places) : 0;
    const char *next = is_open(state) ? "Click the next point" : "Click to measure again";
    if (count < 2)
        return "Click a point. It snaps to corners, middles and joints; Shift takes a part's "
               "centre, and Ctrl any point";
    dvec3 span = dvec3_sub(places[1], places[0]);
    if (count == 3)
        error_set(context->hint, "%s. %s. Esc clears", reading_of(places, count).text, next);
    else
        error_set(context->hint, "%s (x %s, y %s, z %s). %s. Esc clears",
                  reading_of(places, count).text, length_text(span.x).text,
                  length_text(span.y).text, length_text(span.z).text, next);
    return context->hint->message;
}

/* The steps along x, y and z that make up a distance. */
static void draw_components(overlay *out, dvec3 from, dvec3 to) {
    for (int axis = 0; axis < 3; axis++) {
        dvec3 next = from;
        *dvec3_element(&next, axis) = dvec3_at(to, axis);
        overlay_pen(out, (line_color)axis, 1.5f);
        if (dvec3_distance(from, next) > LENGTH_STEP)
            overlay_line(out, from, next);
        from = next;
    }
}

static void draw_ruler(overlay *out, const dvec3 places[3], size_t count) {
    for (int rim = 1; rim >= 0; rim--) {
        overlay_pen(out, rim ? LINE_RIM : LINE_HOT, rim ? 4 : 2);
        for (size_t end = 0; end < count; end++) {
            overlay_dot(out, places[end], 3 + rim);
            if (end > 0)
                overlay_line(out, places[end - 1], places[end]);
        }
    }
    if (count < 3)
        return;
    dvec3 first = dvec3_normalize(dvec3_sub(places[0], places[1]));
    dvec3 axis = dvec3_normalize(dvec3_cross(first, dvec3_sub(places[2], places[1])));
    if (dvec3_length(axis) > 0)
        overlay_arc(out, places[1], axis,
                    dvec3_scale(first, ARC_RADIUS * lens_point_size(out->lens, places[1])), 0,
                    angle_at(places));
}

static void draw(tool_context *context, overlay *out) {
    const measure_state *state = context->state;
    FOR_EACH_OF (laid, state->rulers, state->count) {
        dvec3 places[3];
        size_t count = ruler_places(context, laid, places);
        if (count == 2 && laid == &state->rulers[state->count - 1])
            draw_components(out, places[0], places[1]);
        draw_ruler(out, places, count);
    }
    aim target;
    if (!find_aim(context, &target))
        return;
    overlay_pen(out, LINE_PREVIEW, 2);
    overlay_ring(out, target.place, target.miss < SNAP_REACH ? 7 : 2);
}

const tool measure_tool = {
    {"measure", "Measure", "Measure distances and angles", "m", TOOL_OPTIONS(options),
     .icon = "C 1 11 11 1 15 5 5 15 L 3.5 8.5 5.5 10.5 L 6 6 7.5 7.5 L 8.5 3.5 10.5 5.5",
     .off_toolbar = true},
    sizeof(measure_state),
    point,
    hint,
    draw,
    .cancel = cancel,
    .label = label,
};
