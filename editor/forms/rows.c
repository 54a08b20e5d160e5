/* Draws a form: a row, or a section of rows, for each property. */
#include "forms/field.h"
#include "shell/shell.h"

#include <formats/list.h>

/* A type that is not here is shown as a table, which can hold any JSON. */
static const struct {
    const char *type;
    void (*draw)(const field *shown);
} field_types[] = {
    {"boolean", field_boolean},   {"integer", field_number},   {"number", field_number},
    {"range", field_numbers},     {"vector", field_numbers},   {"point", field_numbers},
    {"direction", field_numbers}, {"tensor", field_numbers},   {"numbers", field_numbers},
    {"rotation", field_rotation}, {"color", field_color},      {"text", field_text},
    {"code", field_code},         {"choice", field_choice},    {"layer", field_layer},
    {"key", field_key},           {"part", field_reference},   {"constraint", field_reference},
    {"force", field_reference},   {"entity", field_reference}, {"mesh", field_reference},
    {"texture", field_reference}, {"font", field_reference},   {"lines", field_lines},
};

static field field_of(form *self, const cairn_value *property) {
    field shown = {self, property, text_of(property, "name"), text_of(property, "type")};
    shown.value = field_value_of(&shown, 0);
    for (size_t i = 1; i < self->count && !shown.mixed; i++) {
        const cairn_value *other = field_value_of(&shown, i);
        shown.mixed = !value_equal(other, shown.value);
    }
    return shown;
}

static bool any_has(const form *self, const char *key) {
    for (size_t i = 0; i < self->count; i++)
        if (value_get(self->objects[i], key))
            return true;
    return false;
}

static void draw_label(const field *shown) {
    const char *given = text_of(shown->property, "label");
    phrase label = phrase_from_key(*given ? given : shown->key), unit = field_unit(shown);
    /* Three numbers to a row leave no room for a unit beside each. */
    if (!strcmp(shown->type, "rotation"))
        label = phrase_of("%s, °", label.text);
    else if (*unit.text && value_count(shown->value) == 3)
        label = phrase_of("%s, %s", label.text, unit.text);
    gui_region region = control_row(label.text, text_of(shown->property, "help"));
    if (region.right_clicked && !value_is_true(value_get(shown->property, "required")))
        gui_open_popup("reset");
    if (!gui_begin_popup("reset", NULL))
        return;
    if (gui_menu_item("reset", "Reset to the default", NULL, false))
        field_change(shown, VALUE_NULL);
    gui_end_popup();
}

static cairn_value shape_of_type(const field *shown, const char *type,
                                 const cairn_value *properties) {
    arena *memory = form_memory(shown->whole);
    cairn_value shape = RECORD_OF(memory, {"type", VALUE_TEXT(type)});
    FOR_EACH_VALUE (property, properties) {
        const char *key = text_of(property, "name");
        const cairn_value *standard = value_get(property, "default");
        if (standard)
            value_set(memory, &shape, key, value_or(value_get(shown->value, key), *standard));
    }
    return shape;
}

/* A type with no defaults, such as a mesh or a heightfield, has to come from a tool or a file. */
static bool has_defaults(const cairn_value *properties) {
    FOR_EACH_VALUE (property, properties)
        if (!value_get(property, "default"))
            return false;
    return true;
}

static void draw_shape(const field *shown) {
    const cairn_value *types =
        value_get(shell_snapshot(shown->whole->owner)->description, "shapes");
    form sizes = form_enter(shown->whole, shown->key);
    const char *type = text_of(sizes.objects[0], "type");
    bool alike = true;
    for (size_t i = 1; i < sizes.count; i++)
        alike &= !strcmp(text_of(sizes.objects[i], "type"), type);

    draw_label(shown);
    if (control_begin_choice("type", alike ? phrase_from_key(type).text : MIXED, 0)) {
        uint64_t number = 0;
        FOR_EACH_VALUE (about, types) {
            const char *other = about->key;
            const cairn_value *properties = value_get(about, "properties");
            if (has_defaults(properties) && control_option(number++, phrase_from_key(other).text,
                                                           alike && !strcmp(other, type)))
                field_change(shown, shape_of_type(shown, other, properties));
        }
        gui_end_popup();
    }
    if (alike)
        form_draw(&sizes, value_get(value_get(types, type), "properties"), NULL);
    form_leave(shown->whole, shown->key, &sizes);
}

