/* Words over the 3D view. */
#ifndef EDITOR_SHELL_VIEW_LABELS_H
#define EDITOR_SHELL_VIEW_LABELS_H

#include "gui/gui.h"
#include "shell/request.h"

void tool_labels_draw(shell *self, gui_box view);
/* Each badge cuts a column off the right of `room`, and uses the bottom of it. */
void view_badges_draw(shell *self, gui_box *room);
/* In the bottom right of `room`, while joints are coloured by load. */
void load_legend_draw(shell *self, gui_box room);

#endif
