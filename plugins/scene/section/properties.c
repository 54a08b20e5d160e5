#include "properties.h"

#include <formats/error.h>

cairn_id id_from_value(const cairn_value *value) {
    double number = value_number(value);
    return number >= 1 && number < (double)MAX_ID && number == floor(number) ? (cairn_id)number : 0;
}

static bool read_custom(void *memory, const property *key, const cairn_value *value, void *object,
                        cairn_error *error);

bool properties_read(arena *memory, const property *const *properties, const cairn_value *record,
                     void *values, cairn_error *error) {
    const cairn_property_reader reader = {memory, .read_custom = read_custom};
    return cairn_properties_read(properties, record, values, &reader, error);
}

static bool read_component(arena *memory, const component_type *type, const cairn_value *value,
                           void *component, cairn_error *error) {
    const cairn_property_reader reader = {
        memory, .read_custom = type->read_custom ? type->read_custom : read_custom};
    if (!cairn_properties_read(type->key.members, value, component, &reader, error))
        return false;
    const char *problem = type->find_problem ? type->find_problem(component) : NULL;
    return !problem || error_set(error, "%s", problem);
}

static bool read_custom(void *memory, const property *key, const cairn_value *value, void *object,
                        cairn_error *error) {
    void *member = property_member(key, object);
    if (key->type == PROPERTY_REFERENCE) {
        *(reference *)member = (reference){id_from_value(value), value_text(value)};
        return is_given(*(reference *)member) || error_set(error, "expected a name or an id");
    }

    const component_type *type = (const component_type *)key;
    bool is_list = key->type == PROPERTY_COMPONENT_LIST;
    if (is_list && value->type != CAIRN_VALUE_LIST)
        return error_set(error, "expected a list");
    char *items = arena_allocate(memory, (is_list ? value->count : 1) * type->size);
    if (!items)
        return error_out_of_memory(error);
    if (!is_list) {
        *(void **)member = items;
        return read_component(memory, type, value, items, error);
    }
    *(component_list *)member = (component_list){items, value->count};
    for (size_t i = 0; i < value->count; i++)
        if (!read_component(memory, type, &value->items[i], items + i * type->size, error))
            return error_prefix(error, "item %zu", i);
    return true;
}

bool properties_keep(arena *memory, const property *const *properties, const cairn_value *record,
                     cairn_value *given, void *values, cairn_error *error) {
    *given = value_copy(memory, record);
    value_remove(memory, given, "id");
    return memory->failed ? error_out_of_memory(error)
                          : properties_read(memory, properties, given, values, error);
}

static cairn_value in_order(arena *memory, const property *const *members,
                            const cairn_value *value) {
    cairn_value ordered = {.type = value->type};
    if (value->type == CAIRN_VALUE_RECORD)
        properties_add_in_order(memory, members, value, &ordered);
    else
        FOR_EACH_VALUE (item, value)
            value_add(memory, &ordered, NULL, in_order(memory, members, item));
    return ordered;
}

void properties_add_in_order(arena *memory, const property *const *properties,
                             const cairn_value *given, cairn_value *record) {
    FOR_EACH_PROPERTY (each, properties) {
        const cairn_value *value = value_find(given, each->name);
        if (value)
            value_add(memory, record, each->name,
                      each->members ? in_order(memory, each->members, value) : *value);
    }
}