static void draw_object(const field *shown) {
    bool removed = false;
    if (control_section(phrase_from_key(shown->key).text, true, &removed)) {
        form inner = form_enter(shown->whole, shown->key);
        form_draw(&inner, value_get(shown->property, "properties"), NULL);
        form_leave(shown->whole, shown->key, &inner);
    }
    if (removed)
        field_change(shown, VALUE_NULL);
}

static void draw_list_item(const field *shown, size_t index) {
    const cairn_value *own = value_at(shown->value, index);
    form inner = {.owner = shown->whole->owner, .objects = {own}, .count = 1};
    bool removed = false;
    if (control_section(phrase_of("%s: %zu", phrase_from_key(shown->key).text, index + 1).text,
                        false, &removed))
        form_draw(&inner, value_get(shown->property, "properties"), NULL);
    if (inner.changes.count || removed)
        field_change(shown, form_edited_list(form_memory(&inner), shown->value, index,
                                             removed ? NULL : &inner.changes));
    shown->whole->dragging |= inner.dragging;
}

static void draw_list(const field *shown) {
    for (size_t i = 0; !shown->mixed && i < value_count(shown->value); i++) {
        gui_begin_numbered_scope(i);
        draw_list_item(shown, i);
        gui_end_scope();
    }
}

static void draw_row(const field *shown) {
    void (*draw)(const field *) = field_table;
    for (size_t i = 0; i < COUNT_OF(field_types); i++)
        if (!strcmp(field_types[i].type, shown->type))
            draw = field_types[i].draw;
    draw_label(shown);
    draw(shown);
}

void form_draw_property(form *self, const cairn_value *property) {
    if (!property)
        return;
    field shown = field_of(self, property);
    gui_begin_scope(shown.key);
    if (!strcmp(shown.type, "shape"))
        draw_shape(&shown);
    else if (!strcmp(shown.type, "object"))
        draw_object(&shown);
    else if (!strcmp(shown.type, "list"))
        draw_list(&shown);
    else
        draw_row(&shown);
    gui_end_scope();
}

void form_draw_only(form *self, const cairn_value *properties, const char *const *keys) {
    for (; *keys; keys++)
        form_draw_property(self, find_property(properties, *keys));
}

typedef enum placing { PLACE_ROW, PLACE_SECTION, PLACE_OFFER, PLACE_NOWHERE } placing;

/* An offer adds an empty object. One that needs a member, as a rule does, has a panel to make it.
 */
static bool can_be_empty(const cairn_value *property) {
    FOR_EACH_VALUE (member, value_get(property, "properties"))
        if (value_is_true(value_get(member, "required")))
            return false;
    return true;
}

static placing place_of(const form *self, const cairn_value *property, const char *const *omitted) {
    const char *key = text_of(property, "name"), *type = text_of(property, "type");
    for (; omitted && *omitted; omitted++)
        if (!strcmp(*omitted, key))
            return PLACE_NOWHERE;
    if (value_is_true(value_get(property, "internal")))
        return PLACE_NOWHERE;
    if (!strcmp(type, "object"))
        return any_has(self, key)       ? PLACE_SECTION
               : can_be_empty(property) ? PLACE_OFFER
                                        : PLACE_NOWHERE;
    return strcmp(type, "list") ? PLACE_ROW : PLACE_SECTION;
}

static void draw_offer(form *self, const cairn_value *property, size_t index) {
    const char *key = text_of(property, "name");
    phrase label = phrase_of("+ %s", phrase_from_key(key).text);
    if (index == 0)
        gui_space(0, 1);
    control_flow(index, control_button_width(label.text));
    if (control_button(label.text))
        form_change(self, key, EMPTY_RECORD);
    gui_tooltip(text_of(property, "help"));
}

void form_draw(form *self, const cairn_value *properties, const char *const *omitted) {
    size_t offers = 0;
    for (placing place = PLACE_ROW; place < PLACE_NOWHERE; place++)
        FOR_EACH_VALUE (property, properties) {
            if (place_of(self, property, omitted) != place)
                continue;
            if (place == PLACE_OFFER)
                draw_offer(self, property, offers++);
            else
                form_draw_property(self, property);
        }
}
