/* Lining up the selected parts and entities. Each moves with all that belongs to it. */
#ifndef EDITOR_TOOLS_ALIGN_H
#define EDITOR_TOOLS_ALIGN_H

#include "document/document.h"

typedef enum alignment {
    /* Along a world axis, with that side or the centre of the item picked last, which stays. */
    ALIGN_LOW_SIDES,
    ALIGN_CENTRES,
    ALIGN_HIGH_SIDES,
    ALIGN_GAPS,     /* makes the gaps equal; the two outermost stay */
    ALIGN_ROTATIONS /* turns each about its centre, to match the item picked last */
} alignment;

/* One step to undo. `axis` is 0, 1 or 2. */
void align_selection(document *edited, alignment kind, int axis);

#endif
