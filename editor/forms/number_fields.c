/* Fields made of numbers. Angles are shown in degrees. */
#include "forms/angles.h"
#include "forms/field.h"
#include "runner/list.h"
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
    const json_t *value = json_object_get(shown->property, key);
    return json_is_number(value) ? json_number_value(value) : missing;
}

/* Null if the user cleared it. */
static json_t *edit_number(const field *shown, number_field control, const json_t *value,
                           bool mixed) {
    measure shown_in = measure_of(shown);
    double low = bound(shown, "low", -INFINITY), high = bound(shown, "high", INFINITY);
    control.value = json_number_value(value) * shown_in.factor;
    control.low = low * shown_in.factor;
    control.high = high * shown_in.factor;
    control.unit = shown_in.unit.text;
    control.placeholder = mixed                   ? MIXED
                          : json_is_number(value) ? NULL
                          : json_is_string(value) ? json_string_value(value)
                                                  : "none";
    number_edit edit = control_number(&control);
    shown->whole->dragging |= edit == NUMBER_DRAGGED;
    if (edit == NUMBER_KEPT || edit == NUMBER_CLEARED)
        return edit == NUMBER_KEPT ? NULL : json_null();
    double wanted = clamp(control.value / shown_in.factor, low, high);
    return strcmp(shown->type, "integer") ? json_real(wanted) : json_integer(llround(wanted));
}

json_t *field_number(const field *shown) {
    return edit_number(shown, (number_field){.id = "value"}, shown->value, shown->mixed);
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
    const json_t *first = json_array_get(shown->value, index);
    for (size_t i = 1; shown->mixed && i < shown->whole->count; i++) {
        const json_t *other = json_array_get(field_value_of(shown, i), index);
        if (json_is_number(other) != json_is_number(first) ||
            json_number_value(other) != json_number_value(first))
            return true;
    }
    return false;
}

/* How many numbers the field holds, or zero for a list of any length. */
static size_t element_count(const field *shown) {
    if (!strcmp(shown->type, "numbers")) {
        size_t count = (size_t)bound(shown, "count", 0);
        return count ? count : json_array_size(json_object_get(shown->property, "default"));
    }
    return !strcmp(shown->type, "range") ? 2 : !strcmp(shown->type, "tensor") ? 9 : 3;
}

/* Takes `element`. In a range, a null is no limit; elsewhere, each object's own number. */
static json_t *with_element(const field *shown, size_t count, size_t index, json_t *element) {
    bool is_range = !strcmp(shown->type, "range");
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *own = json_array_get(shown->value, i);
        /* If the property has no value yet and zero is out of range, the first number typed fills
         * every element. */
        if (!own && !is_range && bound(shown, "low", 0) > 0)
            own = element;
        if (is_range || shown->whole->count == 1 || !own)
            json_array_append_new(array, own        ? json_incref(own)
                                         : is_range ? json_null()
                                                    : json_real(0));
        else
            json_array_append_new(array, json_null());
    }
    json_array_set_new(array, index, json_is_null(element) && !is_range ? json_real(0) : element);
    return array;
}

json_t *field_numbers(const field *shown) {
    size_t count = element_count(shown);
    if (!count)
        return field_table(shown);
    gui_box row = gui_room();
    json_t *changed = NULL;
    for (size_t i = 0; i < count; i++) {
        phrase id = count == 3 ? phrase_of("%s", axis_ids[i]) : phrase_of("%zu", i);
        number_field control = {.id = id.text,
                                .width = place_cell(row, i, count),
                                .mark = count == 3 ? AXIS_COLORS[i] : 0};
        json_t *element = edit_number(shown, control, json_array_get(shown->value, i),
                                      element_is_mixed(shown, i));
        if (element) {
            json_decref(changed);
            changed = with_element(shown, count, i, element);
        }
    }
    return changed;
}

/* Many sets of angles give one rotation. Showing the set last typed while it still holds keeps the
 * other two from jumping when one passes a right angle. */
static vector angles_to_show(turn rotation, vector typed) {
    const double alike = 1e-6; /* half an angle, in radians: what floats keep of it */
    turn difference = turn_after(turn_inverse(turn_from_degrees(typed)), rotation);
    return magnitude(difference.axis) < alike ? typed : degrees_from_turn(rotation);
}

json_t *field_rotation(const field *shown) {
    static vector typed;
    static bool dragging;
    dragging &= gui_is_editing();
    const json_t *value = shown->value;
    turn rotation =
        value ? (turn){vector_from_json(value), json_number_value(json_array_get(value, 3))}
              : NO_TURN;
    vector angles = angles_to_show(rotation, typed);
    gui_box row = gui_room();
    bool changed = false;
    for (size_t i = 0; i < 3; i++) {
        number_field control = {.id = axis_ids[i],
                                .value = angles.at[i],
                                .unit = "°",
                                .placeholder = shown->mixed ? MIXED : NULL,
                                .width = place_cell(row, i, 3),
                                .mark = AXIS_COLORS[i]};
        number_edit edit = control_number(&control);
        if (edit == NUMBER_KEPT)
            continue;
        typed = dragging ? typed : angles;
        typed.at[i] = edit == NUMBER_CLEARED ? 0 : control.value;
        dragging = edit == NUMBER_DRAGGED;
        shown->whole->dragging |= dragging;
        changed = true;
    }
    return changed ? turn_to_json(turn_from_degrees(typed)) : NULL;
}

json_t *field_table(const field *shown) {
    size_t count = json_array_size(shown->value);
    if (count > LONGEST_TYPED_TABLE) {
        control_label("value", 0, GUI_FAINT_TEXT, phrase_count(count, "item").text);
        return NULL;
    }
    char *text =
        shown->mixed ? NULL : json_dumps(shown->value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    const char *example = bound(shown, "width", 1) == 2 ? "[[0, 0], [1, 2]]" : "[1, 2, 3]";
    const char *typed = control_text("value", text ? text : "", shown->mixed ? MIXED : example, 0);
    free(text);
    if (!typed || !*typed)
        return typed ? json_null() : NULL;
    cairn_error error;
    json_t *value = json_parse(text_bytes(typed), &error);
    if (!value)
        host_log(shown->whole->owner->tables.host, CAIRN_LOG_ERROR, "%s: %s", shown->key,
                 error.message);
    return value;
}
