/* Edits to undo and redo. An entry holds what reverses it: its inverse while it is done, and the
 * inverse of that once it is undone. Zero is an empty stack. */
#ifndef HOST_RECORDER_UNDO_STACK_H
#define HOST_RECORDER_UNDO_STACK_H

#include "formats/command.h"

typedef struct undo_entry {
    char label[64];
    uint64_t gesture;
    uint64_t version; /* of the world after the edit */
    kept_command inverse;
    byte_buffer world; /* unless empty, a checkpoint that is loaded in place of `inverse` */
} undo_entry;

typedef struct undo_stack {
    byte_buffer entries;
    size_t done; /* the entries from here on have been undone */
    uint64_t first_version, last_version;
} undo_stack;

void undo_entry_release(undo_entry *entry);

/* Takes over the entry's memory, and forgets what could be redone. The oldest entries make room. */
void undo_stack_push(undo_stack *stack, undo_entry *entry);
/* The entry that undo, or else redo, would take; or NULL. */
undo_entry *undo_stack_next(const undo_stack *stack, bool undo);
/* Forgets that entry and all beyond it. */
void undo_stack_cut(undo_stack *stack, bool undo);
/* Equal for equal states of the world, whatever was undone and redone in between. */
uint64_t undo_stack_version(const undo_stack *stack);
void undo_stack_release(undo_stack *stack);

#endif
