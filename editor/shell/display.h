/* The window, and what draws into it. */
#ifndef EDITOR_SHELL_DISPLAY_H
#define EDITOR_SHELL_DISPLAY_H

#include "gui/gui.h"
#include "shell/graphics.h"
#include "shell/request.h"
#include "widgets/phrase.h"

typedef struct display {
    const cairn_windows *windows;
    cairn_window *window;
    graphics graphics;

    cairn_window_status status;
    cairn_texture atlas;
    float atlas_scale;
    uint64_t atlas_generation; /* of the renderer that it was made for */
    phrase title;
    bool fullscreen;
    uint64_t frames;
    double frame_seconds; /* to prepare and draw one, smoothed */
} display;

/* Call display_close whether or not it succeeds. */
bool display_open(shell *self, cairn_error *error);
void display_close(shell *self);

/* Follows the window's size and scale and the document's name, and replaces a failed renderer. */
void display_update(shell *self);
void display_draw(shell *self);
/* The world as the camera sees it, at the window's size, with no panels or gizmos. */
bool display_save_screenshot(shell *self, const char *path, cairn_error *error);

/* The clipboard. A failure goes to the log, and `display_paste` then gives NULL. `context` is the
 * shell. */
void display_copy(void *context, const char *text);
const char *display_paste(void *context);

/* Calls gui_set_style with the best that are installed. */
void fonts_load(const cairn_files *files, float scale, cairn_texture_description *atlas);

#endif
