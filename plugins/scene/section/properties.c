#include "properties.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

cairn_id id_from_json(const json_t *value) {
    double number = json_number_value(value);
    return number >= 1 && number < (double)MAX_ID && number == floor(number) ? (cairn_id)number : 0;
}

static void store_numbers(const property *row, const double *numbers, void *member) {
    for (int i = 0; i < row->count; i++) {
        if (row->type == PROPERTY_INTEGER)
            ((uint32_t *)member)[i] = (uint32_t)numbers[i];
        else if (row->type == PROPERTY_DOUBLES)
            ((double *)member)[i] = numbers[i];
        else
            ((float *)member)[i] = (float)numbers[i];
    }
}

static bool normalise(double *numbers, int count) {
    double largest = 0, length = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabs(numbers[i]));
    if (largest == 0)
        return false;
    for (int i = 0; i < count; i++) {
        numbers[i] /= largest; /* so that no square overflows */
        length += numbers[i] * numbers[i];
    }
    for (int i = 0; i < count; i++)
        numbers[i] /= sqrt(length);
    return true;
}

static bool read_numbers(const property *row, const json_t *value, void *member,
                         cairn_error *error) {
    size_t count = row->count == 1 ? 1 : json_array_size(value);
    if (count != (size_t)row->count && !(row->type == PROPERTY_COLOR && count == 3))
        return error_set(error, "expected a list of %d numbers", row->count);

    double numbers[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < count; i++) {
        const json_t *item = row->count == 1 ? value : json_array_get(value, i);
        if (!json_is_number(item))
            return error_set(error, "expected a number");
        numbers[i] = json_number_value(item);
        if (row->type != PROPERTY_DIRECTION && (numbers[i] < row->low || numbers[i] > row->high))
            return error_set(error, "%g is not between %g and %g", numbers[i], row->low, row->high);
    }
    if (row->type == PROPERTY_INTEGER && numbers[0] != floor(numbers[0]))
        return error_set(error, "expected a whole number");
    if (row->type == PROPERTY_DIRECTION && !normalise(numbers, row->count))
        return error_set(error, "cannot be all zeros");
    store_numbers(row, numbers, member);
    return true;
}

static bool read_text(const json_t *value, char **text, cairn_error *error) {
    if (!json_is_string(value) || strlen(json_string_value(value)) != json_string_length(value))
        return error_set(error, "expected text");
    *text = strdup(json_string_value(value));
    return *text || error_out_of_memory(error);
}

static bool read_choice(const property *row, const json_t *value, uint32_t *choice,
                        cairn_error *error) {
    if (!json_is_string(value))
        return error_set(error, "expected text, such as \"%s\"", row->choices[0]);
    word_hint hint = {.given = json_string_value(value)};
    for (*choice = 0; row->choices[*choice]; ++*choice) {
        if (!strcmp(row->choices[*choice], hint.given))
            return true;
        hint_offer(&hint, row->choices[*choice]);
    }
    return hint_refuse(&hint, row->name, error);
}

static bool read_reference(const json_t *value, reference *target, cairn_error *error) {
    if (json_is_string(value))
        return read_text(value, &target->name, error);
    target->id = id_from_json(value);
    return target->id || error_set(error, "expected a name or an id");
}

static bool read_object(const property_table *table, const json_t *value, void **object,
                        cairn_error *error) {
    *object = calloc(1, table->struct_size);
    return *object ? properties_read(table, value, *object, error) : error_out_of_memory(error);
}

static bool read_list(const property_table *table, const json_t *value, property_list *list,
                      cairn_error *error) {
    if (!json_is_array(value))
        return error_set(error, "expected a list");
    list->items = calloc(json_array_size(value) + 1, table->struct_size);
    if (!list->items)
        return error_out_of_memory(error);
    list->count = json_array_size(value);
    for (size_t i = 0; i < list->count; i++) {
        void *item = (char *)list->items + i * table->struct_size;
        if (!properties_read(table, json_array_get(value, i), item, error))
            return error_prefix(error, "item %zu", i);
    }
    return true;
}

static bool read_value(const property *row, const json_t *value, void *member, cairn_error *error) {
    switch (row->type) {
    case PROPERTY_BOOLEAN:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value) || error_set(error, "expected true or false");
    case PROPERTY_TEXT:
        return read_text(value, member, error);
    case PROPERTY_CHOICE:
        return read_choice(row, value, member, error);
    case PROPERTY_REFERENCE:
        return read_reference(value, member, error);
    case PROPERTY_OBJECT:
        return read_object(row->table, value, member, error);
    case PROPERTY_LIST:
        return read_list(row->table, value, member, error);
    default:
        return read_numbers(row, value, member, error);
    }
}

