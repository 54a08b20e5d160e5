/* What an edit did to a prefab's source. */
#ifndef EDITOR_PREFABS_REVISION_H
#define EDITOR_PREFABS_REVISION_H

#include "document/fragment.h"

typedef struct revision {
    const fragment *before; /* the whole source */
    /* Only the objects that differ. One that was added is not in `was`, and one that was removed
     * is not in `is`. */
    fragment was, is;
    byte_buffer landmarks; /* ids of the parts that can tell where a copy stands, the best first */
} revision;

/* Both are as census_read_source gives them. Moving a source as a whole does not revise it. */
revision revision_between(const fragment *before, const fragment *after);

/* The values of a "set" that turns one object into the other, but for their names. */
cairn_value revision_patch(arena *memory, item_kind kind, const cairn_value *was,
                           const cairn_value *is);

#endif
