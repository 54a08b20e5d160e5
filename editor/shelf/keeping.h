/* Putting things on the user's own shelf, and taking them down. [the window's thread] */
#ifndef EDITOR_SHELF_KEEPING_H
#define EDITOR_SHELF_KEEPING_H

#include "document/document.h"
#include "shelf/stock.h"

/* Saves the selection, or the material of its active part, under a new name. `done` may be NULL,
 * and is called from a later poll if that worked. */
void shelf_keep(document *edited, shelf_kind kind, const char *name, void (*done)(void *context),
                void *context);

/* Reads it into the document's hand, by a later poll. */
void shelf_take(document *edited, const char *name, const assembly_origin *origin);

#endif