const property *properties_find(const property_table *table, const char *key, cairn_error *error) {
    for (size_t i = 0; i < table->count; i++)
        if (!strcmp(table->properties[i].name, key))
            return &table->properties[i];
    word_hint hint = {.given = key};
    for (size_t i = 0; i < table->count; i++)
        hint_offer(&hint, table->properties[i].name);
    hint_refuse(&hint, "key", error);
    return NULL;
}

bool properties_read(const property_table *table, const json_t *object, void *values,
                     cairn_error *error) {
    if (!json_is_object(object))
        return error_set(error, "expected an object");
    for (const property *row = table->properties; row < table->properties + table->count; row++) {
        void *member = (char *)values + row->offset;
        if (row->type == PROPERTY_BOOLEAN)
            *(bool *)member = row->standard[0] != 0;
        store_numbers(row, row->standard, member);
    }

    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        const property *row = properties_find(table, key, error);
        if (!row)
            return false;
        if (!read_value(row, value, (char *)values + row->offset, error))
            return error_prefix(error, "%s", key);
    }

    for (const property *row = table->properties; row < table->properties + table->count; row++)
        if (row->required && !json_object_get(object, row->name))
            return error_set(error, "needs \"%s\"", row->name);
    const char *problem = table->check ? table->check(values) : NULL;
    return !problem || error_set(error, "%s", problem);
}

static void release_items(const property_table *table, void *items, size_t count) {
    for (size_t i = 0; items && i < count; i++)
        properties_release(table, (char *)items + i * table->struct_size);
    free(items);
}

void properties_release(const property_table *table, void *values) {
    for (const property *row = table->properties; row < table->properties + table->count; row++) {
        void *member = (char *)values + row->offset;
        if (row->type == PROPERTY_TEXT)
            free(*(char **)member);
        else if (row->type == PROPERTY_REFERENCE)
            free(((reference *)member)->name);
        else if (row->type == PROPERTY_OBJECT)
            release_items(row->table, *(void **)member, 1);
        else if (row->type == PROPERTY_LIST)
            release_items(row->table, ((property_list *)member)->items,
                          ((property_list *)member)->count);
    }
}

void properties_write(const property_table *table, const json_t *object, json_writer *writer) {
    json_begin_object(writer, JSON_ONE_LINE);
    for (const property *row = table->properties; row < table->properties + table->count; row++) {
        const json_t *value = json_object_get(object, row->name);
        if (!value)
            continue;
        json_write_key(writer, row->name);
        if (row->type == PROPERTY_OBJECT) {
            properties_write(row->table, value, writer);
        } else if (row->type == PROPERTY_LIST) {
            json_begin_array(writer, JSON_ONE_LINE);
            for (size_t i = 0; i < json_array_size(value); i++)
                properties_write(row->table, json_array_get(value, i), writer);
            json_end_array(writer);
        } else {
            json_write_value(writer, value, 0);
        }
    }
    json_end_object(writer);
}

static void write_text_member(json_writer *writer, const char *key, const char *text) {
    if (text) {
        json_write_key(writer, key);
        json_write_string(writer, text);
    }
}

static void describe_default(const property *row, json_writer *writer) {
    if (row->type != PROPERTY_BOOLEAN && !row->choices && row->count == 0)
        return;
    json_write_key(writer, "default");
    if (row->type == PROPERTY_BOOLEAN)
        json_write_boolean(writer, row->standard[0] != 0);
    else if (row->choices)
        json_write_string(writer, row->choices[0]);
    else if (row->count == 1)
        json_write_double(writer, row->standard[0]);
    else
        json_write_doubles(writer, row->standard, (size_t)row->count);
}

static void describe_row(const property *row, json_writer *writer) {
    json_begin_object(writer, JSON_ONE_LINE);
    write_text_member(writer, "name", row->name);
    write_text_member(writer, "type", row->shown_as);
    write_text_member(writer, "unit", row->unit);
    write_text_member(writer, "help", row->help);
    describe_default(row, writer);
    if (row->low < row->high) {
        json_write_key(writer, "low");
        json_write_double(writer, row->low);
        json_write_key(writer, "high");
        json_write_double(writer, row->high);
    }
    if (row->required) {
        json_write_key(writer, "required");
        json_write_boolean(writer, true);
    }
    if (row->choices) {
        json_write_key(writer, "choices");
        json_begin_array(writer, JSON_ONE_LINE);
        for (const char *const *choice = row->choices; *choice; choice++)
            json_write_string(writer, *choice);
        json_end_array(writer);
    }
    if (row->table) {
        json_write_key(writer, "properties");
        properties_describe(row->table, writer);
    }
    json_end_object(writer);
}

void properties_describe(const property_table *table, json_writer *writer) {
    json_begin_array(writer, JSON_LINES);
    for (size_t i = 0; i < table->count; i++)
        describe_row(&table->properties[i], writer);
    json_end_array(writer);
}
