/* Repeats the selection in a line, a grid or a ring. The pointer aims the array, and a click makes
 * what the preview shows. */
#include "tools/array_copies.h"
#include "tools/array_joints.h"
#include "tools/tool.h"

#include <formats/error.h>
#include <formats/list.h>

enum { PATTERN, COUNT, ROWS, LAYERS, GAP, ANGLE, JOIN };
enum { LINEAR, GRID, RADIAL };

static const cairn_tool_option options[] = {
    [PATTERN] = {"Pattern", CAIRN_OPTION_CHOICE, CHOICES("Linear", "Grid", "Radial")},
    [COUNT] = {"Count", CAIRN_OPTION_NUMBER, 6, 1, ARRAY_MOST_OBJECTS,
               .help = "In the line, each row or the ring, with the original"},
    [ROWS] = {"Rows", CAIRN_OPTION_NUMBER, 4, 1, ARRAY_MOST_OBJECTS, .help = "Side by side"},
    [LAYERS] = {"Layers", CAIRN_OPTION_NUMBER, 1, 1, ARRAY_MOST_OBJECTS,
                .help = "On top of each other"},
    [GAP] = {"Gap", CAIRN_OPTION_NUMBER, 0, 0, 1000, "m",
             .help = "Between copies. Parts that are joined already keep their spacing"},
    [ANGLE] = {"Angle", CAIRN_OPTION_NUMBER, 360, -360, 360, "°",
               .help = "From the original to the last copy; 360 makes a whole ring"},
    [JOIN] = {"Join", CAIRN_OPTION_CHOICE, CHOICES("No", "Attach", "Hinge", "Ball", "Mortar"),
              .help = "A new joint from each copy to the next. Mortar holds until it breaks"},
};

/* m: the step for what has no size, such as a light or a particle, when there is no gap. */
static const double PLAIN_STEP = 1;
/* m: the grid that the centre of a ring snaps to. */
static const double CENTRE_GRID = 0.25;
/* Joined parts lie along a direction if the cosine between them is above this: a little more than
 * that of a diagonal, so that they lie along at most one. */
static const double ALONG = 0.75;

enum { MOST_OUTLINES = 400, MOST_DETAILED_PARTS = 24 };

typedef struct array_state {
    bool is_aimed;
    pointer aim; /* as it last was over the view, so the preview stays while an option is set */
    cairn_id first_copy; /* the last array that was made has no part of a lower id; or zero */
} array_state;

/* The selection's box, in the axes that it is repeated along. */
typedef struct subject {
    dtransform frame;
    dbox3 box;
    dvec3 middle;
} subject;

static bool uses_option(const double *values, size_t option) {
    if (option == ROWS || option == LAYERS)
        return values[PATTERN] == GRID;
    if (option == GAP || option == ANGLE)
        return (option == ANGLE) == (values[PATTERN] == RADIAL);
    return true;
}

/* A new array is selected, and a stray click must not repeat all of it again. */
static bool is_new_array(const tool_context *context) {
    const array_state *state = context->state;
    item oldest = context->document->selection.items[0];
    return state->first_copy && oldest.kind == ITEM_PART && oldest.id >= state->first_copy;
}

/* One part is repeated along its own axes, and several along the world's. */
static bool find_subject(const tool_context *context, subject *found) {
    const selection *chosen = &context->document->selection;
    if (!chosen->count || is_new_array(context))
        return false;
    found->frame = DTRANSFORM_IDENTITY;
    if (chosen->count == 1 && chosen->items[0].kind == ITEM_PART)
        item_pose(context->document, chosen->items[0], &found->frame);
    found->box = selection_bounds(context->document, found->frame);
    found->middle = dtransform_point(found->frame, dbox3_centre(found->box));
    return !dbox3_is_empty(found->box) && chosen->items[0].kind != ITEM_CONSTRAINT &&
           chosen->items[0].kind != ITEM_FORCE;
}

/* Spacing */

/* How many times `pitch` the selected parts that are like `model` take up along it. */
static double count_pitches(const tool_context *context, const cairn_part_state *model,
                            dvec3 pitch) {
    double low = INFINITY, high = -INFINITY;
    FOR_EACH (next, context->document->selection) {
        const cairn_part_state *part =
            next->kind == ITEM_PART ? snapshot_part(context->snapshot, next->id) : NULL;
        if (!part || !parts_are_alike(part, model))
            continue;
        double along = dvec3_dot(dvec3_load(part->position), pitch) / dvec3_dot(pitch, pitch);
        low = fmin(low, along);
        high = fmax(high, along);
    }
    return round(high - low) + 1;
}

/* The step that carries on a run of like, joined parts in about this direction. False if the
 * selection is in no such run. */
