/* What the 3D view shows of a room. */
#ifndef EDITOR_SHELL_ROOM_OVERLAY_H
#define EDITOR_SHELL_ROOM_OVERLAY_H

#include "gui/gui.h"
#include "shell/request.h"

/* Each other player's name, at the place that they look from and over the machine that they have.
 */
void room_overlay_draw(shell *self, gui_box view);
/* How many play, or how far the joining has come. It takes its place from `room`. */
void room_badge_draw(shell *self, gui_box *room);

#endif
