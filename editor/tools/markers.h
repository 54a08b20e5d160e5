/* What has no shape of its own, made visible and clickable: constraints, forces, particles, and
 * entities that have no part. Zero is an empty set. */
#ifndef EDITOR_TOOLS_MARKERS_H
#define EDITOR_TOOLS_MARKERS_H

#include "tools/tool.h"

typedef struct marker {
    item item;
    dvec3 place;
    cairn_id parts[2]; /* that it belongs to, or zero */
    bool has_gizmo;    /* it shows a constraint's axis and limits, or a force's arrow */
} marker;

typedef struct markers {
    byte_buffer shown;    /* of marker */
    byte_buffer entities; /* of marker, not yet placed, as of `revision` */
    uint64_t revision;
} markers;

/* Lists those that the context's snapshot shows: a world that plays shows only the selected. What
 * is hidden, or left out by an isolation, has none. */
void markers_update(const tool_context *context);
void markers_release(markers *set);

/* What a click would select: a marker, or else the part. A marker on a part that is not selected
 * gives way to it, so a click on a wheel's hub takes the wheel, and a second its joint. */
item item_under_pointer(const tool_context *context);

void markers_draw(const tool_context *context, overlay *out);

/* A constraint's anchors and axis, and its limits if `text`, which may be NULL, gives them. */
void draw_constraint(overlay *out, const snapshot *moment, const cairn_constraint_state *constraint,
                     const cairn_value *text);

#endif
