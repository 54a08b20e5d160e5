#include "tools/select.h"

#include "document/transform.h"
#include "tools/markers.h"
#include "tools/snapping.h"

#include <formats/list.h>

/* The distance on screen, in points, that the pointer may move before a click becomes a drag. */
static const double CLICK_SLACK = 4;
/* The sine of the angle to the level below which an orthographic view is one from the side. */
static const double SIDE_VIEW = 0.1;

static bool extends(const pointer *event) {
    return event->modifiers & (CAIRN_MODIFIER_SHIFT | CAIRN_MODIFIER_CONTROL);
}

static bool is_ground(const tool_context *context, item subject) {
    solid part;
    return subject.kind == ITEM_PART && snapshot_solid(context->snapshot, subject.id, &part) &&
           part.shape.type == CAIRN_SHAPE_PLANE;
}

static bool is_locked(const tool_context *context, item subject) {
    return document_has_mark(context->document, subject, MARK_LOCKED);
}

/* The ground is the background: a click on it selects nothing, unless it is a double click. So is
 * what is locked, even then. */
static void click(const selector *self, tool_context *context) {
    bool twice = self->start.clicks >= 2, ground = is_ground(context, self->pressed);
    item target = self->pressed;
    if (twice && target.kind != ITEM_PART && self->start.under.part &&
        !is_ground(context, (item){ITEM_PART, self->start.under.part}))
        target = (item){ITEM_PART, self->start.under.part};
    select_mode mode = !extends(&self->start) ? SELECT_ONLY : twice ? SELECT_ADD : SELECT_TOGGLE;
    bool locked = is_locked(context, target);
    document_select(context->document, mode, &target, !locked && (twice || !ground));
    if (twice && !ground && !locked)
        document_select_machine(context->document);
}

void select_for_menu(tool_context *context) {
    item target = item_under_pointer(context);
    if (!selection_has(&context->document->selection, target))
        document_select(context->document, SELECT_ONLY, &target, !is_ground(context, target));
}

static bool lies_between(double value, double a, double b) {
    return value >= fmin(a, b) && value <= fmax(a, b);
}

static void select_in_box(const selector *self, tool_context *context) {
    const snapshot *moment = context->snapshot;
    pixel from = self->start.at, to = context->pointer.at, seen;
    byte_buffer items = {.memory = &context->document->scratch};
    for (size_t index = 0; index < moment->part_count + moment->static_count; index++) {
        const cairn_part_state *part = snapshot_part_at(moment, index);
        item next = {ITEM_PART, part->id};
        if (lens_project(&context->lens, dvec3_load(part->position), &seen) &&
            lies_between(seen.x, from.x, to.x) && lies_between(seen.y, from.y, to.y) &&
            !is_ground(context, next) && document_can_pick(context->document, next))
            LIST_ADD(&items, next);
    }
    uint32_t modifiers = self->start.modifiers;
    select_mode mode = modifiers & CAIRN_MODIFIER_CONTROL ? SELECT_REMOVE
                       : modifiers & CAIRN_MODIFIER_SHIFT ? SELECT_ADD
                                                          : SELECT_ONLY;
    document_select_list(context->document, mode, &items);
}

static selector_phase begin_drag(selector *self, tool_context *context) {
    item pressed = {ITEM_PART, self->start.under.part};
    solid part;
    if (extends(&self->start) || !snapshot_solid(context->snapshot, pressed.id, &part) ||
        is_locked(context, pressed))
        return SELECTOR_BOXING;
    if (context->snapshot->run.state == CAIRN_RUN_PLAYING)
        return grip_take(&self->hold, context, self->start.under) ? SELECTOR_PULLING
                                                                  : SELECTOR_BOXING;
    bool selected = selection_has(&context->document->selection, pressed);
    if (solid_is_static(&part) && (!selected || is_ground(context, pressed)))
        return SELECTOR_BOXING;
    if (!selected)
        document_select(context->document, SELECT_ONLY, &pressed, 1);
    self->middle = dbox3_centre(selection_bounds(context->document, DTRANSFORM_IDENTITY));
    self->held = part.frame;
    self->gesture = document_begin_gesture(context->document);
    return SELECTOR_SLIDING;
}

/* A slide is level. An orthographic view from the side sees that plane edge on, so there it is in
 * the upright plane that faces the eye most. */
static bool shift_in_plane(const selector *self, const tool_context *context, double step,
                           dvec3 *shift) {
    dvec3 start = self->start.under.point, forward = lens_forward(&context->lens), now;
    int normal =
        context->lens.height > 0 && fabs(forward.y) < SIDE_VIEW ? dvec3_longest_axis(forward) : 1;
    if (!ray_meets_plane(context->pointer.sight, start, dvec3_axis(normal), &now))
        return false;
    for (int axis = 0; axis < 3; axis++)
        *dvec3_element(shift, axis) =
            axis == normal ? 0 : snap(dvec3_at(dvec3_sub(now, start), axis), step);
    return true;
}

