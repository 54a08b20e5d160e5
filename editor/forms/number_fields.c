/* Fields made of numbers. Angles are shown in degrees. */
#include "forms/angles.h"
#include "forms/field.h"
#include "shell/shell.h"

#include <formats/json_reader.h>
#include <formats/text.h>

#define FIELD_GAP floorf(gui_scaled(3))
enum { MOST_IN_A_ROW = 3, LONGEST_TYPED_TABLE = 64 };

static const char *const axis_ids[] = {"x", "y", "z"};

typedef struct measure {
    phrase unit;
    double factor; /* from the plugin's unit to the one shown */
} measure;

static measure measure_of(const field *shown) {
    const char *unit = text_of(shown->property, "unit"), *second = strstr(unit, " or ");
    phrase chosen = !second ? phrase_of("%s", unit)
                    : shown->whole->travel != TRAVEL_TURNS
                        ? phrase_of("%s", second + strlen(" or "))
                        : phrase_of("%.*s", (int)(second - unit), unit);
    return strcmp(chosen.text, "rad") ? (measure){chosen, 1}
                                      : (measure){{"°"}, DEGREES_IN_A_RADIAN};
}

phrase field_unit(const field *shown) {
    return measure_of(shown).unit;
}

static double bound(const field *shown, const char *key, double missing) {
    const cairn_value *value = value_get(shown->property, key);
    return value_is_number(value) ? value_number(value) : missing;
}

/* True if the user changed it. `edited` is then the new number, or null if it was cleared. */
static bool edit_number(const field *shown, number_field control, const cairn_value *value,
                        bool mixed, cairn_value *edited) {
    measure shown_in = measure_of(shown);
    double low = bound(shown, "low", -INFINITY), high = bound(shown, "high", INFINITY);
    control.value = value_number(value) * shown_in.factor;
    control.low = low * shown_in.factor;
    control.high = high * shown_in.factor;
    control.unit = shown_in.unit.text;
    control.placeholder = mixed                    ? MIXED
                          : value_is_number(value) ? NULL
                          : value_text(value)      ? value_text(value)
                                                   : "none";
    number_edit edit = control_number(&control);
    shown->whole->dragging |= edit == NUMBER_DRAGGED;
    double wanted = dclamp(control.value / shown_in.factor, low, high);
    *edited = edit == NUMBER_CLEARED            ? VALUE_NULL
              : !strcmp(shown->type, "integer") ? VALUE_INTEGER(llround(wanted))
                                                : VALUE_NUMBER(wanted);
    return edit != NUMBER_KEPT;
}

void field_number(const field *shown) {
    cairn_value edited;
    if (edit_number(shown, (number_field){.id = "value"}, shown->value, shown->mixed, &edited))
        field_change(shown, edited);
}

/* Places one of several fields that share the rest of a row, and returns its width. */
static float place_cell(gui_box row, size_t index, size_t count) {
    size_t columns = count == 4 ? 2 : count < MOST_IN_A_ROW ? count : MOST_IN_A_ROW;
    if (index % columns)
        gui_same_line(FIELD_GAP);
    else if (index)
        gui_move_to((gui_point){row.x, gui_room().y});
    return fmaxf(floorf((row.width + FIELD_GAP) / (float)columns) - FIELD_GAP, 1);
}

static bool element_is_mixed(const field *shown, size_t index) {
    const cairn_value *first = value_at(shown->value, index);
    for (size_t i = 1; shown->mixed && i < shown->whole->count; i++) {
        const cairn_value *other = value_at(field_value_of(shown, i), index);
        if (value_is_number(other) != value_is_number(first) ||
            value_number(other) != value_number(first))
            return true;
    }
    return false;
}

/* How many numbers the field holds, or zero for a list of any length. */
static size_t element_count(const field *shown) {
    if (!strcmp(shown->type, "numbers")) {
        size_t count = (size_t)bound(shown, "count", 0);
        return count ? count : value_count(value_get(shown->property, "default"));
    }
    return !strcmp(shown->type, "range") ? 2 : !strcmp(shown->type, "tensor") ? 9 : 3;
}

