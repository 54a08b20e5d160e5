/* Where everything goes in the window, and the bars round the 3D view. */
#ifndef EDITOR_SHELL_LAYOUT_H
#define EDITOR_SHELL_LAYOUT_H

#include "gui/gui.h"
#include "shell/actions.h"

/* Runs one frame of widgets, without rendering it, and then the requests that they made. */
void layout_run_widgets(shell *self);

void menus_draw(shell *self);
/* One action as a row of the open menu or pop-up. */
void menus_draw_action(shell *self, const action *offered);
/* Every action of one menu, such as "Run/Speed", likewise. */
void menus_draw_actions(shell *self, const char *menu);

/* Each cuts the room it needs off `room`. */
void toolbar_draw(shell *self, gui_box *room);
void timeline_draw(shell *self, gui_box *room);
void status_draw(shell *self, gui_box *room);

void tool_options_draw(shell *self, gui_box view);
/* Over the 3D view. Each cuts a column off the right of `room`, and uses the bottom of it. */
void compass_draw(shell *self, gui_box *room);
void run_badge_draw(shell *self, gui_box *room);
void ghost_badge_draw(shell *self, gui_box *room);
void corner_badge_draw(const char *id, gui_box *room, gui_color color, const char *text);
/* What a long job is doing, in the middle of the view. */
void activity_draw(shell *self);
/* Says why the 3D view is empty, if the renderer has fallen back to drawing only the panels. */
void graphics_badge_draw(shell *self);

#endif
