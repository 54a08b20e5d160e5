/* Locking and hiding, as edits. */
#ifndef EDITOR_DOCUMENT_LOCKS_H
#define EDITOR_DOCUMENT_LOCKS_H

#include "document/document.h"

/* Gives the mark to parts and entities, as one step to undo. Taking it off an item also takes it
 * off the ancestors that the item has it from. */
void document_set_mark(document *self, const item *items, size_t count, mark_kind kind,
                       bool wanted);
/* Takes it off everything. */
void document_clear_marks(document *self, mark_kind kind);

#endif
