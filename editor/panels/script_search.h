/* The script editor's bar that finds and replaces, in all of a world's scripts. */
#ifndef EDITOR_PANELS_SCRIPT_SEARCH_H
#define EDITOR_PANELS_SCRIPT_SEARCH_H

#include "gui/caret.h"
#include "widgets/code_page.h"
#include "widgets/phrase.h"

#include <formats/arena.h>

/* Zero is closed. */
typedef struct script_search {
    bool is_open, wants_keyboard, has_keyboard;
    bool wants_reveal; /* the current match has changed, and is yet to be scrolled to */
    phrase query, replacement;
    size_t match; /* the current one's number within the script that is shown */
} script_search;

/* What the user has asked of the script editor through the bar. */
typedef struct search_outcome {
    size_t shown;         /* the script to show */
    const char *replaced; /* its new text, or NULL */
    bool has_left;        /* the bar has closed, and the keyboard goes to the script */
} search_outcome;

/* One row. `sources` are the texts of all `count` scripts. */
search_outcome script_search_draw(script_search *self, const char *const *sources, size_t count,
                                  size_t shown, arena *memory);
/* Just after the code field is made: marks the matches on it, and scrolls to a new current one. */
void script_search_mark(script_search *self, const code_page *page);
/* The current match. False if there is none. */
bool script_search_selection(const script_search *self, const char *text, gui_selection *selection);

#endif
