/* Text of one line or several, which changes in the world as it is typed. */
#include "forms/field.h"
#include "gui/caret.h"

#include <math.h>

enum { MOST_ROWS = 6 };

static size_t plain_run(const char *text, gui_color *color) {
    *color = GUI_TEXT;
    return strlen(text);
}

static float height_for(const char *text) {
    size_t rows = 1;
    for (; rows < MOST_ROWS && (text = strchr(text, '\n')); text++)
        rows++;
    return gui_row_height() + (float)(rows - 1) * gui_measure(GUI_MONOSPACE, "0").y;
}

void field_lines(const field *shown) {
    const char *text = value_text(shown->value) && !shown->mixed ? value_text(shown->value) : "";
    bool was_typing = gui_code_has_keyboard("value");
    if (was_typing && !(gui_modifiers() & CAIRN_MODIFIER_SHIFT) && gui_take_key(GUI_ENTER))
        gui_release_keyboard();

    gui_box box = gui_room();
    box.height = height_for(text);
    gui_paint_box(box, GUI_FIELD, ROUNDING);
    gui_point origin;
    gui_edit edit =
        gui_code_field(&(gui_field){.id = "value", .text = text}, box.height, plain_run, &origin);
    if (edit.active)
        gui_paint_outline(box, GUI_ACCENT, ROUNDING);
    else if (!*text)
        gui_paint_label(GUI_REGULAR, box_inset(box, GAP, 0), 0, GUI_FAINT_TEXT,
                        shown->mixed ? MIXED : "none");
    if (edit.active && !was_typing) /* as in a field of one line */
        gui_select((gui_selection){0, SIZE_MAX});

    /* As with a drag, all that is typed in one visit is one undo step. */
    shown->whole->dragging |= edit.active;
    if (edit.text && strcmp(edit.text, text) != 0)
        field_change(shown, *edit.text ? VALUE_TEXT(edit.text) : VALUE_NULL);
}
