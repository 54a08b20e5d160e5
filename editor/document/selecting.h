/* How the selection follows the world, and what jobs find in it. */
#ifndef EDITOR_DOCUMENT_SELECTING_H
#define EDITOR_DOCUMENT_SELECTING_H

#include "document/document.h"
#include "prefabs/following.h"

/* For a new snapshot: drops what is gone, and selects what a halt or a room names. */
void document_follow_selection(document *self);

/* A job's findings are items, which it keeps in its result. Its context is the document. */

/* Adds what the last edit, undo or redo brought into the world, less what prefabs' copies gained.
 * After an edit or a redo, `undo` is true: what would undo it tells what it added. [the
 * simulation's thread] */
void findings_add_additions(job *work, const simulation_context *sim, bool undo,
                            const followed_edit *followed);
/* The first of the foremost kind; or no item. */
item findings_first(job *work);
/* Selects those of the foremost kind, if there are any. */
void findings_select(job *work);

#endif
