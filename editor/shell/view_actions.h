/* What the View and Window menus do. Comments give the request's number. */
#ifndef EDITOR_SHELL_VIEW_ACTIONS_H
#define EDITOR_SHELL_VIEW_ACTIONS_H

#include "shell/request.h"

request_handler view_frame, view_teleport;
request_handler view_look_along;     /* a world axis, plus 3 for its negative side */
request_handler view_set_camera;     /* a camera_mode; the one in use gives way to the free one */
request_handler view_toggle_overlay; /* a CAIRN_OVERLAY flag */
request_handler view_set_quality;    /* a cairn_quality */
bool view_has_camera(const shell *self, int mode);
bool view_has_overlay(const shell *self, int flag);
bool view_has_quality(const shell *self, int quality);

request_handler window_show_panel; /* a panel */
request_handler window_zoom;       /* 1 for larger, -1 for smaller, 0 for normal */
request_handler window_toggle_panels, window_reset_layout, window_toggle_fullscreen;
bool window_shows_panel(const shell *self, int index);

/* Takes the request's path. With none, the ghost is the build that is in use. */
request_handler ghost_choose;
request_handler ghost_remove;

#endif
