/* The play view: the world fills the window, with no panels, menus or tools. */
#ifndef EDITOR_SHELL_STAGE_H
#define EDITOR_SHELL_STAGE_H

#include "gui/gui.h"
#include "shell/request.h"

#include <string.h>

typedef struct stage {
    bool is_on;
    bool is_asked_for; /* by the command line, for the first world */
    uint64_t opened;   /* the snapshot's, when a new world was last looked for */
    size_t tool;       /* that was in use before */
} stage;

/* Nothing is built in the play view, so a stray key changes nothing. */
static inline bool stage_allows_menu(const stage *self, const char *menu) {
    static const char *const building[] = {"Edit", "Add", "Tools"};
    for (size_t index = 0; self->is_on && index < sizeof building / sizeof *building; index++)
        if (!strncmp(menu, building[index], strlen(building[index])))
            return false;
    return true;
}

/* After each poll: enters or leaves the play view, as a world that has just opened wants. */
void stage_update(shell *self);
/* Over the 3D view. It cuts a column off the right of `room`, and uses the bottom of it. */
void stage_draw_controls(shell *self, gui_box *room);

request_handler stage_toggle, stage_toggle_opening;
bool stage_is_on(const shell *self, int number);
bool stage_is_on_opening(const shell *self, int number);

request_handler replay_take_over, replay_return;

#endif
