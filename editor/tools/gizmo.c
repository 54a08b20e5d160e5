#include "tools/gizmo.h"

#include <formats/error.h>
#include <formats/json_reader.h>
#include <formats/text.h>
#include <stdio.h>

/* The distance on screen, in points, within which a press takes a handle. */
static const double HANDLE_REACH = 9;

static bool find_gizmo(const tool_context *context, gizmo *shown) {
    dtransform frame;
    if (!item_pose(context->document, context->document->selection.active, &frame))
        return false;
    if (context->options[GIZMO_LOCAL] == 0)
        frame.rotation = DQUAT_IDENTITY;
    dbox3 box = selection_bounds(context->document, frame);
    if (dbox3_is_empty(box))
        return false;
    frame.position = dtransform_point(frame, dbox3_centre(box));
    *shown = (gizmo){frame, dvec3_scale(dbox3_size(box), 0.5),
                     lens_point_size(&context->lens, frame.position)};
    return true;
}

static int handle_under_pointer(const tool_context *context, const gizmo *shown) {
    const gizmo_kind *kind = context->detail;
    int found = NO_HANDLE;
    double nearest = context->pointer.action == CAIRN_POINTER_LEAVE ? 0 : HANDLE_REACH;
    for (int handle = 0; handle < kind->handle_count; handle++) {
        double distance = kind->distance(shown, handle, context);
        if (distance < nearest) {
            nearest = distance;
            found = handle;
        }
    }
    return found;
}

bool gizmo_travel(const gizmo_drag *drag, const tool_context *context, dvec3 direction,
                  double *travel) {
    double from, to;
    if (!ray_passes_line(drag->pressed.sight, drag->start.frame.position, direction, &from) ||
        !ray_passes_line(context->pointer.sight, drag->start.frame.position, direction, &to))
        return false;
    *travel = to - from;
    return true;
}

/* Read as JSON, which knows no locale, once ".5" and "2." have the zeros that it asks for. */
static bool read_typed(const char *typed, double *value) {
    const char *digits = typed + (*typed == '-');
    size_t length = strlen(digits);
    char text[TYPED_CAPACITY + 2];
    snprintf(text, sizeof text, "%s%s%s", *digits == '.' ? "0" : "", digits,
             length && digits[length - 1] == '.' ? "0" : "");
    arena memory = {0};
    cairn_value number = VALUE_NULL;
    bool valid = json_read(&memory, text_bytes(text), &number, NULL) && value_is_number(&number);
    *value = value_number(&number) * (*typed == '-' ? -1 : 1);
    arena_release(&memory);
    return valid;
}

static void apply_drag(tool_context *context, gizmo_drag *drag) {
    const gizmo_kind *kind = context->detail;
    selection_transform change = {drag->start.frame, drag->start.frame, DVEC3_ONE,
                                  context->options[GIZMO_FOLLOWERS] != 0};
    if (*drag->typed || drag->by_keys) {
        if (!read_typed(drag->typed, &drag->amount) || !kind->take(drag, &change)) {
            document_cancel_gesture(context->document, drag->gesture);
            return;
        }
    } else if (!kind->follow(drag, context, &change)) {
        return;
    }
    document_transform(context->document, kind->label, drag->gesture, &change);
}

static void begin_drag(tool_context *context, const gizmo *shown, int handle, bool by_keys) {
    ((gizmo_state *)context->state)->drag =
        (gizmo_drag){*shown, handle, context->pointer, by_keys,
                     .gesture = document_begin_gesture(context->document)};
}

void gizmo_point(tool_context *context) {
    const gizmo_kind *kind = context->detail;
    gizmo_state *state = context->state;
    gizmo_drag *drag = &state->drag;
    cairn_pointer_action action = context->pointer.action;
    if (drag->gesture) {
        if (!drag->by_keys && !*drag->typed && action != CAIRN_POINTER_LEAVE)
            apply_drag(context, drag);
        if (action == (drag->by_keys ? CAIRN_POINTER_PRESS : CAIRN_POINTER_RELEASE))
            drag->gesture = 0;
        return;
    }
    gizmo shown;
    int handle = action == CAIRN_POINTER_PRESS && find_gizmo(context, &shown)
                     ? handle_under_pointer(context, &shown)
                     : NO_HANDLE;
    if (handle != NO_HANDLE)
        begin_drag(context, &shown, handle, false);
    else
        selector_point(&state->selector, context,
                       kind->snaps_slides ? context->options[GIZMO_SNAP] : 0,
                       context->options[GIZMO_FOLLOWERS] != 0);
}

