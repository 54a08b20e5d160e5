/* Every action with its shortcuts, to be changed by pressing another. */
#include "shell/shell.h"
#include "shell/shortcuts.h"
#include "widgets/controls.h"

#include <math.h>

typedef enum rebinding_stage { BROWSING, LISTENING, CONFIRMING, RESETTING_ALL } rebinding_stage;

typedef struct shortcuts_dialog {
    phrase query;
    rebinding_stage stage;
    size_t subject; /* the action that is being rebound */
    bool adds;      /* it keeps the shortcuts that it has */
    phrase chord;   /* that was pressed, and is another action's */
} shortcuts_dialog;

static phrase list_chords(const action *offered) {
    phrase all = {""}, chord;
    for (const char *rest = offered->shortcuts; chords_next(&rest, &chord);)
        all = phrase_of("%s%s%s", all.text, *all.text ? ",  " : "", chord_label(chord.text).text);
    return all;
}

static void finish_change(shell *self, shortcuts_dialog *state) {
    shortcuts_apply(&self->actions, &self->preferences);
    preferences_save(&self->preferences, &self->tables);
    state->stage = BROWSING;
}

static void set_shortcuts(shell *self, shortcuts_dialog *state, const action *offered,
                          const char *chords) {
    preferences_set_shortcuts(&self->preferences, action_full_name(offered).text, chords);
    finish_change(self, state);
}

static void assign(shell *self, shortcuts_dialog *state) {
    shortcuts_assign(&self->actions, &self->preferences, &self->actions.all[state->subject],
                     state->chord.text, state->adds);
    finish_change(self, state);
}

static void draw_row(shell *self, shortcuts_dialog *state, size_t index) {
    const action *offered = &self->actions.all[index];
    const float side = gui_row_height();
    bool is_subject =
        state->subject == index && (state->stage == LISTENING || state->stage == CONFIRMING);
    phrase name = action_full_name(offered), chords = list_chords(offered), shared;
    const action *rival = shortcuts_conflict(&self->actions, offered, &shared);
    if (rival)
        chords = phrase_of("%s  (conflict)", chords.text);

    gui_region row = gui_add_region("row", -side, side);
    gui_describe(phrase_of("%s = %s", name.text, chords.text).text);
    if (rival)
        gui_tooltip(phrase_of("%s is also the shortcut of %s.", chord_label(shared.text).text,
                              action_full_name(rival).text)
                        .text);
    if (is_subject || row.hovered)
        gui_paint_box(row.box, is_subject ? GUI_SELECTED : GUI_RAISED, ROUNDING);
    gui_box rest = box_inset(row.box, GAP, 0);
    float width = fminf(gui_measure(GUI_REGULAR, chords.text).x + 1, rest.width / 2);
    gui_color plain = offered->is_rebound ? GUI_ACCENT : GUI_FAINT_TEXT;
    gui_paint_label(GUI_REGULAR, cut_right(&rest, width), 1, rival ? GUI_WARNING : plain,
                    chords.text);
    gui_paint_label(GUI_REGULAR, rest, 0, GUI_TEXT, name.text);
    if (row.clicked) {
        state->stage = LISTENING;
        state->subject = index;
    }
    if (!offered->is_rebound)
        return;
    gui_same_line(0);
    if (control_icon_button("undo", "Back to the standard shortcuts"))
        set_shortcuts(self, state, offered, NULL);
}

static bool is_wanted(const action_list *actions, const action *offered, const char *query) {
    phrase shared;
    phrase words =
        phrase_of("%s %s %s %s", action_full_name(offered).text, list_chords(offered).text,
                  offered->is_rebound ? "changed" : "",
                  *query && shortcuts_conflict(actions, offered, &shared) ? "conflict" : "");
    return shortcuts_can_rebind(offered) && text_matches(words.text, query);
}

static void draw_list(shell *self, shortcuts_dialog *state, float height) {
    size_t matches[ACTION_LIMIT] = {0}, count = 0;
    for (size_t i = 0; i < self->actions.count; i++)
        if (is_wanted(&self->actions, &self->actions.all[i], state->query.text))
            matches[count++] = i;
    gui_begin_scrolling("actions", 0, height, (gui_point){0, 0});
    if (!count)
        control_note("No action has those words.");
    for (gui_rows rows = gui_begin_rows(count, gui_row_height()); gui_next_row(&rows);) {
        gui_begin_numbered_scope(matches[rows.index]);
        draw_row(self, state, matches[rows.index]);
        gui_end_scope();
    }
    gui_end_scrolling();
}

static void draw_message(gui_color color, const char *text) {
    control_label("message", 0, color, text);
}

/* Two buttons at the right, of which the second goes back to the list. True if the first is
 * clicked. */
