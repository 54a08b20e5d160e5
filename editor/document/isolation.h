/* Showing only some of the world for a while. It is a view, and changes no world. */
#ifndef EDITOR_DOCUMENT_ISOLATION_H
#define EDITOR_DOCUMENT_ISOLATION_H

#include "document/selection.h"

typedef struct document document;

/* Zero isolates nothing. */
typedef struct isolation {
    bool active;
    uint64_t opened;  /* the world that it is of */
    uint64_t changes; /* counts those to what it keeps */
    selection kept;   /* parts and entities */
    /* Whatever is added meanwhile is kept too, and has at least these ids. */
    cairn_id first_new_part, first_new_entity;
} isolation;

/* For a part or an entity. Everything is kept while it is not active. */
static inline bool isolation_keeps(const isolation *self, item subject) {
    cairn_id first_new = subject.kind == ITEM_PART ? self->first_new_part : self->first_new_entity;
    return !self->active || subject.id >= first_new || selection_has(&self->kept, subject);
}

/* The copy lies in `memory`, and is only to be read. */
isolation isolation_copy(arena *memory, const isolation *self);

/* Keeps the selection, all that belongs to it, the parts of its constraints and forces, and planes.
 * It takes effect in a later poll. */
void document_isolate(document *self);
void document_end_isolation(document *self);
/* For each new snapshot. */
void document_follow_isolation(document *self);

#endif
