/* A set of items, one of which is the active one. Zero is an empty selection. */
#ifndef EDITOR_DOCUMENT_SELECTION_H
#define EDITOR_DOCUMENT_SELECTION_H

#include "runner/item.h"

#include <formats/arena.h>

typedef enum select_mode { SELECT_ONLY, SELECT_ADD, SELECT_TOGGLE, SELECT_REMOVE } select_mode;

typedef struct selection {
    item *items; /* by kind, then by id */
    size_t count;
    item active; /* the last one picked */
} selection;

/* Leaves the selection as it was when memory runs out. */
void selection_change(selection *chosen, select_mode mode, const item *items, size_t count);
/* Its place among the items, or NULL. */
const item *selection_find(const selection *chosen, item wanted);
bool selection_has(const selection *chosen, item wanted);
/* The copy lies in `memory`, so it can be read, but not changed or released. */
selection selection_copy(arena *memory, const selection *chosen);
void selection_release(selection *chosen);

#endif
