/* What the move, rotate and scale tools share: hovering, dragging a handle as one step to undo,
 * typed values, and selecting where no handle is. Each of them says only what its handles are. */
#ifndef EDITOR_TOOLS_GIZMO_H
#define EDITOR_TOOLS_GIZMO_H

#include "document/transform.h"
#include "tools/select.h"

/* Every gizmo's options start with these. */
enum { GIZMO_SNAP, GIZMO_LOCAL, GIZMO_FOLLOWERS };

#define GIZMO_OPTIONS(local)                                                        \
    [GIZMO_LOCAL] = {"Axes", CAIRN_OPTION_CHOICE, local, CHOICES("World", "Local"), \
                     .help = "Local axes are those of the part picked last"},       \
    [GIZMO_FOLLOWERS] = {"Carry", CAIRN_OPTION_BOOLEAN, 1,                          \
                         .help = "Parts mounted on the selection, such as wheels, go with it"}

enum { NO_HANDLE = -1, TYPED_CAPACITY = 24 };

/* Handles 0, 1 and 2 belong to the axes; a gizmo may have more. */
typedef struct gizmo {
    dtransform frame; /* at the middle of the selection */
    dvec3 half_size;  /* of the selection, along the frame's axes */
    double point;     /* the length there that looks one point long */
} gizmo;

typedef struct gizmo_drag {
    gizmo start;
    int handle;
    pointer pressed;
    bool by_keys;  /* begun with x, y or z, and so it has no pointer */
    double amount; /* in the kind's unit: kept from one event to the next, and shown */
    uint64_t gesture;
    char typed[TYPED_CAPACITY];
} gizmo_drag;

typedef struct gizmo_kind {
    const char *label, *unit, *idle_hint;
    int handle_count;
    /* In points, from the pointer to a handle. */
    double (*distance)(const gizmo *shown, int handle, const tool_context *context);
    void (*draw)(const gizmo *shown, int handle, overlay *out);
    /* Turns the pointer's position into a transform, and sets the drag's amount. False leaves the
     * selection as it is. */
    bool (*follow)(gizmo_drag *drag, const tool_context *context, selection_transform *change);
    /* Turns the drag's amount, which was typed, into a transform. */
    bool (*take)(const gizmo_drag *drag, selection_transform *change);
    bool snaps_slides; /* its snap option is a length, which also applies to dragging a part */
} gizmo_kind;

typedef struct gizmo_state {
    selector selector;
    gizmo_drag drag; /* under way while it has a gesture */
} gizmo_state;

/* The functions of a gizmo's `tool`, whose `detail` is its gizmo_kind. */
void gizmo_point(tool_context *context);
const char *gizmo_hint(tool_context *context);
void gizmo_draw(tool_context *context, overlay *out);
bool gizmo_type(tool_context *context, uint32_t code);
bool gizmo_cancel(tool_context *context);

#define GIZMO_TOOL(kind)                                                                \
    sizeof(gizmo_state), gizmo_point, gizmo_hint, gizmo_draw, gizmo_type, gizmo_cancel, \
        .detail = &(kind)

/* How far the pointer has gone along a line through the gizmo since the press. */
bool gizmo_travel(const gizmo_drag *drag, const tool_context *context, dvec3 direction,
                  double *travel);

#endif
