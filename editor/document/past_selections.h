/* What was selected before each of the latest edits that selected what they added, so that undoing
 * one does not leave the user with nothing. An edit is known by one of the items that it added. */
#ifndef EDITOR_DOCUMENT_PAST_SELECTIONS_H
#define EDITOR_DOCUMENT_PAST_SELECTIONS_H

#include "document/selection.h"

#include <formats/buffer.h>

/* Zero is empty. */
typedef struct past_selections {
    byte_buffer entries; /* oldest first */
} past_selections;

void past_selections_note(past_selections *self, item added, const selection *before);
/* NULL if none is known. Lasts until the next note. */
const selection *past_selections_find(const past_selections *self, item added);
void past_selections_release(past_selections *self);

#endif
