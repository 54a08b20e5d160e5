/* Moving and resizing parts so that their joints come along. [the simulation's thread] */
#ifndef EDITOR_DOCUMENT_CARRY_H
#define EDITOR_DOCUMENT_CARRY_H

#include "document/draft.h"

static inline const char *frame_key(int end) {
    return end ? "frame_b" : "frame_a";
}

typedef struct part_change {
    cairn_id id;
    dtransform after;
    dvec3 scale; /* along its own axes */
} part_change;

/* Adds to a list of changes, if `values` move or resize the part, which `own` describes. */
void carry_note_change(arena *memory, byte_buffer *changes, cairn_id id, const cairn_value *values,
                       const cairn_value *own);
/* Whether these values, set on an item, are of the kind that carry_along drafts. */
bool carry_follows_parts(item_kind kind, const cairn_value *values);

/* Plans all that follows from a list of changes, whose own "set"s the caller has drafted. Joints
 * are placed afresh, so that nothing snaps back at the next step. With `followers`, the parts that
 * hang on a changed one (as `b` hangs on `a`) move with their joints: a chassis takes its wheels.
 */
void carry_along(draft *plan, byte_buffer *changes, bool followers);

/* Whether a constraint ties two separate points, as a rope does. */
bool constraint_spans(const char *type);
/* Whether it makes its `b` a follower of its `a`. */
bool constraint_is_a_mount(const cairn_constraint_state *constraint);
/* How many frames a type has: a hard constraint has one, and an attachment none. World text
 * leaves out a frame that is the identity. */
int constraint_frame_count(const char *type);
/* Where a constraint's frames are in the world, given it as world text. */
void constraint_frames(const simulation_context *sim, const cairn_constraint_state *constraint,
                       const cairn_value *text, dtransform frames[2]);

#endif
