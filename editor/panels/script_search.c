#include "panels/script_search.h"

#include "widgets/controls.h"
#include "widgets/text_search.h"

#include <math.h>
#include <string.h>

/* The matches of all the scripts, numbered through from zero. */
typedef struct tally {
    size_t before, within, total; /* before the script that is shown, within it, and in all */
} tally;

static tally count_matches(const char *const *sources, size_t count, size_t shown,
                           const char *query) {
    tally matches = {0};
    for (size_t i = 0; i < count; i++) {
        size_t own = search_count(sources[i], query);
        matches.before += i < shown ? own : 0;
        matches.within += i == shown ? own : 0;
        matches.total += own;
    }
    return matches;
}

/* Makes a match that is there the current one, and returns the script that has it. */
static size_t go_to(script_search *self, const char *const *sources, size_t number) {
    size_t script = 0;
    for (size_t own; number >= (own = search_count(sources[script], self->query.text)); script++)
        number -= own;
    self->match = number;
    self->wants_reveal = true;
    return script;
}

/* Returns whether the query has changed. `stride` takes 1 or -1 if the user presses Enter. */
static bool draw_query(script_search *self, float width, int *stride) {
    phrase before = self->query;
    gui_edit edit = control_search("find", &self->query, "Find", width, self->wants_keyboard);
    self->has_keyboard = edit.active || edit.finished || self->wants_keyboard;
    self->wants_keyboard = edit.entered;
    if (edit.entered)
        *stride = gui_modifiers() & CAIRN_MODIFIER_SHIFT ? -1 : 1;
    return strcmp(before.text, self->query.text) != 0;
}

static int draw_arrows(void) {
    gui_same_line(0);
    int stride = -control_icon_button("up", "The previous match (Shift+Enter)");
    gui_same_line(0);
    return stride + control_icon_button("open", "The next match (Enter)");
}

static void draw_count(const script_search *self, tally matches, float width) {
    phrase count = !*self->query.text ? phrase_of("%s", "")
                   : matches.within
                       ? phrase_of("%zu of %zu", matches.before + self->match + 1, matches.total)
                       : phrase_of("%zu found", matches.total);
    gui_same_line(GAP);
    control_label("count", width, matches.total ? GUI_FAINT_TEXT : GUI_WARNING, count.text);
}

/* Returns how many matches the user has asked to replace. */
static size_t draw_replacing(script_search *self, tally matches, float width) {
    gui_same_line(GAP);
    control_search("replacement", &self->replacement, "Replace with", width, false);
    gui_begin_disabled(!matches.within);
    gui_same_line(GAP);
    size_t count = control_button("Replace");
    gui_same_line(GAP);
    count = control_button("All") ? matches.within : count;
    gui_tooltip("Replaces every match in this script.");
    gui_end_disabled();
    return count;
}

static const char *replace(script_search *self, const char *source, size_t count, tally matches,
                           arena *memory) {
    size_t first = count < matches.within ? self->match : 0;
    /* The match after it has the same number now, unless the replacement has matches itself. */
    self->match = first + search_count(self->replacement.text, self->query.text);
    self->wants_reveal = true;
    return search_replace(memory, source, self->query.text, self->replacement.text, first, count);
}

search_outcome script_search_draw(script_search *self, const char *const *sources, size_t count,
                                  size_t shown, arena *memory) {
    search_outcome outcome = {.shown = shown};
    /* Dear ImGui would put the query back as it was. */
    outcome.has_left = self->has_keyboard && gui_take_key(GUI_ESCAPE);
    float count_width = gui_scaled(72);
    float fixed = count_width + 3 * gui_row_height() + control_button_width("Replace") +
                  control_button_width("All") + 5 * GAP;
    float field_width = fmaxf((gui_room().width - fixed) / 2, gui_row_height());

    int stride = 0;
    bool is_new_query = draw_query(self, field_width, &stride);
    stride += draw_arrows();
    tally matches = count_matches(sources, count, shown, self->query.text);
    if (is_new_query || self->match >= matches.within)
        self->match = 0;
    if (matches.total && (is_new_query || stride)) {
        /* With no match in this script, the one of its number is already the next. */
        size_t steps = stride < 0 ? matches.total - 1 : stride > 0 && matches.within;
        outcome.shown =
            go_to(self, sources, (matches.before + self->match + steps) % matches.total);
        matches = count_matches(sources, count, outcome.shown, self->query.text);
    }
    draw_count(self, matches, count_width);
    size_t replaced = draw_replacing(self, matches, field_width);
    if (replaced)
        outcome.replaced = replace(self, sources[outcome.shown], replaced, matches, memory);
    gui_same_line(GAP);
    outcome.has_left |= control_icon_button("close", "Close (Escape)");
    self->is_open = !outcome.has_left;
    self->has_keyboard &= self->is_open;
    return outcome;
}

void script_search_mark(script_search *self, const code_page *page) {
    const char *query = self->query.text;
    code_cursor end = {0};
    gui_begin_clip(page->box);
    const char *match = page->text;
    for (size_t number = 0; (match = search_next(match, query)); number++, match += strlen(query)) {
        code_advance(page->text, &end, (size_t)(match - page->text));
        code_cursor start = end;
        code_advance(page->text, &end, start.place + strlen(query));
        bool is_current = number == self->match;
        if (is_current && self->wants_reveal)
            gui_reveal_code_line(start.line);
        gui_box box = code_box(page, start, end);
        if (box.y + box.height > page->box.y && box.y < page->box.y + page->box.height)
            gui_paint_box(box, with_alpha(GUI_WARNING, is_current ? 0x80 : 0x30), gui_scaled(2));
    }
    gui_end_clip();
    self->wants_reveal = false;
}

bool script_search_selection(const script_search *self, const char *text,
                             gui_selection *selection) {
    const char *match = search_match(text, self->query.text, self->match);
    if (!match)
        return false;
    size_t start = (size_t)(match - text);
    *selection = (gui_selection){code_characters_before(text, start),
                                 code_characters_before(text, start + strlen(self->query.text))};
    return true;
}