static bool find_joined_step(const tool_context *context, dvec3 direction, dvec3 *step) {
    const snapshot *moment = context->snapshot;
    const selection *chosen = &context->document->selection;
    const cairn_part_state *model = NULL;
    double best = ALONG;
    FOR_EACH_OF (joint, moment->constraints, moment->constraint_count) {
        if (!selection_has(chosen, (item){ITEM_PART, joint->a}) &&
            !selection_has(chosen, (item){ITEM_PART, joint->b}))
            continue;
        const cairn_part_state *a = snapshot_part(moment, joint->a);
        const cairn_part_state *b = snapshot_part(moment, joint->b);
        if (!a || !b || !parts_are_alike(a, b))
            continue;
        dvec3 pitch = dvec3_sub(dvec3_load(b->position), dvec3_load(a->position));
        double cosine = dvec3_dot(dvec3_normalize(pitch), direction);
        if (fabs(cosine) > best) {
            best = fabs(cosine);
            model = a;
            *step = dvec3_scale(pitch, copysign(1, cosine));
        }
    }
    if (model)
        *step = dvec3_scale(*step, count_pitches(context, model, *step));
    return model;
}

static dvec3 step_along(const tool_context *context, const subject *what, int axis, double sign) {
    dvec3 direction = dvec3_scale(dtransform_axis(what->frame, axis), sign), step = DVEC3_ZERO;
    if (find_joined_step(context, direction, &step))
        return step;
    double length = dvec3_at(dbox3_size(what->box), axis) + context->options[GAP];
    return dvec3_scale(direction, length > 0 ? length : PLAIN_STEP);
}

/* Aiming */

/* The cosine, on the screen, between one of the subject's axes and the way to the pointer. */
static double lean_to_pointer(const tool_context *context, const subject *what, int axis) {
    const array_state *state = context->state;
    double stride = lens_point_size(&context->lens, what->middle);
    dvec3 ahead = dvec3_add_scaled(what->middle, dtransform_axis(what->frame, axis), stride);
    pixel from, to, aim = state->aim.at;
    if (!state->is_aimed || !lens_project(&context->lens, what->middle, &from) ||
        !lens_project(&context->lens, ahead, &to))
        return 0;
    double lengths = pixel_distance(from, to) * pixel_distance(from, aim);
    double dot = (to.x - from.x) * (aim.x - from.x) + (to.y - from.y) * (aim.y - from.y);
    return lengths > 0 ? dot / lengths : 0;
}

static void lay_out_line(const tool_context *context, const subject *what, array_layout *layout) {
    dvec3 leans = DVEC3(lean_to_pointer(context, what, 0), lean_to_pointer(context, what, 1),
                        lean_to_pointer(context, what, 2));
    int axis = dvec3_longest_axis(leans);
    layout->steps[0] = step_along(context, what, axis, dvec3_at(leans, axis) < 0 ? -1 : 1);
}

/* Rows spread over the quarter of the floor that the pointer is in, and layers go up. */
static void lay_out_grid(const tool_context *context, const subject *what, array_layout *layout) {
    const array_state *state = context->state;
    dvec3 up = dquat_unrotate(what->frame.rotation, DVEC3_UP), aim = what->middle;
    int upright = dvec3_longest_axis(up);
    const int axes[3] = {upright == 0, upright == 2 ? 1 : 2, upright};
    if (state->is_aimed)
        ray_meets_plane(state->aim.sight, what->middle, dtransform_axis(what->frame, upright),
                        &aim);
    dvec3 toward = dquat_unrotate(what->frame.rotation, dvec3_sub(aim, what->middle));
    *dvec3_element(&toward, upright) = dvec3_at(up, upright);
    layout->counts[1] = (int)lround(context->options[ROWS]);
    layout->counts[2] = (int)lround(context->options[LAYERS]);
    for (int direction = 0; direction < 3; direction++)
        layout->steps[direction] = step_along(context, what, axes[direction],
                                              dvec3_at(toward, axes[direction]) < 0 ? -1 : 1);
}

/* The ring's axis is that of a cylinder under the pointer, or else the normal of the surface. */
static void lay_out_ring(const tool_context *context, array_layout *layout) {
    const surface *under = &((const array_state *)context->state)->aim.under;
    double angle = context->options[ANGLE] * PI / 180, grid = snap_step(context, CENTRE_GRID);
    layout->is_closed = fabs(context->options[ANGLE]) == 360;
    layout->turn = angle / fmax(layout->counts[0] - !layout->is_closed, 1);
    layout->axis = DVEC3_UP;
    solid host;
    if (!snapshot_solid(context->snapshot, under->part, &host))
        return;
    if (grid > 0 && host.shape.type == CAIRN_SHAPE_CYLINDER) {
        layout->axis = dtransform_axis(host.frame, 1);
        layout->centre = host.frame.position;
        return;
    }
    dvec3 local = dtransform_local_point(host.frame, under->point);
    layout->axis = under->normal;
    layout->centre = dtransform_point(
        host.frame, DVEC3(snap(local.x, grid), snap(local.y, grid), snap(local.z, grid)));
}

