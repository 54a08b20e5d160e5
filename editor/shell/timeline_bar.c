/* The bar that steps and scrubs through a run. */
#include "shell/layout.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <inttypes.h>
#include <math.h>

static void draw_action_button(shell *self, const char *label, const char *icon) {
    const action *offered = actions_find(self, label);
    gui_begin_disabled(!action_is_enabled(self, offered));
    if (control_icon_button(icon, phrase_of("%s (%s)", label, action_shortcut(offered).text).text))
        action_choose(self, offered);
    gui_end_disabled();
    gui_same_line(0);
}

static phrase describe_track(const snapshot *moment) {
    if (moment->replay == REPLAY_WATCHED)
        return phrase_of("Drag to any moment of the replay.");
    if (moment->run.state == CAIRN_RUN_STOPPED)
        return phrase_of("A run is recorded as it plays. Drag here to rewind it.");
    return phrase_of("Drag to rewind. The recording takes %s.",
                     phrase_bytes(moment->run.timeline_bytes).text);
}

static phrase describe_moment(const snapshot *moment) {
    double rate = moment->world.rate;
    if (moment->replay == REPLAY_WATCHED)
        return phrase_of("%.2f s of %.2f s", (double)moment->run.now / rate,
                         (double)moment->run.last / rate);
    return phrase_of("%.2f s  ·  step %" PRIu64, moment->world.time, moment->world.step);
}

static void draw_take_over(shell *self) {
    gui_same_line(GAP);
    if (control_main_button("Take over"))
        action_choose(self, actions_find(self, "Take over"));
    gui_tooltip("Play on from this moment yourself. Pulling a part or driving does that too.");
}

static void draw_track(shell *self, float width) {
    const cairn_recorder_status *run = &shell_snapshot(self)->run;
    bool running = run->state != CAIRN_RUN_STOPPED;
    gui_begin_disabled(!running);
    gui_region region = gui_add_region("track", width, gui_row_height());
    gui_tooltip(describe_track(shell_snapshot(self)).text);
    float knob = gui_scaled(6);
    gui_box track = box_inset(region.box, knob, (region.box.height - gui_scaled(4)) / 2);
    double length = (double)(run->last - run->first);
    float share = length > 0 ? (float)((double)(run->now - run->first) / length) : 0;
    if (region.held) {
        share = fminf(fmaxf((gui_pointer().x - track.x) / track.width, 0), 1);
        uint64_t wanted = run->first + (uint64_t)llround(share * length);
        if (region.pressed || wanted != self->sought)
            runner_seek(self->document->runner, wanted);
        self->sought = wanted;
    }
    gui_paint_box(track, GUI_HOVERED, ROUNDING);
    gui_paint_box(cut_left(&track, track.width * share), GUI_ACCENT, ROUNDING);
    gui_paint_circle((gui_point){track.x, track.y + track.height / 2}, knob,
                     running ? GUI_TEXT : GUI_FAINT_TEXT, 0);
    gui_end_disabled();
}

void timeline_draw(shell *self, gui_box *room) {
    const snapshot *moment = shell_snapshot(self);
    float padding = floorf(gui_scaled(4)), clock_width = fminf(gui_scaled(150), room->width / 4),
          speed_width = gui_scaled(70);
    bool is_replay = moment->replay == REPLAY_WATCHED;
    float button_width = is_replay ? control_button_width("Take over") + GAP : 0;
    gui_begin_area(&(gui_area){.id = "timeline",
                               .box = cut_bottom(room, gui_row_height() + 2 * padding),
                               .fill = GUI_BAR,
                               .padding = {GAP, padding}});
    if (self->stage.is_on)
        draw_action_button(self, "Play or pause",
                           moment->run.state == CAIRN_RUN_PLAYING ? "pause" : "play");
    draw_action_button(self, "Step back", "back");
    draw_action_button(self, "Step forward", "step");
    gui_same_line(GAP);
    draw_track(self, -clock_width - speed_width - button_width - 2 * GAP);
    gui_same_line(GAP);
    control_label("clock", clock_width, GUI_FAINT_TEXT, describe_moment(moment).text);
    gui_same_line(GAP);
    if (control_begin_choice("speed", phrase_of("%.0f%%", moment->speed * 100).text,
                             -button_width)) {
        menus_draw_actions(self, "Run/Speed");
        gui_end_popup();
    }
    gui_tooltip("How fast the world plays");
    if (is_replay)
        draw_take_over(self);
    gui_end_area();
}
