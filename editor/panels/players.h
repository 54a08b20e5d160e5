/* The Players panel: who shares the world, what each may do, and their chat. */
#ifndef EDITOR_PANELS_PLAYERS_H
#define EDITOR_PANELS_PLAYERS_H

#include "panels/panels.h"

extern const panel players_panel;

/* Shows the panel, with the keyboard in its line of chat. */
request_handler players_begin_chat;
/* The row in which the user gives the name that others see. */
void players_draw_name_field(shell *self);

#endif
