#include "guests/guest_tool.h"

#include "guests/editing.h"

#include <formats/error.h>

typedef struct guest_state {
    uint64_t gesture; /* while the button is held */
    max_align_t own[];
} guest_state;

static guest_editing editing_of(const tool_context *context) {
    guest_state *state = context->state;
    return guest_editing_of(context->document, state->own, state->gesture);
}

static cairn_tool_input input_of(const tool_context *context) {
    const pointer *now = &context->pointer;
    const guest_state *state = context->state;
    cairn_tool_input input = {.size = sizeof input,
                              .action = now->action,
                              .is_held = state->gesture && now->action != CAIRN_POINTER_RELEASE,
                              .modifiers = now->modifiers,
                              .part = now->under.part,
                              .options = context->options};
    dvec3_store(input.origin, now->sight.origin);
    dvec3_store(input.direction, now->sight.direction);
    dvec3_store(input.point, now->under.point);
    dvec3_store(input.normal, now->under.normal);
    return input;
}

static void point(tool_context *context) {
    guest_state *state = context->state;
    if (pointer_pressed(context))
        state->gesture = document_begin_gesture(context->document);
    guest_editing editing = editing_of(context);
    cairn_tool_input input = input_of(context);
    ((const cairn_tool *)context->detail)->point(&editing.lent, &input);
    if (!input.is_held)
        state->gesture = 0;
}

static const char *hint(tool_context *context) {
    const cairn_tool *given = context->detail;
    guest_editing editing = editing_of(context);
    cairn_tool_input input = input_of(context);
    error_set(context->hint, "%s",
              guest_text(given->hint ? given->hint(&editing.lent, &input) : given->help));
    return context->hint->message;
}

static bool cancel(tool_context *context) {
    uint64_t gesture = ((const guest_state *)context->state)->gesture;
    if (gesture)
        document_cancel_gesture(context->document, gesture);
    return gesture != 0;
}

typedef struct guest_pen {
    cairn_pen lent;
    overlay *lines;
} guest_pen;

static void draw_line(cairn_pen *pen, const double from[3], const double to[3]) {
    if (isfinite(dvec3_distance(dvec3_load(from), dvec3_load(to))))
        overlay_line(((guest_pen *)pen)->lines, dvec3_load(from), dvec3_load(to));
}

static void draw_arrow(cairn_pen *pen, const double from[3], const double to[3]) {
    if (isnormal(dvec3_distance(dvec3_load(from), dvec3_load(to))))
        overlay_arrow(((guest_pen *)pen)->lines, dvec3_load(from), dvec3_load(to));
}

static void draw_circle(cairn_pen *pen, const double centre[3], const double axis[3],
                        double radius) {
    if (isfinite(dvec3_length(dvec3_load(centre))) &&
        isnormal(radius * dvec3_length(dvec3_load(axis))))
        overlay_circle(((guest_pen *)pen)->lines, dvec3_load(centre),
                       dvec3_normalize(dvec3_load(axis)), radius);
}

static void draw(tool_context *context, overlay *lines) {
    guest_editing editing = editing_of(context);
    cairn_tool_input input = input_of(context);
    guest_pen pen = {{sizeof pen.lent, draw_line, draw_arrow, draw_circle}, lines};
    overlay_pen(lines, LINE_PREVIEW, 2);
    ((const cairn_tool *)context->detail)->draw(&editing.lent, &input, &pen.lent);
}

tool guest_tool(const cairn_tool *given) {
    return (tool){.info = {.name = given->label,
                           .label = given->label,
                           .help = given->help,
                           .shortcut = given->shortcut,
                           .options = given->options,
                           .option_count = given->option_count,
                           .icon = given->icon ? given->icon : ""},
                  .state_size = sizeof(guest_state) + given->state_size,
                  .point = point,
                  .hint = hint,
                  .draw = given->draw ? draw : NULL,
                  .cancel = cancel,
                  .detail = given};
}