/* In a range, a null is no limit; elsewhere, each object's own number. */
static cairn_value with_element(const field *shown, size_t count, size_t index,
                                cairn_value element) {
    bool is_range = !strcmp(shown->type, "range");
    cairn_value list = EMPTY_LIST, missing = is_range ? VALUE_NULL : VALUE_NUMBER(0);
    for (size_t i = 0; i < count; i++) {
        const cairn_value *own = value_at(shown->value, i);
        /* Where there is no value yet and zero will not do, the first number typed is taken for
         * all. */
        if (!own && !is_range && bound(shown, "low", 0) > 0)
            own = &element;
        cairn_value next = value_or(own, missing);
        if (i == index)
            next = element.type == CAIRN_VALUE_NULL ? missing : element;
        else if (own && !is_range && shown->whole->count > 1)
            next = VALUE_NULL;
        value_add(form_memory(shown->whole), &list, NULL, next);
    }
    return list;
}

void field_numbers(const field *shown) {
    size_t count = element_count(shown);
    if (!count) {
        field_rows(shown);
        return;
    }
    gui_box row = gui_room();
    for (size_t i = 0; i < count; i++) {
        phrase id = count == 3 ? phrase_of("%s", axis_ids[i]) : phrase_of("%zu", i);
        number_field control = {.id = id.text,
                                .width = place_cell(row, i, count),
                                .mark = count == 3 ? AXIS_COLORS[i] : 0};
        cairn_value element;
        if (edit_number(shown, control, value_at(shown->value, i), element_is_mixed(shown, i),
                        &element))
            field_change(shown, with_element(shown, count, i, element));
    }
}

/* Many sets of angles give one rotation. Showing the set last typed while it still holds keeps the
 * other two from jumping when one passes a right angle. */
static dvec3 angles_to_show(dquat rotation, dvec3 typed) {
    const double alike = 1e-6; /* half an angle, in radians: what floats keep of it */
    dquat difference = dquat_multiply(dquat_conjugate(rotation_from_degrees(typed)), rotation);
    return dvec3_length(dquat_vector(difference)) < alike ? typed : degrees_from_rotation(rotation);
}

void field_rotation(const field *shown) {
    static dvec3 typed;
    static bool dragging;
    dragging &= gui_is_editing();
    const cairn_value *value = shown->value;
    dquat rotation =
        value ? dquat_from_parts(vector_from_value(value), value_number(value_at(value, 3)))
              : DQUAT_IDENTITY;
    dvec3 angles = angles_to_show(rotation, typed);
    gui_box row = gui_room();
    bool changed = false;
    for (size_t i = 0; i < 3; i++) {
        number_field control = {.id = axis_ids[i],
                                .value = dvec3_at(angles, i),
                                .unit = "°",
                                .placeholder = shown->mixed ? MIXED : NULL,
                                .width = place_cell(row, i, 3),
                                .mark = AXIS_COLORS[i]};
        number_edit edit = control_number(&control);
        if (edit == NUMBER_KEPT)
            continue;
        typed = dragging ? typed : angles;
        *dvec3_element(&typed, i) = edit == NUMBER_CLEARED ? 0 : control.value;
        dragging = edit == NUMBER_DRAGGED;
        shown->whole->dragging |= dragging;
        changed = true;
    }
    if (changed)
        field_change(shown,
                     rotation_value(form_memory(shown->whole), rotation_from_degrees(typed)));
}

void field_table(const field *shown) {
    size_t count = value_count(shown->value);
    if (count > LONGEST_TYPED_TABLE) {
        control_label("value", 0, GUI_FAINT_TEXT, phrase_count(count, "item").text);
        return;
    }
    byte_buffer text = {.memory = form_memory(shown->whole)};
    if (shown->value && !shown->mixed && value_print(shown->value, 0, &text))
        text.size--; /* the newline */
    const char *example = bound(shown, "width", 1) == 2 ? "[[0, 0], [1, 2]]" : "[1, 2, 3]";
    const char *typed =
        control_text("value", buffer_text(&text), shown->mixed ? MIXED : example, 0);
    if (!typed)
        return;
    cairn_error error;
    cairn_value value = VALUE_NULL;
    if (!*typed || json_read(form_memory(shown->whole), text_bytes(typed), &value, &error))
        field_change(shown, value);
    else
        host_log(shown->whole->owner->tables.host, CAIRN_LOG_ERROR, "%s: %s", shown->key,
                 error.message);
}
