/* jansson's trees, for code that edits a document in place. They are read and written as values. */
#include "formats/error.h"
#include "formats/value.h"

#include <math.h>

cairn_value value_from_json(arena *memory, const json_t *json) {
    cairn_value value = VALUE_NULL;
    if (json_is_object(json)) {
        value = EMPTY_RECORD;
        cairn_value *items = value_make_items(memory, &value, json_object_size(json));
        void *member = json_object_iter((json_t *)json);
        for (size_t i = 0; i < value.count; i++) {
            items[i] = value_from_json(memory, json_object_iter_value(member));
            items[i].key = json_object_iter_key(member);
            member = json_object_iter_next((json_t *)json, member);
        }
    } else if (json_is_array(json)) {
        value = EMPTY_LIST;
        cairn_value *items = value_make_items(memory, &value, json_array_size(json));
        for (size_t i = 0; i < value.count; i++)
            items[i] = value_from_json(memory, json_array_get(json, i));
    } else if (json_is_string(json)) {
        value = VALUE_TEXT(json_string_value(json));
    } else if (json_is_integer(json)) {
        value = VALUE_INTEGER(json_integer_value(json));
    } else if (json_is_real(json)) {
        value = VALUE_NUMBER(json_real_value(json));
    } else if (json_is_boolean(json)) {
        value = VALUE_BOOLEAN(json_is_true(json));
    }
    return value;
}

static json_t *container_to_json(const cairn_value *value) {
    bool is_list = value->type == CAIRN_VALUE_LIST;
    json_t *json = is_list ? json_array() : json_object();
    FOR_EACH_VALUE (item, value) {
        if (is_list ? json_array_append_new(json, value_to_json(item))
                    : json_object_set_new(json, item->key, value_to_json(item))) {
            json_decref(json);
            return NULL;
        }
    }
    return json;
}

json_t *value_to_json(const cairn_value *value) {
    switch (value->type) {
    case CAIRN_VALUE_NULL:
        return json_null();
    case CAIRN_VALUE_BOOLEAN:
        return json_boolean(value->boolean);
    case CAIRN_VALUE_INTEGER:
        return json_integer(value->integer);
    case CAIRN_VALUE_NUMBER:
    case CAIRN_VALUE_FLOAT:
        return isfinite(value->number) ? json_real(value->number) : json_null();
    case CAIRN_VALUE_TEXT:
        return json_string(value->text);
    default:
        return container_to_json(value);
    }
}

json_t *json_parse(cairn_bytes text, cairn_error *error) {
    arena memory = {0};
    cairn_value value;
    json_t *tree = NULL;
    if (json_read(&memory, text, &value, error) && !(tree = value_to_json(&value)))
        error_out_of_memory(error);
    arena_release(&memory);
    return tree;
}

void json_write_value(json_writer *writer, const json_t *value, uint32_t lines_depth) {
    arena memory = {0};
    cairn_value converted = value_from_json(&memory, value);
    value_write_lines(writer, &converted, lines_depth);
    writer->failed |= memory.failed;
    arena_release(&memory);
}
