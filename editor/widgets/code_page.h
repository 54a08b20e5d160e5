/* Where the characters of a code field are on the screen. Places are in bytes. */
#ifndef EDITOR_WIDGETS_CODE_PAGE_H
#define EDITOR_WIDGETS_CODE_PAGE_H

#include "gui/gui.h"

typedef struct code_page {
    const char *text;
    gui_box box;      /* of the field */
    gui_point origin; /* of its first character, scrolled */
} code_page;

/* Between places and the counts of characters that gui/caret.h takes. */
size_t code_characters_before(const char *text, size_t place);
size_t code_place_after(const char *text, size_t characters);

/* A place, with its line and column from zero. Zero is the start of a text. */
typedef struct code_cursor {
    size_t place, line, column;
} code_cursor;

/* Moves it forward to `place`. */
void code_advance(const char *text, code_cursor *cursor, size_t place);
/* Of the text between two cursors on one line. */
gui_box code_box(const code_page *page, code_cursor from, code_cursor to);
/* False if no character is shown there. */
bool code_place_at(const code_page *page, gui_point point, size_t *place);

#endif
