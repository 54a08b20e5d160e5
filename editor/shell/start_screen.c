/* The start screen, which lists the samples and the recent files. */
#include "shell/file_actions.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <math.h>

static void draw_heading(const shell *self) {
    gui_box room = gui_room();
    gui_box banner = cut_top(&room, gui_scaled(56));
    icon_paint("cairn", cut_left(&banner, gui_scaled(52)), gui_scaled(46), GUI_ACCENT);
    cut_left(&banner, GAP);
    gui_paint_label(GUI_REGULAR, cut_right(&banner, gui_scaled(80)), 1, GUI_FAINT_TEXT,
                    self->program->version);
    gui_paint_label(GUI_TITLE, cut_top(&banner, gui_scaled(32)), 0, GUI_TEXT, "Cairn");
    gui_paint_label(GUI_REGULAR, banner, 0, GUI_FAINT_TEXT, "Build it, play it, rewind it.");
    gui_move_to((gui_point){room.x, room.y + 2 * GAP});
}

static void draw_sample(shell *self, size_t index, float width) {
    const char *path = value_text(value_at(&self->samples, index));
    phrase name = phrase_from_key(path_stem(path).text);
    float height = floorf(width * 9 / 16);
    gui_region card = gui_add_region("sample", width, height + gui_row_height());
    gui_describe(name.text);
    gui_paint_box(card.box, card.hovered ? GUI_SELECTED : GUI_RAISED, ROUNDING);
    gui_box rest = card.box, picture = cut_top(&rest, height);
    if (index < PREVIEWED_SAMPLES && self->previews.textures[index])
        gui_paint_image(picture, self->previews.textures[index], ROUNDING);
    else
        icon_paint("part", picture, height / 3, GUI_FAINT_TEXT);
    gui_paint_label(GUI_REGULAR, box_inset(rest, 1.5F * GAP, 0), 0, GUI_TEXT, name.text);
    if (card.hovered)
        gui_paint_outline(card.box, GUI_ACCENT, ROUNDING);
    if (card.clicked)
        dialog_answer(self, files_leave, THEN_OPEN_SAMPLE, path);
}

static void draw_samples(shell *self) {
    enum { COLUMNS = 4 };
    control_heading("Samples");
    float width = floorf((gui_room().width - (COLUMNS - 1) * GAP) / COLUMNS);
    for (size_t i = 0; i < value_count(&self->samples); i++) {
        if (i % COLUMNS)
            gui_same_line(GAP);
        gui_begin_numbered_scope(i);
        draw_sample(self, i, width);
        gui_end_scope();
    }
}

static void draw_recent(shell *self) {
    const preferences *remembered = &self->preferences;
    control_heading("Recent");
    if (!remembered->recent_count)
        control_note("Worlds that you open or save appear here.");
    for (gui_rows rows = gui_begin_rows(remembered->recent_count, gui_row_height());
         gui_next_row(&rows);) {
        const char *path = remembered->recent[rows.index].text;
        if (control_entry(rows.index, "file", path_name(path), "", false).clicked)
            dialog_answer(self, files_leave, THEN_OPEN, path);
        gui_tooltip(path);
    }
}

static void draw_footer(shell *self) {
    bool *skipped = &self->preferences.skip_start_screen;
    gui_space(0, GAP);
    *skipped ^= control_checkbox("show", "Show this at the start", !*skipped, false);
    gui_same_line(GAP);
    control_align_right(control_button_width("New world") + control_button_width("Open…") +
                        control_button_width("Continue") + 2 * GAP);
    if (control_button("New world"))
        dialog_answer(self, files_leave, THEN_NEW, NULL);
    gui_same_line(GAP);
    if (control_button("Open…"))
        dialog_answer(self, files_choose, FILE_OPEN, NULL);
    gui_same_line(GAP);
    if (control_main_button("Continue"))
        dialog_answer(self, NULL, 0, NULL);
}

static void draw_start_screen(shell *self, void *state) {
    (void)state;
    previews_request(self);
    draw_heading(self);
    float height = -gui_row_height() - 3 * GAP;
    gui_begin_scrolling("samples", gui_room().width * 0.78F, height, (gui_point){0, 0});
    draw_samples(self);
    gui_end_scrolling();
    gui_same_line(3 * GAP);
    gui_begin_scrolling("recent", 0, height, (gui_point){0, 0});
    draw_recent(self);
    gui_end_scrolling();
    draw_footer(self);
}

void start_screen_open(shell *self, const request *asked) {
    (void)asked;
    dialog_open(
        self,
        (dialog){
            .id = "start", .width = 880, .height = 660, .light = true, .draw = draw_start_screen},
        0);
}
