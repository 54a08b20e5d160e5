/* What a tool is. A new one is a file that defines a `tool`, and a line in table.c. */
#ifndef EDITOR_TOOLS_TOOL_H
#define EDITOR_TOOLS_TOOL_H

#include "tools/overlay.h"
#include "tools/toolbox.h"
#include "viewport/picking.h"

/* The pointer as of its latest event, with what was under it. */
typedef struct pointer {
    cairn_pointer_action action;
    uint32_t modifiers, clicks;
    pixel at;
    ray sight;
    surface under;
    surface beyond; /* past the selection; found only while the context has a `snap_to` */
} pointer;

typedef struct tool_context {
    document *document;
    const snapshot *snapshot;
    struct markers *markers;
    lens lens;
    pointer pointer;
    const double *options;
    int snap_to;        /* a snap_target of snapping.h */
    const void *detail; /* the tool's `detail` */
    void *state;        /* the tool's own; zero when it is chosen */
    cairn_error *hint;  /* room for one that is formatted */
} tool_context;

typedef struct tool {
    tool_info info;
    size_t state_size;
    /* Acts on the context's pointer. */
    void (*point)(tool_context *context);
    /* Returns the line that tells the user what to do next. */
    const char *(*hint)(tool_context *context);
    /* The rest may be NULL. */
    void (*draw)(tool_context *context, overlay *lines);
    /* True if it took the key. */
    bool (*type)(tool_context *context, uint32_t code);
    /* Takes back what is under way, after which the state is zeroed. True if anything was. */
    bool (*cancel)(tool_context *context);
    const void *detail; /* for functions that several tools share */
    /* Appends a tool_label for each text that it shows in the view. */
    void (*label)(tool_context *context, byte_buffer *labels);
    size_t snap_option; /* the option that chooses a snap_target; zero if it has none */
} tool;

#define TOOL_OPTIONS(table) .options = (table), .option_count = sizeof(table) / sizeof *(table)
#define CHOICES(...)                   \
    .choices = (const char *const[]) { \
        __VA_ARGS__, NULL              \
    }

/* The editor's own. Ends with NULL. */
extern const tool *const tool_table[];

static inline bool pointer_pressed(const tool_context *context) {
    return context->pointer.action == CAIRN_POINTER_PRESS;
}

/* Control turns snapping off, as long as it is held. */
static inline double snap_step(const tool_context *context, double step) {
    return context->pointer.modifiers & CAIRN_MODIFIER_CONTROL ? 0 : step;
}

static inline bool solid_under_pointer(const tool_context *context, solid *found) {
    return snapshot_whole_solid(context->document->tables.scenes, context->snapshot,
                                context->pointer.under.part, found);
}

static inline bool solid_is_static(const solid *subject) {
    return subject->state.flags & CAIRN_PART_STATIC;
}

#endif