static array_layout lay_out(const tool_context *context, const subject *what) {
    array_layout layout = {.counts = {(int)lround(context->options[COUNT]), 1, 1},
                           .joint = (array_joint)context->options[JOIN]};
    if (context->options[PATTERN] == LINEAR)
        lay_out_line(context, what, &layout);
    else if (context->options[PATTERN] == GRID)
        lay_out_grid(context, what, &layout);
    else
        lay_out_ring(context, &layout);
    return layout;
}

/* The tool */

static void point(tool_context *context) {
    array_state *state = context->state;
    if (context->pointer.action != CAIRN_POINTER_LEAVE) {
        state->is_aimed = true;
        state->aim = context->pointer;
    }
    if (!pointer_pressed(context) || context->pointer.clicks > 1)
        return;
    subject what;
    solid part;
    if (find_subject(context, &what)) {
        array_layout layout = lay_out(context, &what);
        document_array(context->document, &layout);
        state->first_copy = context->snapshot->world.next_id;
    } else if (solid_under_pointer(context, &part) && part.shape.type != CAIRN_SHAPE_PLANE) {
        document_select(context->document, SELECT_ONLY, &(item){ITEM_PART, part.state.id}, 1);
        state->first_copy = 0;
    }
}

static const char *hint(tool_context *context) {
    subject what;
    if (!find_subject(context, &what))
        return "Click a part to repeat. For several at once, select them first";
    array_layout layout = lay_out(context, &what);
    error_set(context->hint,
              "Point %s, and click to make %zu in all. Esc lets you pick another part",
              context->options[PATTERN] == RADIAL ? "at the centre of the ring"
                                                  : "the way that the copies go",
              array_count(&layout));
    return context->hint->message;
}

static void draw_copy(const tool_context *context, const subject *what, dtransform motion,
                      bool in_detail, overlay *out) {
    solid part;
    if (!in_detail) {
        overlay_shape(out, dtransform_compose(motion, what->frame), CAIRN_SHAPE_BOX, what->box);
        return;
    }
    FOR_EACH (next, context->document->selection) {
        if (next->kind != ITEM_PART || !snapshot_solid(context->snapshot, next->id, &part) ||
            part.shape.type == CAIRN_SHAPE_POINT)
            overlay_dot(out, dtransform_point(motion, what->middle), 3);
        else
            overlay_shape(out, dtransform_compose(motion, part.frame), part.shape.type,
                          shape_bounds(&part.shape));
    }
}

/* A large array is shown by evenly spread samples of its copies, which include its corners. */
static array_layout thin_out(array_layout shown, size_t most) {
    while (array_count(&shown) > most) {
        int *counts = shown.counts;
        int *largest = &counts[dvec3_longest_axis(DVEC3(counts[0], counts[1], counts[2]))];
        *largest = (*largest + 1) / 2;
    }
    return shown;
}

static void draw(tool_context *context, overlay *out) {
    const selection *chosen = &context->document->selection;
    subject what;
    if (!find_subject(context, &what))
        return;
    bool in_detail = chosen->count <= MOST_DETAILED_PARTS &&
                     (chosen->items[chosen->count - 1].kind == ITEM_PART ||
                      dvec3_length(dbox3_size(what.box)) == 0);
    array_layout layout = lay_out(context, &what);
    array_layout shown = thin_out(layout, MOST_OUTLINES / (in_detail ? chosen->count : 1));
    overlay_pen(out, array_count(&layout) > ARRAY_MOST_OBJECTS ? LINE_FAULT : LINE_PREVIEW, 1.5f);
    for (size_t index = 1; index < array_count(&shown); index++) {
        array_place place = array_place_at(&shown, index);
        for (int direction = 0; direction < 3; direction++)
            if (shown.counts[direction] > 1)
                place.along[direction] = place.along[direction] * (layout.counts[direction] - 1) /
                                         (shown.counts[direction] - 1);
        draw_copy(context, &what, array_motion(&layout, place), in_detail, out);
    }
    if (layout.turn == 0)
        return;
    dvec3 spoke = dvec3_reject(dvec3_sub(what.middle, layout.centre), layout.axis);
    dvec3 hub = dvec3_sub(what.middle, spoke);
    overlay_pen(out, LINE_HOT, 2);
    overlay_dot(out, hub, 4);
    overlay_arc(out, hub, layout.axis, spoke, 0, context->options[ANGLE] * PI / 180);
}

const tool array_tool = {
    {"array", "Array", "Repeat the selection in a line, a grid or a ring", "R",
     TOOL_OPTIONS(options),
     .icon = "F 2 2 7 2 7 7 2 7 C 9.5 2.5 13.5 2.5 13.5 6.5 9.5 6.5 C 2.5 9.5 6.5 9.5 6.5 13.5 2.5 "
             "13.5 C 9.5 9.5 13.5 9.5 13.5 13.5 9.5 13.5",
     .menu = "Add/Array", .off_toolbar = true, .uses_option = uses_option},
    .state_size = sizeof(array_state),
    .point = point,
    .hint = hint,
    .draw = draw,
};
