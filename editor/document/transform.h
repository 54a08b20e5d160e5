/* Moving, turning and stretching the selection as a whole. */
#ifndef EDITOR_DOCUMENT_TRANSFORM_H
#define EDITOR_DOCUMENT_TRANSFORM_H

#include "document/draft.h"
#include "document/space.h"

/* Whatever stands in `from` is stretched along its axes, and then goes with it to `to`. */
typedef struct selection_transform {
    dtransform from, to;
    dvec3 scale;
    bool followers; /* as for carry_along */
} selection_transform;

/* Works on the selected parts and entities; or, if there are none, on constraints and forces. */
void document_transform(document *self, const char *label, uint64_t gesture,
                        const selection_transform *change);
/* For a planner: does that to one entity that has no part. */
void draft_transform_entity(draft *plan, const selection_transform *change, item target);

/* Drafts it for one part, and adds to a list for carry_along. [the simulation's thread] */
void transform_part(draft *plan, const selection_transform *change, cairn_id id,
                    byte_buffer *changes);

#endif
