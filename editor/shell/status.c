/* What the editor says of itself: the hint line, the figures beside it, and the badges. */
#include "shell/layout.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <math.h>

static const char *hint(shell *self, phrase *room) {
    if (viewport_mode(self->viewport) == CAMERA_WALK)
        *room = phrase_of("Walking: %s to move, Space to jump, drag with the right button to look, "
                          "Escape to stop.",
                          key_labels(&self->display, "w a s d").text);
    else if (self->input.use == POINTER_HAS_CAMERA)
        *room = phrase_of("Drag to orbit, with Shift to pan. %s to fly, with Shift to go faster.",
                          key_labels(&self->display, "w a s d q e").text);
    if (*room->text)
        return room->text;
    if (shell_snapshot(self)->run.halt.reason)
        return shell_snapshot(self)->run.halt.cause.message;
    return toolbox_hint(self->toolbox);
}

void status_draw(shell *self, gui_box *room) {
    const snapshot *moment = shell_snapshot(self);
    gui_begin_area(&(gui_area){.id = "status",
                               .box = cut_bottom(room, gui_row_height() + 2),
                               .fill = GUI_BORDER,
                               .padding = {1.5F * GAP, 1}});
    phrase figures = phrase_of("%s  ·  step %.2f ms  ·  frame %.1f ms",
                               phrase_count(moment->world.part_count, "part").text,
                               moment->run.step_seconds * 1e3, self->display.frame_seconds * 1e3);
    phrase formatted = {""};
    const char *wanted = hint(self, &formatted);
    control_label("hint", -gui_measure(GUI_REGULAR, figures.text).x - 2 * GAP, GUI_TEXT, wanted);
    gui_tooltip(wanted);
    gui_same_line(2 * GAP);
    control_caption(GUI_FAINT_TEXT, figures.text);
    gui_end_area();
}

/* Returns its box, with the area still open. */
static gui_box begin_badge(const char *id, gui_point middle, gui_color color, const char *text,
                           float extra_height) {
    float width = gui_measure(GUI_REGULAR, text).x + 4 * GAP, height = gui_row_height();
    gui_box box = {middle.x - width / 2, middle.y - height / 2, width, height + extra_height};
    gui_begin_area(&(gui_area){.id = id,
                               .box = box,
                               .fill = with_alpha(GUI_BAR, 0xE0),
                               .padding = {2 * GAP, 0},
                               .floating = true,
                               .passive = true});
    control_caption(color, text);
    return box;
}

void activity_draw(shell *self) {
    const double shortest_shown = 0.3; /* s; a quicker job would only make it flash */
    double seconds;
    const char *activity = runner_activity(self->document->runner, &seconds);
    if (!activity || seconds < shortest_shown)
        return;
    gui_box view = self->view_box;
    gui_point middle = {view.x + view.width / 2, view.y + view.height / 2};
    gui_box box = begin_badge("activity", middle, GUI_TEXT,
                              phrase_of("%s…  %.0f s", activity, seconds).text, 2 * GAP);
    gui_box track = box_inset(cut_bottom(&box, 2 * GAP), 2 * GAP, GAP * 0.7F);
    gui_paint_box(track, GUI_HOVERED, ROUNDING);
    track.x += track.width * 0.35F * (1 + (float)sin(3 * seconds));
    track.width *= 0.3F;
    gui_paint_box(track, GUI_ACCENT, ROUNDING);
    gui_end_area();
}

void graphics_badge_draw(shell *self) {
    if (self->display.graphics.level != GRAPHICS_PANELS_ONLY)
        return;
    gui_box view = self->view_box;
    begin_badge("graphics", (gui_point){view.x + view.width / 2, view.y + view.height / 4},
                GUI_WARNING, "The 3D view cannot be drawn. Choose View > Quality to try again.", 0);
    gui_end_area();
}

static const char *run_badge(const snapshot *moment) {
    static const char *const reasons[] = {[CAIRN_HALT_FAILED] = "Last good step",
                                          [CAIRN_HALT_REFUSED] = "Step refused",
                                          [CAIRN_HALT_INEXACT] = "Not as recorded"};
    if (moment->library.news.state == CAIRN_SWAP_TRYING)
        return "Trying new physics…";
    if (moment->run.state == CAIRN_RUN_STOPPED)
        return NULL;
    if (moment->run.halt.reason)
        return reasons[moment->run.halt.reason];
    if (moment->replay == REPLAY_WATCHED)
        return "Watching a replay";
    bool rewound = moment->run.now < moment->run.last;
    if (moment->run.state == CAIRN_RUN_PLAYING)
        return rewound ? "Replaying" : "Playing";
    return rewound ? "Rewound" : "Paused";
}

void corner_badge_draw(const char *id, gui_box *room, gui_color color, const char *text) {
    gui_box column = cut_right(room, gui_measure(GUI_REGULAR, text).x + 6 * GAP);
    gui_point middle = {column.x + column.width / 2,
                        column.y + column.height - (gui_row_height() + 1.5F * GAP) / 2};
    begin_badge(id, middle, color, text, 0);
    gui_end_area();
}

void run_badge_draw(shell *self, gui_box *room) {
    const snapshot *moment = shell_snapshot(self);
    const char *text = run_badge(moment);
    if (!text)
        return;
    gui_color color = moment->run.halt.reason                  ? GUI_ERROR
                      : moment->run.state == CAIRN_RUN_PLAYING ? GUI_GOOD
                                                               : GUI_WARNING;
    corner_badge_draw("badge", room, color, text);
}

void ghost_badge_draw(shell *self, gui_box *room) {
    static const gui_color GHOST_PINK = 0xF29BE6FF;
    const ghost_snapshot *ghost = &shell_snapshot(self)->ghost;
    const cairn_difference *size = &ghost->difference;
    if (ghost->state == CAIRN_GHOST_HALTED)
        corner_badge_draw("ghost", room, GUI_ERROR, "Ghost stopped");
    else if (ghost->state == CAIRN_GHOST_BEHIND)
        corner_badge_draw("ghost", room, GUI_WARNING, "Ghost catching up…");
    else if (ghost->state == CAIRN_GHOST_IN_STEP)
        corner_badge_draw(
            "ghost", room, GHOST_PINK,
            size->distance + size->angle + size->speed > 0 || size->unmatched
                ? phrase_of("Ghost: %s apart", phrase_length(size->distance).text).text
                : "Ghost: no difference");
}