static bool offer(shortcuts_dialog *state, const char *label) {
    control_align_right(control_button_width(label) + GAP + control_button_width("Cancel"));
    bool chosen = control_button(label);
    gui_same_line(GAP);
    if (control_button("Cancel"))
        state->stage = BROWSING;
    return chosen;
}

static void draw_listening(shell *self, shortcuts_dialog *state) {
    const action *subject = &self->actions.all[state->subject];
    const char *chord = self->input.heard_chord;
    self->input.listening = true;
    draw_message(
        GUI_TEXT,
        phrase_of("Press the keys or the gamepad button for %s.", subject->label.text).text);
    state->adds ^= control_checkbox("adds", "Keep its other shortcuts", state->adds, false);
    gui_same_line(GAP);
    if (offer(state, "No shortcut"))
        set_shortcuts(self, state, subject, "");
    if (!chord)
        return;
    state->chord = phrase_of("%s", chord);
    if (!strcmp(self->input.heard_key, "escape"))
        state->stage = BROWSING;
    else if (shortcuts_rival(&self->actions, subject, chord))
        state->stage = CONFIRMING;
    else
        assign(self, state);
}

static void draw_confirming(shell *self, shortcuts_dialog *state) {
    const action *rival =
        shortcuts_rival(&self->actions, &self->actions.all[state->subject], state->chord.text);
    draw_message(GUI_WARNING,
                 phrase_of("%s is the shortcut of %s.", chord_label(state->chord.text).text,
                           rival ? action_full_name(rival).text : "another action")
                     .text);
    if (offer(state, "Take it over") || input_pressed(&self->input, "enter"))
        assign(self, state);
}

static void draw_resetting(shell *self, shortcuts_dialog *state) {
    draw_message(GUI_WARNING, "Give every action its standard shortcuts again?");
    if (offer(state, "Reset them")) {
        self->preferences.rebound_count = 0;
        finish_change(self, state);
    }
}

static void draw_dead_zone(shell *self) {
    control_caption(GUI_FAINT_TEXT, "Gamepad dead zone");
    gui_tooltip("Widen it if a machine creeps while the sticks are at rest.");
    gui_same_line(GAP);
    number_field field = {.id = "dead zone",
                          .value = 100 * self->preferences.dead_zone,
                          .high = 100 * MOST_DEAD_ZONE,
                          .unit = "%",
                          .width = gui_scaled(70)};
    number_edit edit = control_number(&field);
    if (edit == NUMBER_KEPT)
        return;
    self->preferences.dead_zone = edit == NUMBER_CLEARED
                                      ? STANDARD_DEAD_ZONE
                                      : fmin(fmax(round(field.value) / 100, 0), MOST_DEAD_ZONE);
    input_use_pads(self);
}

static void draw_browsing(shell *self, shortcuts_dialog *state) {
    size_t conflicts = 0;
    phrase shared;
    for (size_t i = 0; i < self->actions.count; i++)
        conflicts += shortcuts_conflict(&self->actions, &self->actions.all[i], &shared) != NULL;
    if (conflicts)
        draw_message(GUI_WARNING,
                     phrase_of("%zu actions share shortcuts. Search for \"conflict\" to see them.",
                               conflicts)
                         .text);
    else
        draw_message(GUI_FAINT_TEXT, "Click an action, and press its new shortcut.");
    draw_dead_zone(self);
    gui_same_line(GAP);
    control_align_right(control_button_width("Reset all") + GAP + control_button_width("Close"));
    gui_begin_disabled(!self->preferences.rebound_count);
    if (control_button("Reset all"))
        state->stage = RESETTING_ALL;
    gui_end_disabled();
    gui_same_line(GAP);
    if (control_main_button("Close"))
        dialog_answer(self, NULL, 0, NULL);
}

static void draw_dialog(shell *self, void *context) {
    static void (*const footers[])(shell *,
                                   shortcuts_dialog *) = {[BROWSING] = draw_browsing,
                                                          [LISTENING] = draw_listening,
                                                          [CONFIRMING] = draw_confirming,
                                                          [RESETTING_ALL] = draw_resetting};
    shortcuts_dialog *state = context;
    control_heading("Shortcuts");
    bool is_idle = state->stage == BROWSING && !gui_is_editing() && !self->input.buttons_down;
    gui_begin_disabled(state->stage != BROWSING);
    control_search("query", &state->query, "Search by name or by shortcut", 0, is_idle);
    gui_end_disabled();
    gui_space(0, GAP / 2);
    draw_list(self, state, -(2 * gui_row_height() + 3 * GAP));
    gui_separator();
    footers[state->stage](self, state);
}

void shortcuts_dialog_open(shell *self, const request *asked) {
    (void)asked;
    dialog_open(self, (dialog){.id = "shortcuts", .width = 600, .height = 520, .draw = draw_dialog},
                sizeof(shortcuts_dialog));
}