static bool snap_to_surface(const selector *self, const tool_context *context, double step,
                            selection_transform *change) {
    const cairn_part_state *held = snapshot_part(context->snapshot, self->start.under.part);
    if (!held)
        return false;
    selection_move move = {.start = change->from,
                           .now = dtransform_carried(change->from, self->held, part_pose(held)),
                           .free_axes = ALL_AXES,
                           .step = step,
                           .is_held = true,
                           .held_rotation = self->held.rotation,
                           .held_place = self->start.under.point};
    return snapping_adjust(context, &move, &change->to);
}

static void slide(const selector *self, tool_context *context, double step, bool followers) {
    dtransform start = {self->middle, DQUAT_IDENTITY};
    selection_transform change = {start, start, DVEC3_ONE, followers};
    dvec3 shift = DVEC3_ZERO;
    step = snap_step(context, step);
    if (!snap_to_surface(self, context, step, &change) &&
        !shift_in_plane(self, context, step, &shift))
        return;
    change.to.position = dvec3_add(change.to.position, shift);
    document_transform(context->document, "Move", self->gesture, &change);
}

void selector_point(selector *self, tool_context *context, double step, bool followers) {
    const pointer *event = &context->pointer;
    if (event->action == CAIRN_POINTER_PRESS) {
        grip_release(&self->hold, context);
        *self = (selector){SELECTOR_PRESSED, *event, .pressed = item_under_pointer(context)};
        return;
    }
    if (self->phase == SELECTOR_PRESSED &&
        pixel_distance(event->at, self->start.at) > CLICK_SLACK * context->lens.scale)
        self->phase = begin_drag(self, context);
    if (self->phase == SELECTOR_SLIDING)
        slide(self, context, step, followers);
    if (self->phase == SELECTOR_PULLING)
        grip_follow(&self->hold, context);
    if (event->action == CAIRN_POINTER_MOVE)
        return;
    if (self->phase == SELECTOR_PRESSED)
        click(self, context);
    if (self->phase == SELECTOR_BOXING)
        select_in_box(self, context);
    self->phase = SELECTOR_IDLE;
}

const char *selector_hint(const selector *self) {
    static const char *const hints[] = {
        [SELECTOR_BOXING] = "Let go to select the parts whose middles are in the box",
        [SELECTOR_SLIDING] = "Ctrl moves freely. Esc cancels",
        [SELECTOR_PULLING] = "Let go to drop it, or to throw it",
    };
    return hints[self->phase];
}

void selector_draw(const selector *self, const tool_context *context, overlay *out) {
    if (self->phase != SELECTOR_BOXING) {
        snapping_draw(context, out);
        return;
    }
    pixel from = self->start.at, to = context->pointer.at;
    const pixel corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    overlay_pen(out, LINE_PREVIEW, 1.5f);
    for (size_t corner = 0; corner < COUNT_OF(corners); corner++) {
        ray a = lens_ray(out->lens, corners[corner]);
        ray b = lens_ray(out->lens, corners[(corner + 1) % COUNT_OF(corners)]);
        overlay_line(out, lens_point_at_depth(out->lens, a, 1),
                     lens_point_at_depth(out->lens, b, 1));
    }
}

bool selector_cancel(selector *self, tool_context *context) {
    if (self->phase == SELECTOR_SLIDING)
        document_cancel_gesture(context->document, self->gesture);
    grip_release(&self->hold, context);
    return self->phase != SELECTOR_IDLE;
}

enum { SNAP };

static const cairn_tool_option options[] = {
    [SNAP] = {"Snap", CAIRN_OPTION_NUMBER, 0.25, 0, 100, "m",
              .help = "The step of a drag; 0 is none"},
};

static void point(tool_context *context) {
    selector_point(context->state, context, context->options[SNAP], true);
}

static const char *hint(tool_context *context) {
    const char *busy = selector_hint(context->state);
    if (busy)
        return busy;
    if (is_locked(context, (item){ITEM_PART, context->pointer.under.part}))
        return "This part is locked. Right-click it to unlock it";
    return context->snapshot->run.state == CAIRN_RUN_PLAYING
               ? "Click to select. Drag a part to pull it about"
               : "Click to select, Shift adds, double-click takes a whole machine. Drag a part to "
                 "slide it, or the background for a box";
}

static void draw(tool_context *context, overlay *out) {
    selector_draw(context->state, context, out);
}

static bool cancel(tool_context *context) {
    return selector_cancel(context->state, context);
}

const tool select_tool = {
    {"select", "Select", "Select parts, and drag them", "1", TOOL_OPTIONS(options),
     .icon = "C 3.5 1.5 13 8.5 8.5 9.5 6 14"},
    sizeof(selector),
    point,
    hint,
    draw,
    .cancel = cancel,
};
