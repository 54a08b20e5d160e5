/* Everything that the program and its plugins have said. */
#include "shell/shell.h"
#include "widgets/controls.h"

#include <inttypes.h>

typedef struct log_view {
    phrase query;
    uint64_t last_shown; /* the number of the newest entry when the view last followed it */
} log_view;

static void copy_entries(shell *self, const char *query) {
    byte_buffer text = {.memory = shell_scratch(self)};
    for (size_t i = 0; i < self->notices.count; i++) {
        const char *message = notices_at(&self->notices, i)->entry.message;
        if (text_matches(message, query) && buffer_append_text(&text, message))
            buffer_append_text(&text, "\n");
    }
    display_copy(self, buffer_text(&text));
}

static void draw_entries(shell *self, log_view *state) {
    bool following = gui_scrolled_to_end();
    if (!self->notices.count)
        control_note("Errors, news of swaps and what scripts print appear here.");
    for (size_t i = 0; i < self->notices.count; i++) {
        const notice *kept = notices_at(&self->notices, i);
        if (!text_matches(kept->entry.message, state->query.text))
            continue;
        gui_color color = kept->entry.level > CAIRN_LOG_INFO    ? notice_color(kept)
                          : kept->entry.level == CAIRN_LOG_INFO ? GUI_TEXT
                                                                : GUI_FAINT_TEXT;
        if (kept->repeats) {
            gui_text(GUI_BOLD, color, phrase_of("%" PRIu64 " ×", kept->repeats + 1).text);
            gui_same_line(GAP);
        }
        gui_paragraph(color, kept->entry.message);
    }
    if (following && state->last_shown != self->notices.last_read)
        gui_scroll_to_end();
    state->last_shown = self->notices.last_read;
}

static void draw_log(shell *self, void *context) {
    log_view *state = context;
    control_search("search", &state->query, "Search",
                   -control_button_width("Copy") - control_button_width("Clear") - 2 * GAP, false);
    gui_same_line(GAP);
    if (control_button("Copy"))
        copy_entries(self, state->query.text);
    gui_same_line(GAP);
    if (control_button("Clear"))
        self->notices.count = 0;
    gui_begin_scrolling("entries", 0, 0, (gui_point){0, 0});
    draw_entries(self, state);
    gui_end_scrolling();
}

const panel log_panel = {"Log", SIDE_BOTTOM, draw_log, sizeof(log_view)};
