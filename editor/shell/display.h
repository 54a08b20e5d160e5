/* The window, and what draws into it. */
#ifndef EDITOR_SHELL_DISPLAY_H
#define EDITOR_SHELL_DISPLAY_H

#include "shell/request.h"
#include "widgets/phrase.h"

#include <cairn/scene_view.h>
#include <cairn/window.h>

typedef struct display {
    const cairn_windows *windows;
    const cairn_renderer_interface *rendering;
    cairn_window *window;
    cairn_renderer *renderer;
    cairn_view *view;

    cairn_window_status status;
    cairn_texture atlas;
    float atlas_scale;
    phrase title;
    bool fullscreen;
    uint64_t frames;
    double frame_seconds; /* to prepare and draw one, smoothed */
} display;

/* Call display_close whether or not it succeeds. */
bool display_open(shell *self, cairn_error *error);
void display_close(shell *self);

/* Follows the window's size and scale, and the document's name. */
bool display_update(shell *self, cairn_error *error);
bool display_draw(shell *self, cairn_error *error);
/* The world as the camera sees it, at the window's size, with no panels or gizmos. */
bool display_save_screenshot(shell *self, const char *path, cairn_error *error);

#endif
