/* The physics library and its swaps, what it publishes, and the other plugins. */
#include "shell/file_actions.h"
#include "shell/layout.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <inttypes.h>

static void draw_news(const library_status *library) {
    const cairn_swap_news *news = &library->news;
    if (news->state == CAIRN_SWAP_REFUSED)
        gui_paragraph(GUI_ERROR, news->reason.message);
    else if (news->state == CAIRN_SWAP_TRYING)
        gui_paragraph(GUI_WARNING, "Trying a new build. This one runs on meanwhile.");
    else if (news->state == CAIRN_SWAP_DONE)
        gui_paragraph(GUI_GOOD,
                      phrase_of("Swapped in, with a pause of %.1f ms. %s so far.",
                                1e3 * news->pause, phrase_count(library->swaps, "swap").text)
                          .text);
    else
        gui_paragraph(GUI_FAINT_TEXT, "Rebuild it, and it swaps in by itself.");
}

static void draw_library(shell *self, size_t *choice) {
    static const char *const choices[] = {[SWAP_CARRY_ON] = "carry_on",
                                          [SWAP_WAKE_ALL] = "wake_everything",
                                          [SWAP_RESTART] = "restart_the_run",
                                          NULL};
    const library_status *library = &shell_snapshot(self)->library;
    control_heading(phrase_of("%s %s", library->name, library->version).text);
    gui_tooltip(phrase_of("%s\nContent %016" PRIx64, library->path, library->hash).text);
    draw_news(library);
    if (control_button("Retry"))
        action_choose(self, actions_find(self, "Retry the physics library"));
    gui_tooltip("Tries the watched library again, even if it was refused.");
    control_flow(1, control_button_width("Other…"));
    if (control_button("Other…"))
        shell_defer(self, files_choose, FILE_OFFER_PHYSICS, NULL);
    control_flow(2, gui_scaled(90));
    if (control_begin_choice("overlays", "Overlays", gui_scaled(90))) {
        menus_draw_actions(self, "View/Overlays");
        gui_end_popup();
    }
    control_row("After a swap", "What a run does once a new build has taken over.");
    if (control_choice("sequel", choices, choice, 0))
        runner_set_after_swap(self->document->runner, (after_swap)*choice);
}

static void draw_other_plugins(const shell *self) {
    const cairn_plugin *plugin;
    const char *path;
    if (!control_section("Loaded plugins", false, NULL))
        return;
    for (size_t i = 0; (plugin = self->program->plugin(self->tables.host, i, &path)); i++) {
        control_entry(i, NULL, plugin->name, plugin->version, false);
        gui_tooltip(path);
    }
}

static void draw_tunable(shell *self, const cairn_tunable *tunable) {
    float width = gui_scaled(72);
    control_label("label", -width - GAP,
                  tunable->value == tunable->standard ? GUI_FAINT_TEXT : GUI_ACCENT,
                  phrase_from_key(tunable->name).text);
    gui_tooltip(phrase_of("%s: %g unless changed. Clear the field to go back.", tunable->name,
                          tunable->standard)
                    .text);
    gui_same_line(GAP);
    number_field field = {tunable->name, tunable->value, tunable->low, tunable->high,
                          tunable->unit};
    number_edit edit = control_number(&field);
    if (edit != NUMBER_KEPT)
        runner_send(self->document->runner,
                    (cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_TUNABLE, .name = tunable->name,
                                    .values = VALUE_NUMBER(
                                        edit == NUMBER_CLEARED ? tunable->standard : field.value)});
}

static void draw_tunables(shell *self) {
    const snapshot *moment = shell_snapshot(self);
    control_heading("Tunables");
    if (!moment->tunable_count)
        control_note("This plugin has none.");
    for (size_t i = 0; i < moment->tunable_count; i++) {
        gui_begin_numbered_scope(i);
        draw_tunable(self, &moment->tunables[i]);
        gui_end_scope();
    }
}

static void draw_counters(const snapshot *moment) {
    control_heading("Counters");
    if (!moment->counter_count)
        control_note("This plugin has none.");
    for (gui_rows rows = gui_begin_rows(moment->counter_count, gui_row_height());
         gui_next_row(&rows);) {
        const cairn_counter *counter = &moment->counters[rows.index];
        phrase reading = phrase_reading(counter->value, counter->unit);
        control_entry(rows.index, NULL, phrase_from_key(counter->name).text, reading.text, false);
    }
}

static void draw_plugins(shell *self, void *choice) {
    float width = gui_room().width;
    gui_begin_scrolling("library", width * 0.34F, 0, (gui_point){0, 0});
    draw_library(self, choice);
    draw_other_plugins(self);
    gui_end_scrolling();
    gui_same_line(2 * GAP);
    gui_begin_scrolling("tunables", width * 0.31F, 0, (gui_point){0, 0});
    draw_tunables(self);
    gui_end_scrolling();
    gui_same_line(2 * GAP);
    gui_begin_scrolling("counters", 0, 0, (gui_point){0, 0});
    draw_counters(shell_snapshot(self));
    gui_end_scrolling();
}

const panel plugins_panel = {"Plugins", SIDE_BOTTOM, draw_plugins, sizeof(size_t)};
