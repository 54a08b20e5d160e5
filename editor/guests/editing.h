/* The document, as <cairn/editor_plugin.h> lends it to a plugin for one call. */
#ifndef EDITOR_GUESTS_EDITING_H
#define EDITOR_GUESTS_EDITING_H

#include "document/document.h"

#include <cairn/editor_plugin.h>

typedef struct guest_editing {
    cairn_editing lent;
    document *document;
    uint64_t gesture; /* for `drag`; zero while nothing is dragged */
} guest_editing;

guest_editing guest_editing_of(document *edited, void *state, uint64_t gesture);

/* A text that a plugin has given, fit to be shown. */
const char *guest_text(const char *text);

#endif
