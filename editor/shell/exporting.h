/* Saving a replay and exporting a video, which go on while the editor is used. */
#ifndef EDITOR_SHELL_EXPORTING_H
#define EDITOR_SHELL_EXPORTING_H

#include "gui/gui.h"
#include "shell/request.h"
#include "widgets/phrase.h"

#include <cairn/exports.h>

/* As the dialog lists them. Zero is the default of each. */
typedef struct video_choices {
    size_t format, size, rate, speed, camera, sound;
} video_choices;

typedef struct exporting {
    bool is_busy;       /* from the request to the end */
    cairn_export *work; /* NULL until it has started */
    phrase name;
    video_choices choices;
} exporting;

/* Each asks for what it needs. */
request_handler exporting_choose_replay, exporting_choose_video;

/* After each poll. */
void exporting_update(shell *self);
/* Its progress, over the 3D view. It cuts a row off the bottom of `room`. */
void exporting_draw(shell *self, gui_box *room);
/* Cancels one that is under way, and waits for that. */
void exporting_close(shell *self);

#endif
