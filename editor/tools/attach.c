#include "tools/tool.h"

enum { ACTION };

static const cairn_tool_option options[] = {
    [ACTION] = {"Action", CAIRN_OPTION_CHOICE, CHOICES("Attach", "Detach"),
                .help = "Shift does the other one"},
};

typedef struct attach_state {
    cairn_id first;
} attach_state;

static bool detaches(const tool_context *context) {
    return (context->options[ACTION] != 0) !=
           ((context->pointer.modifiers & CAIRN_MODIFIER_SHIFT) != 0);
}

static void point(tool_context *context) {
    attach_state *state = context->state;
    if (!pointer_pressed(context))
        return;
    const item pair[2] = {{ITEM_PART, state->first}, {ITEM_PART, context->pointer.under.part}};
    bool completes = !detaches(context) && pair[0].id && pair[1].id && pair[0].id != pair[1].id;
    document_select(context->document, SELECT_ONLY, &pair[!completes], 1 + completes);
    state->first = completes || detaches(context) ? 0 : pair[1].id;
    if (completes)
        document_attach(context->document);
    else if (detaches(context) && pair[1].id)
        document_detach(context->document);
}

static const char *hint(tool_context *context) {
    if (detaches(context))
        return "Click a part to free it from all that it is attached to";
    return ((const attach_state *)context->state)->first
               ? "Click the part to attach it to. Esc cancels"
               : "Click a part, and then another, to make one body of them. Shift-click detaches";
}

static void draw(tool_context *context, overlay *out) {
    const cairn_part_state *first =
        snapshot_part(context->snapshot, ((const attach_state *)context->state)->first);
    solid under;
    if (!solid_under_pointer(context, &under))
        return;
    overlay_pen(out, LINE_PREVIEW, 1.5f);
    overlay_shape(out, under.frame, under.shape.type, shape_bounds(&under.shape));
    if (first)
        overlay_line(out, dvec3_load(first->position), context->pointer.under.point);
}

static bool cancel(tool_context *context) {
    return ((const attach_state *)context->state)->first;
}

const tool attach_tool = {
    {"attach", "Attach", "Make one body of two parts, or part them", "9", TOOL_OPTIONS(options),
     .icon = "C 1.5 1.5 10 1.5 10 10 1.5 10 C 6 6 14.5 6 14.5 14.5 6 14.5"},
    sizeof(attach_state),
    point,
    hint,
    draw,
    .cancel = cancel,
};
