/* Any action, found by typing a few letters of it. */
#include "shell/shell.h"
#include "widgets/controls.h"

#include <string.h>
#include <strings.h>

enum { BEST_RANK = 3 };

typedef struct palette {
    phrase query;
    size_t cursor;
} palette;

/* Zero for no match. */
static int rank(const action *offered, const char *query) {
    if (!strcasecmp(offered->label.text, query))
        return BEST_RANK;
    if (!strncasecmp(offered->label.text, query, strlen(query)))
        return BEST_RANK - 1;
    return text_matches(action_full_name(offered).text, query);
}

static size_t find_matches(const action_list *actions, const char *query, const action **matches) {
    size_t count = 0;
    for (int wanted = BEST_RANK; wanted > 0; wanted--)
        for (size_t i = 0; i < actions->count; i++)
            if (rank(&actions->all[i], query) == wanted)
                matches[count++] = &actions->all[i];
    return count;
}

static void choose(shell *self, const action *offered) {
    if (action_is_enabled(self, offered))
        dialog_answer(self, offered->run, offered->number, offered->path);
}

static void draw_matches(shell *self, palette *state, const action **matches, size_t count,
                         bool reveal) {
    float height = gui_row_height();
    gui_begin_scrolling("matches", 0, 0, (gui_point){0, 0});
    if (!count)
        control_note("No action has those words.");
    if (reveal)
        gui_scroll_to((float)state->cursor * height, (float)(state->cursor + 1) * height);
    for (gui_rows rows = gui_begin_rows(count, height); gui_next_row(&rows);) {
        const action *match = matches[rows.index];
        gui_begin_disabled(!action_is_enabled(self, match));
        gui_region row = control_entry(rows.index, NULL, action_full_name(match).text,
                                       action_shortcut(match).text, rows.index == state->cursor);
        if (row.clicked)
            choose(self, match);
        gui_end_disabled();
    }
    gui_end_scrolling();
}

static void draw_palette(shell *self, void *context) {
    palette *state = context;
    phrase before = state->query;
    gui_edit edit = control_search("query", &state->query, "What do you want to do?", 0,
                                   !gui_is_editing() && !self->input.buttons_down);
    gui_space(0, GAP / 2);
    const action *matches[ACTION_LIMIT] = {0};
    size_t count = find_matches(&self->actions, state->query.text, matches);

    bool up = input_pressed(&self->input, "up"), down = input_pressed(&self->input, "down");
    bool retyped = strcmp(before.text, state->query.text) != 0;
    if (retyped || state->cursor >= count)
        state->cursor = 0;
    else if (up != down)
        state->cursor = (state->cursor + (down ? 1 : count - 1)) % count;
    draw_matches(self, state, matches, count, retyped || up || down);
    if (edit.entered && count)
        choose(self, matches[state->cursor]);
}

void palette_open(shell *self, const request *asked) {
    (void)asked;
    dialog_open(
        self,
        (dialog){.id = "palette", .width = 540, .height = 380, .light = true, .draw = draw_palette},
        sizeof(palette));
}
