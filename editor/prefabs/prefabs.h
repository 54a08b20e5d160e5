/* Making prefabs, and finding and unlinking their copies. census.h says what one is, and
 * tools/stamp.c places the copies. */
#ifndef EDITOR_PREFABS_PREFABS_H
#define EDITOR_PREFABS_PREFABS_H

#include "document/document.h"

struct assembly;

/* [the window's thread] */

/* Makes the selection the source of a new prefab. */
void document_make_prefab(document *self);
/* Makes each copy that has anything selected a plain group. For a source, it does so to all. */
void document_unlink_prefabs(document *self);

typedef struct prefab_place {
    cairn_id root;   /* of the source or the copy that the item is in, or zero */
    cairn_id source; /* that root, or the one that it follows */
} prefab_place;

/* Of a part or an entity. */
prefab_place document_prefab_of(document *self, item subject);

/* [the simulation's thread] */

/* fragment_insert makes a copy of what this gives. */
bool prefab_gather(struct assembly *source, arena *memory, const simulation_context *sim,
                   cairn_id root, cairn_error *error);

#endif
