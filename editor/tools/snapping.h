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
    dtransform start;   /* at the middle of the selection's bounds in its axes, before the drag */
    unsigned free_axes; /* a bit for each of those axes that it may move along */
    double step;        /* m, of the grid; zero for none */
    /* Where the selection was taken hold of, or NULL for a handle. The corner that is nearest to it
     * is the one that snaps; for a handle, that nearest to the target. */
    const dvec3 *held;
} selection_move;

/* `shift` comes as the pointer alone would have it. False, with that unchanged, if there is nothing
 * to snap to. */
bool snapping_adjust(const tool_context *context, const selection_move *move, dvec3 *shift);
/* Marks the place that a move would snap to. */
void snapping_draw(const tool_context *context, overlay *out);

#endif
