/* The caret of the field that has the keyboard, for editors that complete and search. Places are
 * counted in characters. Call these before the field is made in a frame. [main thread] */
#ifndef EDITOR_GUI_CARET_H
#define EDITOR_GUI_CARET_H

#include "gui.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the code field with this id, in the current scope, has the keyboard. */
bool gui_code_has_keyboard(const char *id);

typedef struct gui_selection {
    size_t anchor, caret; /* equal when nothing is selected */
} gui_selection;

gui_selection gui_read_selection(void);
/* Scrolls to the caret too. A place past the end is the end. */
void gui_select(gui_selection selection);
/* As if the user had typed it, so the field's own undo takes it back. */
void gui_type(const char *text);

typedef enum gui_key { GUI_ENTER, GUI_TAB, GUI_UP, GUI_DOWN, GUI_ESCAPE } gui_key;

/* Each tells whether the user has just pressed it, and if so keeps that from the field. */
bool gui_take_key(gui_key key);
bool gui_take_click(gui_box box);

/* These two are for the code field that has just been made. The first gives it the keyboard in the
 * next frame. The second scrolls, if need be, to show a line, counted from zero. */
void gui_focus_code(const char *id);
void gui_reveal_code_line(size_t line);

#ifdef __cplusplus
}
#endif

#endif
