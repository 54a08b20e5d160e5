/* A list of any length, whose items are a number or a few: a count, and a table that drops down. */
#include "forms/field.h"

enum { MOST_ROWS_SHOWN = 10, WIDEST_ROW = 9 };
#define CELL_WIDTH gui_scaled(76)
#define NUMBER_WIDTH gui_scaled(48)

static size_t row_width(const field *shown) {
    return (size_t)dclamp(value_number(value_get(shown->property, "width")), 1, WIDEST_ROW);
}

/* `row` takes the place of the one at `index`, which may be one past the last. NULL removes it. */
static void change_row(const field *shown, size_t index, const cairn_value *row) {
    size_t count = value_count(shown->value);
    cairn_value rows = EMPTY_LIST;
    for (size_t i = 0; i < count || i == index; i++)
        if (i != index || row)
            value_add(form_memory(shown->whole), &rows, NULL,
                      i == index ? *row : shown->value->items[i]);
    field_change(shown, rows);
}

static void draw_cell(const field *shown, size_t index, size_t column) {
    cairn_value row = shown->value->items[index];
    bool is_plain = row.type != CAIRN_VALUE_LIST;
    const cairn_value *low = value_get(shown->property, "low"),
                      *high = value_get(shown->property, "high");
    bool has_axes = row_width(shown) == 3 && *text_of(shown->property, "unit");
    phrase id = phrase_of("%zu", column);
    number_field cell = {.id = id.text,
                         .value = value_number(is_plain ? &row : value_at(&row, column)),
                         .low = value_number(low),
                         .high = value_number(high),
                         .width = CELL_WIDTH,
                         .mark = has_axes ? AXIS_COLORS[column] : 0};
    number_edit edit = control_number(&cell);
    if (edit == NUMBER_KEPT)
        return;
    shown->whole->dragging |= edit == NUMBER_DRAGGED;
    double wanted = edit == NUMBER_CLEARED ? 0 : cell.value;
    cairn_value number =
        value_is(low, CAIRN_VALUE_INTEGER) ? VALUE_INTEGER(llround(wanted)) : VALUE_NUMBER(wanted);
    cairn_value *cells = is_plain ? &row : value_edit_items(form_memory(shown->whole), &row);
    if (cells && (is_plain || column < row.count))
        cells[is_plain ? 0 : column] = number;
    change_row(shown, index, &row);
}

static void draw_table_row(const field *shown, size_t index) {
    gui_begin_scope(phrase_of("row %zu", index).text);
    control_label("number", NUMBER_WIDTH, GUI_FAINT_TEXT, phrase_of("%zu", index).text);
    for (size_t column = 0; column < row_width(shown); column++) {
        gui_same_line(GAP / 2);
        draw_cell(shown, index, column);
    }
    gui_same_line(GAP / 2);
    if (control_icon_button("close", "Remove this row"))
        change_row(shown, index, NULL);
    gui_end_scope();
}

/* A copy of the last. Keyframes must rise in time, so in a row of two the first number goes up. */
static cairn_value next_row(const field *shown) {
    arena *memory = form_memory(shown->whole);
    const cairn_value *last = value_at(shown->value, value_count(shown->value) - 1);
    size_t width = row_width(shown);
    if (width == 1)
        return value_or(last, VALUE_NUMBER(0));
    cairn_value row = EMPTY_LIST;
    for (size_t i = 0; i < width; i++) {
        cairn_value cell = value_or(value_at(last, i), VALUE_NUMBER(0));
        value_add(memory, &row, NULL,
                  last && width == 2 && i == 0 ? VALUE_NUMBER(value_number(&cell) + 1) : cell);
    }
    return row;
}

void field_rows(const field *shown) {
    size_t count = value_count(shown->value);
    if (shown->mixed) {
        control_label("value", 0, GUI_FAINT_TEXT, MIXED);
        return;
    }
    if (!control_begin_choice("value", count ? phrase_count(count, "row").text : "None", 0))
        return;
    float row_height = gui_row_height();
    float width =
        NUMBER_WIDTH + (float)row_width(shown) * (CELL_WIDTH + GAP / 2) + 2 * gui_row_height();
    gui_begin_scrolling("table", width,
                        row_height * (float)dclamp((double)count, 1, MOST_ROWS_SHOWN),
                        (gui_point){0, 0});
    for (gui_rows rows = gui_begin_rows(count, row_height); gui_next_row(&rows);)
        draw_table_row(shown, rows.index);
    gui_end_scrolling();
    if (control_button("+ Row")) {
        cairn_value added = next_row(shown);
        change_row(shown, count, &added);
    }
    gui_end_popup();
}
