#include "widgets/code_page.h"

#include "widgets/controls.h"

#include <string.h>

enum { TAB_COLUMNS = 4 }; /* as Dear ImGui draws one, wherever it is */

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t next_place(const char *text, size_t place) {
    do
        place++;
    while (continues_character(text[place]));
    return place;
}

size_t code_characters_before(const char *text, size_t place) {
    size_t count = 0;
    for (size_t i = 0; i < place && text[i]; i = next_place(text, i))
        count++;
    return count;
}

size_t code_place_after(const char *text, size_t characters) {
    size_t place = 0;
    for (; characters && text[place]; characters--)
        place = next_place(text, place);
    return place;
}

void code_advance(const char *text, code_cursor *cursor, size_t place) {
    for (; cursor->place < place; cursor->place = next_place(text, cursor->place)) {
        char letter = text[cursor->place];
        cursor->line += letter == '\n';
        cursor->column = letter == '\n' ? 0 : cursor->column + (letter == '\t' ? TAB_COLUMNS : 1);
    }
}

/* A measure is rounded up to a whole pixel, so many characters are measured at once. */
static gui_point cell_size(void) {
    static const char sample[] = "0000000000000000000000000000000000000000000000000000000000000000";
    gui_point size = gui_measure(GUI_MONOSPACE, sample);
    return (gui_point){size.x / (float)strlen(sample), size.y};
}

gui_box code_box(const code_page *page, code_cursor from, code_cursor to) {
    gui_point cell = cell_size();
    return (gui_box){page->origin.x + cell.x * (float)from.column,
                     page->origin.y + cell.y * (float)from.line,
                     cell.x * (float)(to.column - from.column), cell.y};
}

bool code_place_at(const code_page *page, gui_point point, size_t *place) {
    if (!box_contains(page->box, point) || point.x < page->origin.x || point.y < page->origin.y)
        return false;
    gui_point cell = cell_size();
    size_t line = (size_t)((point.y - page->origin.y) / cell.y);
    size_t column = (size_t)((point.x - page->origin.x) / cell.x);
    for (code_cursor cursor = {0}; page->text[cursor.place] && cursor.line <= line;) {
        *place = cursor.place;
        code_advance(page->text, &cursor, cursor.place + 1);
        if (cursor.line == line && cursor.column > column)
            return true;
    }
    return false;
}
