#include "widgets/controls.h"

#include <math.h>
#include <string.h>

/* The value being dragged, kept here since the field's own lags behind while edits return from the
 * simulation's thread. There is one pointer, so there is one drag. */
static struct {
    bool under_way;
    double value, step;
} drag;

static bool has_limits(const number_field *field) {
    return field->low < field->high;
}

static double limited(const number_field *field, double value) {
    return has_limits(field) ? fmin(fmax(value, field->low), field->high) : value;
}

/* The change for each pixel dragged: a power of ten near a hundredth of the value, and fine enough
 * for a narrow range. */
static double drag_step(const number_field *field) {
    bool in_degrees = field->unit && !strcmp(field->unit, "°");
    double scale = in_degrees ? 100 : fmax(fabs(field->value), 1);
    if (has_limits(field))
        scale = fmin(scale, field->high - field->low);
    return pow(10, floor(log10(scale)) - 2);
}

static void follow_drag(number_field *field, float pixels) {
    if (!drag.under_way) {
        drag.under_way = true;
        drag.value = field->value;
        drag.step = drag_step(field);
    }
    double step = gui_modifiers() & CAIRN_MODIFIER_SHIFT ? drag.step / 10 : drag.step;
    drag.value = limited(field, drag.value + step * pixels / gui_scaled(1));
    field->value = limited(field, round(drag.value / step) * step);
}

static void paint_trimmings(const number_field *field, gui_box box, const char *text) {
    if (field->mark)
        gui_paint_box(box_inset((gui_box){box.x, box.y, gui_scaled(2), box.height}, 0, ROUNDING),
                      field->mark, 0);
    box = box_inset(box, GAP, 0);
    if (field->unit && !field->mark &&
        gui_measure(GUI_REGULAR, text).x + gui_measure(GUI_REGULAR, field->unit).x < box.width)
        gui_paint_label(GUI_REGULAR, box, 1, GUI_FAINT_TEXT, field->unit);
}

/* With as many decimals as there is room for. */
static phrase fitted_number(const number_field *field) {
    float room = (field->width > 0 ? field->width : gui_room().width + field->width) - 2 * GAP;
    phrase text = phrase_number(field->value);
    for (int decimals = 4; decimals >= 0 && gui_measure(GUI_REGULAR, text.text).x > room;
         decimals--) {
        double unit = pow(10, decimals);
        text = phrase_number(round(field->value * unit) / unit);
    }
    return text;
}

number_edit control_number(number_field *field) {
    if (!gui_is_editing())
        drag.under_way = false;
    phrase text = field->placeholder ? phrase_of("%s", "") : phrase_number(field->value);
    phrase fitted = fitted_number(field);
    gui_edit edit = gui_text_field(&(gui_field){.id = field->id,
                                                .text = text.text,
                                                .placeholder = field->placeholder,
                                                .summary = field->placeholder ? NULL : fitted.text,
                                                .width = field->width,
                                                .draggable = true});
    if (!edit.active)
        paint_trimmings(field, edit.box, field->placeholder ? field->placeholder : fitted.text);

    if (edit.drag != 0) {
        follow_drag(field, edit.drag);
        return NUMBER_DRAGGED;
    }
    if (!edit.finished || !edit.text || !strcmp(edit.text, text.text))
        return NUMBER_KEPT;
    if (!*edit.text)
        return NUMBER_CLEARED;
    if (!text_read_number(edit.text, &field->value))
        return NUMBER_KEPT;
    field->value = limited(field, field->value);
    return NUMBER_TYPED;
}
