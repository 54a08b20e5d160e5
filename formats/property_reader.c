/* Properties, from values. */
#include "formats/error.h"
#include "formats/hint.h"
#include "formats/number.h"
#include "formats/property.h"
#include "formats/text.h"

#include <stdio.h>
#include <string.h>

/* A journal or a file holds a float's shortest digits, which are another double than the float is.
 * Wherever that could show, the digits count, so that a command and its replay give the same bits.
 */
static double number_of(const cairn_property *property, const cairn_value *value) {
    double number = value_number(value);
    char digits[NUMBER_TEXT_CAPACITY];
    if (value->type == CAIRN_VALUE_FLOAT && isfinite(number) &&
        (property->scalar != CAIRN_SCALAR_FLOAT || property_is_unit(property)))
        number_parse_double(digits, number_format_float((float)number, digits), &number);
    return number;
}

/* One item's numbers, which are a list unless it has only one. */
static bool read_numbers(const cairn_property *property, const cairn_value *value,
                         double numbers[CAIRN_WIDEST_PROPERTY], cairn_error *error) {
    size_t count = property->width;
    if (property->type == CAIRN_PROPERTY_COLOR && value_count(value) == 3) {
        numbers[3] = 1;
        count = 3;
    }
    if (count > 1 && !(value->type == CAIRN_VALUE_LIST && value->count == count)) {
        char wanted[sizeof "an array of 65535 numbers"];
        snprintf(wanted, sizeof wanted, "an array of %u numbers", property->width);
        return value_refuse(value, wanted, error);
    }
    for (size_t i = 0; i < count; i++) {
        const cairn_value *number = count > 1 ? &value->items[i] : value;
        if (value_is_number(number))
            numbers[i] = number_of(property, number);
        else if (number->type == CAIRN_VALUE_NULL && property->type == CAIRN_PROPERTY_RANGE)
            numbers[i] = property_standard(property, i);
        else
            return value_refuse(number, "a number", error);
    }
    return true;
}

static bool read_scalars(const cairn_property *property, const cairn_value *value, void *scalars,
                         cairn_error *error) {
    double numbers[CAIRN_WIDEST_PROPERTY] = {0};
    if (!read_numbers(property, value, numbers, error))
        return false;
    property_normalise(property, numbers);
    for (size_t i = 0; i < property->width; i++) {
        double number = scalar_round(property->scalar, numbers[i]);
        if (property->scalar < CAIRN_SCALAR_FLOAT && number != floor(number))
            return error_set(error, "it must be a whole number");
        if (!property_check_scalar(property, i, number, NULL))
            return property_refuse_scalar(property, numbers[i], error);
        scalar_set(property->scalar, scalars, i, number);
    }
    return true;
}

static bool read_list(const cairn_property *property, const cairn_value *value, void *object,
                      const cairn_property_reader *reader, cairn_error *error) {
    if (value->type != CAIRN_VALUE_LIST)
        return value_refuse(value, "an array", error);
    char *items = property_make_list(property, object, value->count, reader, error);
    for (size_t i = 0; items && i < value->count; i++)
        if (!read_scalars(property, &value->items[i], items + i * property_size(property), error))
            return error_prefix(error, "item %zu", i);
    return items;
}

static bool read_choice(const cairn_property *property, const cairn_value *value, void *choice,
                        cairn_error *error) {
    word_hint hint = {.given = value_text(value)};
    if (!hint.given)
        return value_refuse(value, "a string", error);
    for (uint32_t i = 0; property->choices[i]; i++) {
        if (!strcmp(property->choices[i], hint.given)) {
            scalar_set(property->scalar, choice, 0, i);
            return true;
        }
        hint_offer(&hint, property->choices[i]);
    }
    return hint_refuse(&hint, property->name, error);
}

static bool read_by_type(const cairn_property *property, const cairn_value *value, void *object,
                         const cairn_property_reader *reader, cairn_error *error) {
    void *member = property_member(property, object);
    if (property->type >= CAIRN_PROPERTY_CUSTOM)
        return reader->read_custom(reader->context, property, value, object, error);
    switch (property->type) {
    case CAIRN_PROPERTY_BOOLEAN:
        if (value->type != CAIRN_VALUE_BOOLEAN)
            return value_refuse(value, "true or false", error);
        *(bool *)member = value->boolean;
        return true;
    case CAIRN_PROPERTY_CHOICE:
        return read_choice(property, value, member, error);
    case CAIRN_PROPERTY_TEXT:
        *(const char **)member = value_text(value);
        return value_text(value) || value_refuse(value, "a string", error);
    case CAIRN_PROPERTY_LIST:
        return read_list(property, value, object, reader, error);
    case CAIRN_PROPERTY_OBJECT:
        return cairn_properties_change(property->members, value, object, reader, error);
    default:
        return read_scalars(property, value, member, error) &&
               property_check_whole(property, object, error);
    }
}

bool property_read(const cairn_property *property, const cairn_value *value, void *object,
                   const cairn_property_reader *reader, cairn_error *error) {
    if (value->type == CAIRN_VALUE_NULL) {
        property_reset(property, object);
        return true;
    }
    property_make_present(property, object);
    return read_by_type(property, value, object, reader, error) &&
           (!property->check || property->check(property, object, error));
}

static void list_keys(const cairn_property *const *properties, cairn_error *error) {
    const char *lead = "; it takes";
    FOR_EACH_PROPERTY (each, properties) {
        if (!(each->flags & CAIRN_PROPERTY_INTERNAL)) {
            error_set(error, "%s%s %s", error->message, lead, each->name);
            lead = ",";
        }
    }
}

const cairn_property *properties_find(const cairn_property *const *properties, const char *key,
                                      cairn_error *error) {
    FOR_EACH_PROPERTY (each, properties)
        if (text_is_same(each->name, key))
            return each;
    word_hint hint = {.given = key};
    FOR_EACH_PROPERTY (each, properties)
        hint_offer(&hint, each->name);
    hint_refuse(&hint, "key", error);
    if (error && !hint.nearest)
        list_keys(properties, error);
    return NULL;
}

const cairn_property *properties_read_member(const cairn_property *const *properties,
                                             const cairn_value *member, void *object,
                                             const cairn_property_reader *reader,
                                             cairn_error *error) {
    const cairn_property *property = properties_find(properties, member->key, error);
    if (!property || property_read(property, member, object, reader, error))
        return property;
    error_prefix(error, "%s", member->key);
    return NULL;
}

bool properties_check_required(const cairn_property *const *properties, const cairn_value *record,
                               cairn_error *error) {
    FOR_EACH_PROPERTY (each, properties)
        if (each->flags & CAIRN_PROPERTY_REQUIRED && !value_find(record, each->name))
            return property_refuse_missing(each, error);
    return true;
}

bool cairn_properties_change(const cairn_property *const *properties, const cairn_value *record,
                             void *object, const cairn_property_reader *reader,
                             cairn_error *error) {
    if (!value_is(record, CAIRN_VALUE_RECORD))
        return value_refuse(record, "an object", error);
    FOR_EACH_VALUE (member, record)
        if (!properties_read_member(properties, member, object, reader, error))
            return false;
    return true;
}

bool cairn_properties_read(const cairn_property *const *properties, const cairn_value *record,
                           void *object, const cairn_property_reader *reader, cairn_error *error) {
    FOR_EACH_PROPERTY (each, properties)
        property_reset(each, object);
    return cairn_properties_change(properties, record, object, reader, error) &&
           properties_check_required(properties, record, error);
}
