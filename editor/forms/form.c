#include "forms/field.h"
#include "runner/list.h"
#include "shell/shell.h"

/* A type that is not here is shown as a table, which can hold any JSON. */
static const struct {
    const char *type;
    json_t *(*draw)(const field *shown);
} field_types[] = {
    {"boolean", field_boolean},   {"integer", field_number},   {"number", field_number},
    {"range", field_numbers},     {"vector", field_numbers},   {"point", field_numbers},
    {"direction", field_numbers}, {"tensor", field_numbers},   {"numbers", field_numbers},
    {"rotation", field_rotation}, {"color", field_color},      {"text", field_text},
    {"code", field_code},         {"choice", field_choice},    {"layer", field_layer},
    {"key", field_key},           {"part", field_reference},   {"constraint", field_reference},
    {"force", field_reference},   {"entity", field_reference}, {"mesh", field_reference},
    {"texture", field_reference},
};

const json_t *form_find_property(const json_t *properties, const char *name) {
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (!strcmp(text_of(json_array_get(properties, i), "name"), name))
            return json_array_get(properties, i);
    return NULL;
}

form_travel form_travel_of(const char *type) {
    if (!strcmp(type, "suspension"))
        return TRAVEL_SLIDES_AND_TURNS;
    return !strcmp(type, "slider") || !strcmp(type, "piston") ? TRAVEL_SLIDES : TRAVEL_TURNS;
}

void form_change(form *self, const char *key, json_t *value) {
    if (!value)
        return;
    if (!self->changes)
        self->changes = json_object();
    json_object_set_new(self->changes, key, value);
}

form form_enter(const form *outer, const char *key) {
    form inner = {.owner = outer->owner, .count = outer->count};
    inner.travel = outer->travel == TRAVEL_SLIDES ? TRAVEL_SLIDES : TRAVEL_TURNS;
    for (size_t i = 0; i < outer->count; i++)
        inner.objects[i] = json_object_get(outer->objects[i], key);
    return inner;
}

void form_leave(form *outer, const char *key, form *inner) {
    form_change(outer, key, inner->changes);
    outer->dragging |= inner->dragging;
}

static field field_of(form *self, const json_t *property) {
    field shown = {self, property, text_of(property, "name"), text_of(property, "type")};
    shown.value = field_value_of(&shown, 0);
    for (size_t i = 1; i < self->count && !shown.mixed; i++) {
        const json_t *other = field_value_of(&shown, i);
        shown.mixed = other != shown.value && !json_equal(other, shown.value);
    }
    return shown;
}

static bool any_has(const form *self, const char *key) {
    for (size_t i = 0; i < self->count; i++)
        if (json_object_get(self->objects[i], key))
            return true;
    return false;
}

static void draw_label(const field *shown) {
    phrase label = phrase_from_key(shown->key), unit = field_unit(shown);
    /* Three numbers to a row leave no room for a unit beside each. */
    if (!strcmp(shown->type, "rotation"))
        label = phrase_of("%s, °", label.text);
    else if (*unit.text && json_array_size(shown->value) == 3)
        label = phrase_of("%s, %s", label.text, unit.text);
    gui_region region = control_row(label.text, text_of(shown->property, "help"));
    if (region.right_clicked && !json_is_true(json_object_get(shown->property, "required")))
        gui_open_popup("reset");
    if (!gui_begin_popup("reset", NULL))
        return;
    if (gui_menu_item("reset", "Reset to the default", NULL, false))
        form_change(shown->whole, shown->key, json_null());
    gui_end_popup();
}

static json_t *shape_of_type(const char *type, const json_t *properties, const json_t *old) {
    json_t *shape = json_pack("{ss}", "type", type);
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *key = text_of(property, "name");
        json_t *value = json_object_get(property, "default");
        if (value)
            json_object_set(shape, key,
                            json_object_get(old, key) ? json_object_get(old, key) : value);
    }
    return shape;
}

/* A type with no defaults, such as a mesh or a heightfield, has to come from a tool or a file. */
static bool has_defaults(const json_t *properties) {
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (!json_object_get(json_array_get(properties, i), "default"))
            return false;
    return true;
}

