/* The samples, the recent files, and enough to get going. */
#include "shell/file_actions.h"
#include "shell/shell.h"
#include "widgets/controls.h"

static void draw_heading(const shell *self) {
    gui_box room = gui_room();
    gui_box banner = cut_top(&room, gui_scaled(56));
    icon_paint("cairn", cut_left(&banner, gui_scaled(52)), gui_scaled(46), GUI_ACCENT);
    cut_left(&banner, GAP);
    gui_paint_label(GUI_REGULAR, cut_right(&banner, gui_scaled(80)), 1, GUI_FAINT_INK,
                    self->program->version);
    gui_paint_label(GUI_TITLE, cut_top(&banner, gui_scaled(32)), 0, GUI_INK, "Cairn");
    gui_paint_label(GUI_REGULAR, banner, 0, GUI_FAINT_INK, "Build it, play it, rewind it.");
    gui_move_to((gui_point){room.x, room.y + 2 * GAP});
}

static void draw_file(shell *self, size_t number, const char *label, const char *path,
                      request_handler *open) {
    gui_begin_numbered_scope(number);
    if (control_entry(open == files_open ? "file" : "place", label, "", false).clicked)
        dialog_answer(self, open, 0, path);
    if (open == files_open)
        gui_tooltip(path);
    gui_end_scope();
}

static void draw_samples(shell *self) {
    control_heading("Samples");
    gui_begin_scrolling("list", 0, 0, (gui_point){0, 0});
    size_t first, end;
    gui_begin_rows(json_array_size(self->samples), gui_row_height(), &first, &end);
    for (size_t i = first; i < end; i++) {
        const char *path = json_string_value(json_array_get(self->samples, i));
        draw_file(self, i, phrase_from_key(path_stem(path).text).text, path, files_open_sample);
    }
    gui_end_rows();
    gui_end_scrolling();
}

static void draw_recent(shell *self) {
    const preferences *remembered = &self->preferences;
    control_heading("Recent");
    if (!remembered->recent_count)
        control_note("Worlds that you open or save appear here.");
    size_t first, end;
    gui_begin_rows(remembered->recent_count, gui_row_height(), &first, &end);
    for (size_t i = first; i < end; i++)
        draw_file(self, i, path_name(remembered->recent[i].text), remembered->recent[i].text,
                  files_open);
    gui_end_rows();
}

void first_steps_draw(void) {
    static const char *const steps[][2] = {
        {"Space", "Play or pause"},
        {"Drag a part", "Pull it, in play"},
        {"H, click", "Shoot a sphere"},
        {"F8", "Stop, and reset"},
        {"Right drag", "Orbit"},
        {"Shift+right drag", "Pan"},
        {"Wheel", "Zoom"},
        {"F", "Frame the selection"},
        {"Ctrl+Z", "Undo anything"},
        {"Ctrl+P", "Find any action"},
    };
    control_heading("First steps");
    size_t first, end;
    gui_begin_rows(sizeof steps / sizeof *steps, gui_row_height(), &first, &end);
    for (size_t i = first; i < end; i++) {
        gui_box row = gui_sense(steps[i][0], 0, gui_row_height()).box;
        gui_paint_label(GUI_REGULAR, cut_left(&row, row.width * 0.46F), 0, GUI_INK, steps[i][0]);
        gui_paint_label(GUI_REGULAR, row, 0, GUI_FAINT_INK, steps[i][1]);
    }
    gui_end_rows();
}

static void draw_footer(shell *self) {
    bool *skipped = &self->preferences.skip_start_screen;
    gui_space(0, GAP);
    *skipped ^= control_checkbox("show", "Show this at the start", !*skipped, false);
    gui_same_line(GAP);
    control_align_right(control_button_width("New world") + control_button_width("Open…") +
                        control_button_width("Continue") + 2 * GAP);
    if (control_button("New world"))
        dialog_answer(self, files_new, 0, NULL);
    gui_same_line(GAP);
    if (control_button("Open…"))
        dialog_answer(self, files_choose, FILE_OPEN, NULL);
    gui_same_line(GAP);
    if (control_main_button("Continue"))
        dialog_answer(self, NULL, 0, NULL);
}

static void draw_start_screen(shell *self, void *state) {
    (void)state;
    draw_heading(self);
    float column = gui_room().width * 0.28F, height = -gui_row_height() - 3 * GAP;
    gui_begin_scrolling("samples", column, height, (gui_point){0, 0});
    draw_samples(self);
    gui_end_scrolling();
    gui_same_line(3 * GAP);
    gui_begin_scrolling("recent", column, height, (gui_point){0, 0});
    draw_recent(self);
    gui_end_scrolling();
    gui_same_line(3 * GAP);
    gui_begin_scrolling("steps", 0, height, (gui_point){0, 0});
    first_steps_draw();
    gui_end_scrolling();
    draw_footer(self);
}

void start_screen_open(shell *self, const request *asked) {
    (void)asked;
    dialog_open(
        self,
        (dialog){
            .id = "start", .width = 720, .height = 440, .light = true, .draw = draw_start_screen},
        0);
}
