#include "panels/script_help.h"

#include "widgets/controls.h"
#include "widgets/lua_colors.h"

static phrase describe(const lua_entry *entry) {
    return phrase_of("%s  %s", lua_signature(entry).text, entry->help);
}

static void draw_entry(const lua_entry *entry) {
    phrase signature = lua_signature(entry);
    float width = gui_room().width, title_height = gui_measure_paragraph(signature.text, width).y;
    float height = title_height + gui_measure_paragraph(entry->help, width).y;
    gui_box box = gui_add_region("entry", width, height + GAP / 2).box;
    gui_describe(signature.text);
    gui_paint_paragraph((gui_point){box.x, box.y}, width, LUA_CALL, signature.text);
    gui_paint_paragraph((gui_point){box.x, box.y + title_height}, width, GUI_FAINT_TEXT,
                        entry->help);
}

void script_help_draw(script_help *self) {
    control_search("query", &self->query, "Search the functions", 0, self->wants_keyboard);
    self->wants_keyboard = false;
    gui_begin_scrolling("entries", 0, 0, (gui_point){0, 0});
    size_t count = 0;
    for (const lua_entry *entry = lua_reference; entry->name; entry++) {
        if (!text_matches(describe(entry).text, self->query.text))
            continue;
        gui_begin_numbered_scope(count++);
        draw_entry(entry);
        gui_end_scope();
    }
    if (!count)
        control_note("No function has those words.");
    gui_end_scrolling();
}

void script_help_draw_line(const lua_entry *entry, float width) {
    phrase signature = lua_signature(entry);
    gui_box box = gui_add_region("explanation", width, gui_row_height()).box;
    gui_describe(describe(entry).text);
    gui_paint_label(GUI_REGULAR, box, 0, LUA_CALL, signature.text);
    cut_left(&box, gui_measure(GUI_REGULAR, signature.text).x + 2 * GAP);
    gui_paint_label(GUI_REGULAR, box, 0, GUI_FAINT_TEXT, entry->help);
}