static void draw_shape(const field *shown) {
    json_t *types = json_object_get(shell_snapshot(shown->whole->owner)->description, "shapes"),
           *about;
    form sizes = form_enter(shown->whole, shown->key);
    const char *type = text_of(sizes.objects[0], "type"), *other;
    bool alike = true;
    for (size_t i = 1; i < sizes.count; i++)
        alike &= !strcmp(text_of(sizes.objects[i], "type"), type);

    draw_label(shown);
    if (control_begin_choice("type", alike ? phrase_from_key(type).text : MIXED, 0)) {
        uint64_t number = 0;
        json_object_foreach (types, other, about) {
            const json_t *properties = json_object_get(about, "properties");
            if (has_defaults(properties) && control_option(number++, phrase_from_key(other).text,
                                                           alike && !strcmp(other, type)))
                form_change(shown->whole, shown->key,
                            shape_of_type(other, properties, shown->value));
        }
        gui_end_popup();
    }
    if (alike)
        form_draw(&sizes, json_object_get(json_object_get(types, type), "properties"), NULL);
    form_leave(shown->whole, shown->key, &sizes);
}

static void draw_object(const field *shown) {
    bool removed = false;
    if (control_section(phrase_from_key(shown->key).text, true, &removed)) {
        form inner = form_enter(shown->whole, shown->key);
        form_draw(&inner, json_object_get(shown->property, "properties"), NULL);
        form_leave(shown->whole, shown->key, &inner);
    }
    if (removed)
        form_change(shown->whole, shown->key, json_null());
}

json_t *form_edited_list(const json_t *list, size_t index, form *edited, bool removed) {
    json_t *copy = json_deep_copy(list), *value;
    const char *key;
    json_object_foreach (edited->changes, key, value)
        if (json_is_null(value))
            json_object_del(json_array_get(copy, index), key);
        else
            json_object_set(json_array_get(copy, index), key, value);
    if (removed)
        json_array_remove(copy, index);
    json_decref(edited->changes);
    edited->changes = NULL;
    return copy;
}

static void draw_list_item(const field *shown, size_t index) {
    const json_t *own = json_array_get(shown->value, index);
    form inner = {.owner = shown->whole->owner, .objects = {own}, .count = 1};
    bool removed = false;
    if (control_section(phrase_of("%s: %zu", phrase_from_key(shown->key).text, index + 1).text,
                        false, &removed))
        form_draw(&inner, json_object_get(shown->property, "properties"), NULL);
    if (!inner.changes && !removed)
        return;
    inner.changes = form_edited_list(shown->value, index, &inner, removed);
    form_leave(shown->whole, shown->key, &inner);
}

static void draw_list(const field *shown) {
    for (size_t i = 0; !shown->mixed && i < json_array_size(shown->value); i++) {
        gui_begin_numbered_scope(i);
        draw_list_item(shown, i);
        gui_end_scope();
    }
}

static void draw_row(const field *shown) {
    json_t *(*draw)(const field *) = field_table;
    for (size_t i = 0; i < COUNT_OF(field_types); i++)
        if (!strcmp(field_types[i].type, shown->type))
            draw = field_types[i].draw;
    draw_label(shown);
    form_change(shown->whole, shown->key, draw(shown));
}

void form_draw_property(form *self, const json_t *property) {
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

void form_draw_only(form *self, const json_t *properties, const char *const *keys) {
    for (; *keys; keys++)
        form_draw_property(self, form_find_property(properties, *keys));
}

typedef enum placing { PLACE_ROW, PLACE_SECTION, PLACE_OFFER, PLACE_NOWHERE } placing;

static placing place_of(const form *self, const json_t *property, const char *const *omitted) {
    const char *key = text_of(property, "name"), *type = text_of(property, "type");
    for (; omitted && *omitted; omitted++)
        if (!strcmp(*omitted, key))
            return PLACE_NOWHERE;
    if (json_is_true(json_object_get(property, "internal")))
        return PLACE_NOWHERE;
    if (!strcmp(type, "object"))
        return any_has(self, key) ? PLACE_SECTION : PLACE_OFFER;
    return strcmp(type, "list") ? PLACE_ROW : PLACE_SECTION;
}

static void draw_offer(form *self, const json_t *property, size_t index) {
    const char *key = text_of(property, "name");
    phrase label = phrase_of("+ %s", phrase_from_key(key).text);
    if (index == 0)
        gui_space(0, 1);
    control_flow(index, control_button_width(label.text));
    if (control_button(label.text))
        form_change(self, key, json_object());
    gui_tooltip(text_of(property, "help"));
}

void form_draw(form *self, const json_t *properties, const char *const *omitted) {
    size_t offers = 0;
    for (placing place = PLACE_ROW; place < PLACE_NOWHERE; place++)
        for (size_t i = 0; i < json_array_size(properties); i++) {
            const json_t *property = json_array_get(properties, i);
            if (place_of(self, property, omitted) != place)
                continue;
            if (place == PLACE_OFFER)
                draw_offer(self, property, offers++);
            else
                form_draw_property(self, property);
        }
}
