#include "panels/script_completion.h"

#include "gui/caret.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/list.h>
#include <math.h>

enum { MOST_ROWS = 8 };

static float row_height(void) {
    return gui_measure(GUI_MONOSPACE, "0").y + gui_scaled(4);
}

void script_completion_take_input(script_completion *self) {
    if (!self->is_open || gui_modifiers())
        return;
    size_t count = self->found.count;
    if (gui_take_key(GUI_DOWN))
        self->chosen = (self->chosen + 1) % count;
    if (gui_take_key(GUI_UP))
        self->chosen = (self->chosen + count - 1) % count;
    bool clicked = gui_take_click(self->box);
    if (clicked) {
        size_t row = (size_t)((gui_pointer().y - self->box.y) / row_height());
        self->chosen = self->first_shown + (row < self->shown_count ? row : self->shown_count - 1);
    }
    if (clicked || gui_take_key(GUI_TAB) || gui_take_key(GUI_ENTER)) {
        size_t caret = gui_read_selection().caret;
        gui_select((gui_selection){caret - self->typed_characters, caret});
        gui_type(self->insertions[self->chosen].text);
        self->is_open = false;
    }
    if (gui_take_key(GUI_ESCAPE))
        self->is_open = false;
}

static void suggest_world_names(shell *owner, const char *text, lua_completion *found) {
    const catalog *names = shell_snapshot(owner)->catalog;
    for (item_kind kind = ITEM_PART; kind <= ITEM_FORCE; kind++)
        if (!strcmp(found->named_kind, item_key(kind)))
            FOR_EACH_OF (entry, names->entries[kind], names->counts[kind])
                lua_suggest_name(text, entry->name, found);
    if (strcmp(found->named_kind, item_key(ITEM_ENTITY)) != 0)
        return;
    byte_buffer entities = document_entities(owner->document);
    FOR_EACH_IN (cairn_entity_info, entity, &entities)
        lua_suggest_name(text, entity->name, found);
}

/* Typing opens the list, and deleting keeps it as it is. Any other move of the caret closes it. */
static void follow_caret(script_completion *self, shell *owner, const char *text, size_t caret) {
    size_t size = strlen(text);
    if (size == self->text_size && caret == self->caret)
        return;
    bool is_edit_at_caret = size - caret == self->text_size - self->caret;
    bool is_wanted = is_edit_at_caret && (self->is_open || caret == self->caret + 1);
    self->text_size = size;
    self->caret = caret;
    self->is_open = false;
    if (!is_wanted)
        return;

    lua_completion *found = &self->found;
    lua_complete(text, caret, found);
    if (found->named_kind)
        suggest_world_names(owner, text, found);
    for (size_t i = 0; i < found->count; i++)
        self->insertions[i] = lua_insertion(text, found, i);
    self->typed_characters = code_characters_before(text + found->start, caret - found->start);
    self->chosen = self->first_shown = 0;
    /* After a whole name, Enter must start a new line. */
    self->is_open = found->count && !found->is_complete;
}

/* Below the caret's line or above it, but within the field, where a click leaves it the keyboard.
 */
static void place_list(script_completion *self, const code_page *page) {
    code_cursor start = {0};
    code_advance(page->text, &start, self->found.start);
    gui_box word = code_box(page, start, start), field = page->box;
    float above = word.y - field.y, below = field.y + field.height - word.y - word.height;
    float rows = fminf((float)self->found.count, MOST_ROWS);
    bool goes_below = below >= fminf(rows * row_height(), above);
    rows = fmaxf(fminf(rows, floorf((goes_below ? below : above) / row_height())), 1);
    float width = fminf(gui_scaled(300), field.width), height = rows * row_height();
    self->shown_count = (size_t)rows;
    self->box = (gui_box){fmaxf(fminf(word.x - GAP, field.x + field.width - width), field.x),
                          goes_below ? word.y + word.height : word.y - height, width, height};
    if (self->chosen < self->first_shown)
        self->first_shown = self->chosen;
    if (self->chosen >= self->first_shown + self->shown_count)
        self->first_shown = self->chosen + 1 - self->shown_count;
}

static void draw_row(const script_completion *self, size_t index, gui_box row) {
    const lua_suggestion *offered = &self->found.suggestions[index];
    gui_begin_numbered_scope(index);
    gui_move_to((gui_point){row.x, row.y});
    gui_add_region("suggestion", row.width, row.height);
    gui_describe(offered->name.text);
    gui_end_scope();
    if (index == self->chosen)
        gui_paint_box(row, GUI_SELECTED, ROUNDING);
    row = box_inset(row, GAP, 0);
    if (index + 1 == self->first_shown + self->shown_count && index + 1 < self->found.count)
        gui_paint_label(GUI_REGULAR, cut_right(&row, gui_scaled(56)), 1, GUI_FAINT_TEXT,
                        phrase_of("%zu more", self->found.count - index - 1).text);
    gui_paint_label(GUI_MONOSPACE, row, 0, GUI_TEXT, offered->name.text);
    cut_left(&row, gui_measure(GUI_MONOSPACE, offered->name.text).x);
    if (offered->entry && offered->entry->parameters)
        gui_paint_label(GUI_MONOSPACE, row, 0, GUI_FAINT_TEXT,
                        phrase_of("(%s)", offered->entry->parameters).text);
}

void script_completion_draw(script_completion *self, shell *owner, const code_page *page,
                            const size_t *caret) {
    if (caret)
        follow_caret(self, owner, page->text, *caret);
    self->is_open &= caret != NULL;
    if (!self->is_open)
        return;
    place_list(self, page);
    gui_begin_area(&(gui_area){.id = "suggestions",
                               .box = self->box,
                               .fill = GUI_RAISED,
                               .floating = true,
                               .passive = true});
    gui_box rest = self->box;
    for (size_t i = self->first_shown;
         i < self->first_shown + self->shown_count && i < self->found.count; i++)
        draw_row(self, i, cut_top(&rest, row_height()));
    gui_end_area();
}

const lua_entry *script_completion_entry(const script_completion *self) {
    return self->is_open ? self->found.suggestions[self->chosen].entry : NULL;
}
