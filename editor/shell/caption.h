/* The line over the 3D view that says how to play the world. Zero is an empty one. */
#ifndef EDITOR_SHELL_CAPTION_H
#define EDITOR_SHELL_CAPTION_H

#include "gui/gui.h"
#include "shell/request.h"
#include "widgets/phrase.h"

typedef struct caption {
    phrase text;       /* in which "[W]" is a key */
    uint64_t revision; /* of the snapshot that it was read from */
} caption;

/* Cuts the room it needs off the bottom of `room`. */
void caption_draw(shell *self, gui_box *room);

#endif
