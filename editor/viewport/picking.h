/* What is under the pointer, and where the selection is. */
#ifndef EDITOR_VIEWPORT_PICKING_H
#define EDITOR_VIEWPORT_PICKING_H

#include "document/document.h"
#include "document/queries.h"
#include "viewport/lens.h"

/* `part` is zero where a ray met nothing. */
typedef struct surface {
    cairn_id part;
    dvec3 point, normal;
} surface;

/* `ignored` lists parts to look through, or is NULL. [the simulation's thread] */
surface world_pick(const simulation_context *sim, ray sight, const byte_buffer *ignored);

/* A part of a snapshot, with its shape. */
typedef struct solid {
    const cairn_part_state *state;
    cairn_shape_view shape;
    dtransform frame;
} solid;

bool snapshot_solid(const snapshot *moment, cairn_id part, solid *found);

/* Where an item is, for a gizmo: a constraint's x is its axis, and a light or a camera stands at
 * its own position within its entity. False for one that has no place. */
bool item_pose(const document *shown, item subject, dtransform *frame);

/* The bounds of all that is selected, in a frame's axes. Planes count as their origins. */
dbox3 selection_bounds(const document *shown, dtransform frame);

#endif
