#include "shell/stage.h"

#include "document/showing.h"
#include "shell/edit_actions.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <math.h>

/* Entering and leaving */

/* Dragging a part then pulls it, as it would in a game. */
static void choose_grab_tool(shell *self) {
    for (size_t index = 0; index < toolbox_count(self->toolbox); index++)
        if (!strcmp(toolbox_info(self->toolbox, index)->name, "grab"))
            toolbox_choose(self->toolbox, index);
}

/* One player's view must not start or pause a run that others share. */
static void set_playing(shell *self, bool playing) {
    if (!shell_snapshot(self)->room)
        (playing ? runner_play : runner_pause)(self->document->runner);
}

static void enter(shell *self) {
    if (!self->stage.is_on)
        self->stage.tool = toolbox_current(self->toolbox);
    self->stage.is_on = self->stale = true;
    choose_grab_tool(self);
    document_select(self->document, SELECT_ONLY, NULL, 0);
    set_playing(self, true);
}

static void leave(shell *self) {
    if (!self->stage.is_on)
        return;
    self->stage.is_on = false;
    self->stale = true;
    toolbox_choose(self->toolbox, self->stage.tool);
}

/* The run is only paused, so that it can still be rewound or exported. */
void stage_toggle(shell *self, const request *asked) {
    (void)asked;
    if (!self->stage.is_on) {
        enter(self);
        return;
    }
    leave(self);
    set_playing(self, false);
}

bool stage_is_on(const shell *self, int number) {
    (void)number;
    return self->stage.is_on;
}

static bool wants_play(shell *self) {
    const snapshot *moment = shell_snapshot(self);
    /* The editor's first world is the empty one that it has in case the user's does not open. */
    bool is_asked_for = self->stage.is_asked_for && moment->opened > 1;
    self->stage.is_asked_for &= !is_asked_for;
    bool is_recovered = moment->file.dirty;
    return !is_recovered && (is_asked_for || moment->replay == REPLAY_WATCHED ||
                             document_opens_into_play(self->document));
}

void stage_update(shell *self) {
    if (self->stage.opened == shell_snapshot(self)->opened)
        return;
    self->stage.opened = shell_snapshot(self)->opened;
    if (!wants_play(self)) {
        leave(self);
        return;
    }
    enter(self);
    /* So that the player sees what a rule or a script does to the camera. */
    const cairn_scene *scene = shell_snapshot(self)->scene;
    if (scene_first_camera(self->tables.scenes, scene, shell_scratch(self)))
        viewport_set_mode(self->viewport, CAMERA_ENTITY);
}

/* The world's property */

void stage_toggle_opening(shell *self, const request *asked) {
    (void)asked;
    if (shell_snapshot(self)->run.state == CAIRN_RUN_STOPPED)
        document_set_opens_into_play(self->document, !document_opens_into_play(self->document));
    else
        host_log(self->tables.host, CAIRN_LOG_WARNING,
                 "Stop the run first (F8): this belongs to the world as built.");
}

bool stage_is_on_opening(const shell *self, int number) {
    (void)number;
    return document_opens_into_play(self->document);
}

/* Replays */

void replay_take_over(shell *self, const request *asked) {
    (void)asked;
    document_take_over(self->document);
    runner_play(self->document->runner);
}

void replay_return(shell *self, const request *asked) {
    (void)asked;
    document_return_to_replay(self->document);
}

/* Controls */

static void restart(shell *self, const request *asked) {
    bool asks_first = shell_snapshot(self)->run.edits > 0;
    run_stop(self, asked);
    if (!asks_first)
        runner_play(self->document->runner);
}

typedef struct stage_button {
    const char *label, *help;
    request_handler *run;
} stage_button;

enum { MOST_BUTTONS = 4 };

static size_t list_buttons(const snapshot *moment, stage_button buttons[MOST_BUTTONS]) {
    size_t count = 0;
    if (moment->replay == REPLAY_LEFT)
        buttons[count++] = (stage_button){"Back to the replay", NULL, replay_return};
    if (moment->replay != REPLAY_WATCHED) {
        bool is_playing = moment->run.state == CAIRN_RUN_PLAYING;
        buttons[count++] = (stage_button){is_playing ? "Pause" : "Play", NULL, run_toggle};
        buttons[count++] = (stage_button){"Restart", "Play again from the start", restart};
    }
    buttons[count++] =
        (stage_button){"Editor (Esc)", "Show the panels and the menus", stage_toggle};
    return count;
}

void stage_draw_controls(shell *self, gui_box *room) {
    stage_button buttons[MOST_BUTTONS];
    size_t count = list_buttons(shell_snapshot(self), buttons);
    float padding = floorf(0.75F * GAP), width = padding;
    for (size_t index = 0; index < count; index++)
        width += control_button_width(buttons[index].label) + padding;
    gui_box column = cut_right(room, width);
    cut_right(room, GAP);
    gui_begin_area(&(gui_area){.id = "stage",
                               .box = cut_bottom(&column, gui_row_height() + 2 * padding),
                               .fill = with_alpha(GUI_BAR, 0xE0),
                               .padding = {padding, padding},
                               .floating = true});
    for (size_t index = 0; index < count; index++) {
        if (control_button(buttons[index].label))
            shell_defer(self, buttons[index].run, 0, NULL);
        gui_tooltip(buttons[index].help);
        gui_same_line(padding);
    }
    gui_end_area();
    /* Escape first closes a dialog, and ends a walk. */
    if (input_pressed(&self->input, "escape") && !gui_has_popup() &&
        viewport_mode(self->viewport) != CAMERA_WALK)
        shell_defer(self, stage_toggle, 0, NULL);
}