static void type_character(char typed[TYPED_CAPACITY], uint32_t code) {
    size_t length = strlen(typed);
    bool fits = length + 1 < TYPED_CAPACITY;
    if (code == CAIRN_KEY_BACKSPACE && length) {
        typed[length - 1] = 0;
    } else if (code == '-' && *typed == '-') {
        memmove(typed, typed + 1, length);
    } else if (code == '-' && fits) {
        memmove(typed + 1, typed, length + 1);
        *typed = '-';
    } else if (fits && ((code >= '0' && code <= '9') || code == '.' || code == ',')) {
        typed[length] = (char)(code == ',' ? '.' : code);
        typed[length + 1] = 0;
    }
}

bool gizmo_type(tool_context *context, uint32_t code) {
    gizmo_drag *drag = &((gizmo_state *)context->state)->drag;
    bool names_axis = code >= 'x' && code <= 'z';
    gizmo shown;
    if (!drag->gesture) {
        /* While the world plays, letter keys go to its bindings. */
        if (!names_axis || context->snapshot->run.state == CAIRN_RUN_PLAYING ||
            !find_gizmo(context, &shown))
            return false;
        begin_drag(context, &shown, (int)code - 'x', true);
        return true;
    }
    if (code == CAIRN_KEY_ENTER) {
        drag->gesture = 0;
        return true;
    }
    if (code > CAIRN_KEY_DELETE)
        return false;
    if (names_axis)
        drag->handle = (int)code - 'x';
    type_character(drag->typed, code);
    apply_drag(context, drag);
    return true;
}

bool gizmo_cancel(tool_context *context) {
    gizmo_state *state = context->state;
    if (state->drag.gesture)
        document_cancel_gesture(context->document, state->drag.gesture);
    return selector_cancel(&state->selector, context) || state->drag.gesture;
}

const char *gizmo_hint(tool_context *context) {
    const gizmo_kind *kind = context->detail;
    const gizmo_state *state = context->state;
    const gizmo_drag *drag = &state->drag;
    if (selector_hint(&state->selector))
        return selector_hint(&state->selector);
    if (!drag->gesture)
        return context->document->selection.count ? kind->idle_hint : "Click a part to select it";
    if (*drag->typed || drag->by_keys)
        error_set(context->hint, "%s %c: %s_ %s. Enter confirms, Esc cancels", kind->label,
                  'X' + drag->handle % 3, drag->typed, kind->unit);
    else
        error_set(context->hint,
                  "%s: %.4g %s. Type a number for an exact value. Ctrl moves freely, Esc cancels",
                  kind->label, drag->amount + 0.0, kind->unit);
    return context->hint->message;
}

void gizmo_draw(tool_context *context, overlay *out) {
    static const double GUIDE_LENGTH = 400; /* points */
    const gizmo_kind *kind = context->detail;
    const gizmo_state *state = context->state;
    const gizmo_drag *drag = &state->drag;
    gizmo shown;
    selector_draw(&state->selector, context, out);
    if (!find_gizmo(context, &shown))
        return;
    int hot = drag->gesture ? drag->handle : handle_under_pointer(context, &shown);
    if (drag->gesture) {
        dvec3 guide =
            dvec3_scale(dtransform_axis(drag->start.frame, hot % 3), GUIDE_LENGTH * shown.point);
        overlay_pen(out, (line_color)(hot % 3), 1);
        if (hot < 3)
            overlay_line(out, dvec3_sub(shown.frame.position, guide),
                         dvec3_add(shown.frame.position, guide));
    }
    for (int handle = 0; handle < kind->handle_count; handle++) {
        overlay_pen(out, handle == hot ? LINE_HOT : (line_color)(handle % 3), 3);
        if (!drag->gesture || handle == hot)
            kind->draw(&shown, handle, out);
    }
}
