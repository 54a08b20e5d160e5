/* The script editor's help: a list of all that a script can call, and one line about one of them.
 */
#ifndef EDITOR_PANELS_SCRIPT_HELP_H
#define EDITOR_PANELS_SCRIPT_HELP_H

#include "widgets/lua_reference.h"

/* Zero is closed. */
typedef struct script_help {
    bool is_open, wants_keyboard;
    phrase query;
} script_help;

/* Fills the room that is left. */
void script_help_draw(script_help *self);
void script_help_draw_line(const lua_entry *entry, float width);

#endif
