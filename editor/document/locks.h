/* Locking and hiding, as edits; and the check that keeps other edits off what is locked. */
#ifndef EDITOR_DOCUMENT_LOCKS_H
#define EDITOR_DOCUMENT_LOCKS_H

#include "document/document.h"

/* Gives the mark to parts and entities, as one step to undo. Taking it off an item also takes it
 * off the ancestors that the item has it from. */
void document_set_mark(document *self, const item *items, size_t count, mark_kind kind,
                       bool wanted);
/* Takes it off everything. */
void document_clear_marks(document *self, mark_kind kind);

/* Refuses a command that would move, reshape or remove something locked. Every edit passes through
 * here, so no tool has to remember locks. [the simulation's thread] */
bool locks_allow(const simulation_context *sim, const cairn_command *command, cairn_error *error);

#endif
