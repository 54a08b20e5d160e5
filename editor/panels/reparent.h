/* Moving the selection to another place in the tree of entities. */
#ifndef EDITOR_PANELS_REPARENT_H
#define EDITOR_PANELS_REPARENT_H

#include "panels/outline.h"
#include "shell/request.h"

/* Under the row, or to the top for a heading, as one edit. Parts get entities as they need them,
 * and nothing moves in the world. */
void reparent_selection(shell *self, const outline_row *target);

#endif
