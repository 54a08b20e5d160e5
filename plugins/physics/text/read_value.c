/* The value of one property, from JSON. */
#include "text/read.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <stdio.h>
#include <string.h>

bool read_refuse(const json_t *value, const char *wanted, cairn_error *error) {
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    if (!value)
        return error_set(error, "it is missing: it must be %s", wanted);
    if (json_is_array(value))
        return error_set(error, "it must be %s, not an array of %zu", wanted,
                         json_array_size(value));
    return error_set(error, "it must be %s, not %s", wanted, found[json_typeof(value)]);
}

static bool check_array(const json_t *value, size_t count, cairn_error *error) {
    if (json_is_array(value) && json_array_size(value) == count)
        return true;
    char wanted[sizeof "an array of 18446744073709551615 numbers"];
    snprintf(wanted, sizeof wanted, "an array of %zu numbers", count);
    return read_refuse(value, wanted, error);
}

/* One item's numbers: an array, unless it has only one. */
static bool read_numbers(const property *property, const json_t *value,
                         double numbers[WIDEST_PROPERTY], cairn_error *error) {
    if (property->width > 1 && !check_array(value, property->width, error))
        return false;
    for (size_t i = 0; i < property->width; i++) {
        const json_t *number = property->width > 1 ? json_array_get(value, i) : value;
        if (json_is_number(number))
            numbers[i] = json_number_value(number);
        else if (json_is_null(number) && property->type == PROPERTY_RANGE)
            numbers[i] = property_standard(property, i);
        else
            return read_refuse(number, "a number", error);
    }
    return true;
}

static bool read_scalars(const property *property, const json_t *value, void *scalars,
                         cairn_error *error) {
    double numbers[WIDEST_PROPERTY] = {0};
    if (!read_numbers(property, value, numbers, error))
        return false;
    property_normalise(property, numbers);
    for (size_t i = 0; i < property->width; i++) {
        double number = scalar_round(property->scalar, numbers[i]);
        if (property->scalar < SCALAR_FLOAT && number != floor(number))
            return error_set(error, "it must be a whole number");
        if (!property_check_scalar(property, i, number, NULL))
            return property_refuse_scalar(property, numbers[i], error);
        scalar_set(property->scalar, scalars, i, number);
    }
    return true;
}

static bool read_list(cairn_world *world, const property *property, const json_t *value,
                      void *object, cairn_error *error) {
    if (!json_is_array(value))
        return read_refuse(value, "an array", error);
    char *items =
        property_make_list(world_scratch(world), property, object, json_array_size(value), error);
    if (!items)
        return false;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!read_scalars(property, json_array_get(value, i), items + i * property_size(property),
                          error))
            return error_prefix(error, "item %zu", i);
    return true;
}

static bool read_text(const json_t *value, const char **text, cairn_error *error) {
    if (!json_is_string(value))
        return read_refuse(value, "a string", error);
    *text = json_string_value(value);
    return string_check_name((cairn_bytes){*text, json_string_length(value)}, error);
}

static bool read_choice(const property *property, const json_t *value, uint8_t *choice,
                        cairn_error *error) {
    word_hint hint = {.given = json_string_value(value)};
    if (!hint.given)
        return read_refuse(value, "a string", error);
    for (*choice = 0; property->choices[*choice]; ++*choice) {
        if (!strcmp(property->choices[*choice], hint.given))
            return true;
        hint_offer(&hint, property->choices[*choice]);
    }
    return hint_refuse(&hint, property->name, error);
}

static bool read_layer(const model *model, const json_t *value, uint8_t *layer,
                       cairn_error *error) {
    if (!json_is_string(value))
        return read_refuse(value, "the name of a layer", error);
    uint32_t slot = layers_require(&model->layers, json_string_value(value), error);
    *layer = (uint8_t)slot;
    return slot != NONE;
}

bool read_layer_list(const model *model, const json_t *names, uint64_t *layers,
                     cairn_error *error) {
    if (!json_is_array(names))
        return read_refuse(names, "an array of layers' names", error);
    *layers = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        uint8_t slot = 0;
        if (!read_layer(model, json_array_get(names, i), &slot, error))
            return false;
        *layers |= layer_bit(slot);
    }
    return true;
}

uint32_t read_reference(const model *model, cairn_kind kind, const json_t *value,
                        cairn_error *error) {
    if (json_is_string(value))
        return object_require(model, kind, json_string_value(value), error);
    cairn_id id = 0;
    bool is_id = json_is_number(value) ? read_scalars(&id_property, value, &id, error)
                                       : read_refuse(value, "a name or an id", error);
    return is_id ? object_require_id(model, kind, id, error) : NONE;
}

static bool read_part_shape(cairn_world *world, const json_t *value, part *part,
                            cairn_error *error) {
    const shape_library *library = &world->model.shapes;
    if (json_is_string(value)) {
        part->named_shape = shapes_require_name(library, json_string_value(value), error);
        part->shape =
            part->named_shape == NONE ? NULL : library->names.items[part->named_shape].shape;
    } else {
        part->named_shape = NONE;
        part->shape = read_shape(world, value, error);
    }
    return part->shape;
}

bool read_value(cairn_world *world, const property *property, const json_t *value, void *object,
                cairn_error *error) {
    if (json_is_null(value)) {
        property_reset(property, object);
        return true;
    }
    property_make_present(property, object);
    void *member = property_member(property, object);
    switch (property->type) {
    case PROPERTY_BOOLEAN:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value) || read_refuse(value, "true or false", error);
    case PROPERTY_CHOICE:
        return read_choice(property, value, member, error);
    case PROPERTY_LAYER:
        return read_layer(&world->model, value, member, error);
    case PROPERTY_PART:
    case PROPERTY_CONSTRAINT:
        *(uint32_t *)member =
            read_reference(&world->model, property_target(property), value, error);
        return *(uint32_t *)member != NONE;
    case PROPERTY_SHAPE:
        return read_part_shape(world, value, object, error);
    case PROPERTY_TEXT:
        return read_text(value, member, error);
    case PROPERTY_LIST:
        return read_list(world, property, value, object, error);
    case PROPERTY_OBJECT:
        return read_members(world, property, value, object, error);
    default:
        return read_scalars(property, value, member, error) &&
               property_check_whole(property, object, error);
    }
}

bool read_key(cairn_world *world, const property *property, const json_t *json, void *object,
              cairn_error *error) {
    const json_t *value = json_object_get(json, property->name);
    if (!value || json_is_null(value)) {
        property_reset(property, object);
        return !(property->flags & PROPERTY_REQUIRED) || property_refuse_missing(property, error);
    }
    return read_value(world, property, value, object, error) ||
           error_prefix(error, "%s", property->name);
}
