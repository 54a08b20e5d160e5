/* Snapping a move of the selection to the part that is under the pointer, beyond the selection. */
#ifndef EDITOR_TOOLS_SNAPPING_H
#define EDITOR_TOOLS_SNAPPING_H

#include "tools/tool.h"

/* The choices of a tool's `snap_option`. */
typedef enum snap_target {
    SNAP_TO_GRID,
    SNAP_TO_FACES,
    SNAP_TO_FACE_CENTRES,
    SNAP_TO_CENTRES,
    SNAP_TO_CORNERS
} snap_target;

#define SNAP_TARGET_CHOICES CHOICES("Grid", "Faces", "Face centres", "Centres", "Corners")

enum { ALL_AXES = 7 };

typedef struct selection_move {
    /* A frame at the middle of the selection: before the drag, and as the snapshot shows it. */
    dtransform start, now;
    unsigned free_axes; /* a bit for each axis of `start` that it may move along */
    double step;        /* m, of the grid; zero for none */
    /* For a drag of a part, and not of a handle: that part before the drag, and the place on it.
     * The part turns to lie flat on a face, and its corner nearest to that place snaps. */
    bool is_held;
    dquat held_rotation;
    dvec3 held_place;
} selection_move;

/* Changes `end`, which is where the pointer alone would take `start`. False, with that unchanged,
 * if there is nothing to snap to. */
bool snapping_adjust(const tool_context *context, const selection_move *move, dtransform *end);
/* Marks the place that a move would snap to. */
void snapping_draw(const tool_context *context, overlay *out);

#endif
