#include "formats/value.h"

#include "formats/error.h"
#include "formats/hint.h"
#include "formats/number.h"
#include "formats/text.h"

const cairn_value *value_get(const cairn_value *record, const char *key) {
    if (value_is(record, CAIRN_VALUE_RECORD))
        FOR_EACH_VALUE (member, record)
            if (text_is_same(member->key, key))
                return member;
    return NULL;
}

bool value_equal(const cairn_value *a, const cairn_value *b) {
    if (value_is_number(a) && value_is_number(b))
        return value_number(a) == value_number(b);
    if (!a || !b)
        return a == b;
    if (a->type != b->type || value_count(a) != value_count(b))
        return false;
    if (a->type == CAIRN_VALUE_BOOLEAN)
        return a->boolean == b->boolean;
    if (a->type == CAIRN_VALUE_TEXT)
        return !strcmp(a->text, b->text);
    for (size_t i = 0; i < value_count(a); i++) {
        const cairn_value *item = &a->items[i];
        if (!value_equal(item,
                         a->type == CAIRN_VALUE_LIST ? &b->items[i] : value_get(b, item->key)))
            return false;
    }
    return true;
}

bool value_refuse(const cairn_value *value, const char *wanted, cairn_error *error) {
    if (!value)
        return error_set(error, "it is missing: it must be %s", wanted);
    if (value->type == CAIRN_VALUE_LIST)
        return error_set(error, "it must be %s, not an array of %u", wanted, value->count);
    const char *found = value_is_number(value)               ? "a number"
                        : value->type == CAIRN_VALUE_BOOLEAN ? (value->boolean ? "true" : "false")
                        : value->type == CAIRN_VALUE_TEXT    ? "a string"
                        : value->type == CAIRN_VALUE_RECORD  ? "an object"
                                                             : "null";
    return error_set(error, "it must be %s, not %s", wanted, found);
}

bool value_check_keys(const cairn_value *record, const char *const *keys, cairn_error *error) {
    if (!value_is(record, CAIRN_VALUE_RECORD))
        return value_refuse(record, "an object", error);
    FOR_EACH_VALUE (member, record) {
        const char *const *known = keys;
        while (*known && strcmp(*known, member->key) != 0)
            known++;
        if (*known)
            continue;
        word_hint hint = {.given = member->key};
        while (*keys)
            hint_offer(&hint, *keys++);
        return hint_refuse(&hint, "key", error);
    }
    return true;
}

cairn_value *value_make_items(arena *memory, cairn_value *container, size_t count) {
    cairn_value *items = count ? arena_allocate(memory, count * sizeof *items) : NULL;
    container->items = items;
    container->count = items ? (uint32_t)count : 0;
    return items;
}

cairn_value value_of_items(arena *memory, const cairn_value *items, size_t count) {
    cairn_value list = {.type = CAIRN_VALUE_LIST, .count = (uint32_t)count, .items = items};
    value_edit_items(memory, &list);
    return list;
}

cairn_value value_of_members(arena *memory, const keyed_value *members) {
    cairn_value record = EMPTY_RECORD;
    for (; members->key; members++)
        value_add(memory, &record, members->key, members->value);
    return record;
}

cairn_value value_of_doubles(arena *memory, const double *numbers, size_t count) {
    cairn_value list = EMPTY_LIST, *items = value_make_items(memory, &list, count);
    for (size_t i = 0; i < list.count; i++)
        items[i] = VALUE_NUMBER(numbers[i]);
    return list;
}

cairn_value value_of_floats(arena *memory, const float *numbers, size_t count) {
    cairn_value list = EMPTY_LIST, *items = value_make_items(memory, &list, count);
    for (size_t i = 0; i < list.count; i++)
        items[i] = VALUE_FLOAT(numbers[i]);
    return list;
}

void value_add(arena *memory, cairn_value *container, const char *key, cairn_value item) {
    cairn_value *items = arena_grow(memory, container->items, container->count, sizeof item);
    if (!items)
        return;
    container->items = items;
    item.key = key;
    items[container->count++] = item;
}

/* Moves a container's items to new memory, with `added` more at the end to be filled in. */
static cairn_value *renew_items(arena *memory, cairn_value *container, size_t added) {
    cairn_value old = *container, *items = value_make_items(memory, container, old.count + added);
    if (items && old.count)
        memcpy(items, old.items, old.count * sizeof *items);
    return items;
}

cairn_value *value_edit_items(arena *memory, cairn_value *container) {
    return value_count(container) ? renew_items(memory, container, 0) : NULL;
}

cairn_value *value_edit(arena *memory, cairn_value *record, const char *key) {
    bool is_there = value_get(record, key) && renew_items(memory, record, 0);
    return is_there ? (cairn_value *)value_get(record, key) : NULL;
}

void value_set(arena *memory, cairn_value *record, const char *key, cairn_value item) {
    cairn_value *member = value_edit(memory, record, key), *items;
    if (!member && value_is(record, CAIRN_VALUE_RECORD) && (items = renew_items(memory, record, 1)))
        member = &items[record->count - 1];
    item.key = key;
    if (member)
        *member = item;
}

void value_merge(arena *memory, cairn_value *record, cairn_value changes) {
    FOR_EACH_VALUE (change, &changes)
        value_set(memory, record, change->key, *change);
}

void value_append(arena *memory, cairn_value *list, cairn_value item) {
    cairn_value *items = value_is(list, CAIRN_VALUE_LIST) ? renew_items(memory, list, 1) : NULL;
    if (items)
        items[list->count - 1] = item;
}

void value_remove(arena *memory, cairn_value *record, const char *key) {
    cairn_value *member = value_edit(memory, record, key);
    if (member) {
        record->count--;
        memmove(member, member + 1,
                (size_t)(record->items + record->count - member) * sizeof *member);
    }
}

cairn_value value_copy_text(arena *memory, const char *text) {
    return text ? VALUE_TEXT(arena_copy(memory, text_bytes(text))) : VALUE_NULL;
}

cairn_value value_copy(arena *memory, const cairn_value *value) {
    cairn_value copy = *value;
    copy.key = NULL;
    if (value->type == CAIRN_VALUE_TEXT)
        copy.text = arena_copy(memory, text_bytes(value->text));
    cairn_value *items = value_count(value) ? value_make_items(memory, &copy, value->count) : NULL;
    for (size_t i = 0; items && i < copy.count; i++) {
        items[i] = value_copy(memory, &value->items[i]);
        if (value->type == CAIRN_VALUE_RECORD)
            items[i].key = arena_copy(memory, text_bytes(value->items[i].key));
    }
    return copy;
}

static void write_container(json_writer *writer, const cairn_value *value, uint32_t lines_depth) {
    bool is_list = value->type == CAIRN_VALUE_LIST;
    bool is_flat = is_list && !(value->count && value->items[0].type >= CAIRN_VALUE_LIST);
    (is_list ? json_begin_array
             : json_begin_object)(writer, lines_depth && !is_flat ? JSON_LINES : JSON_ONE_LINE);
    FOR_EACH_VALUE (item, value) {
        if (!is_list)
            json_write_key(writer, item->key);
        value_write_lines(writer, item, lines_depth - (lines_depth > 0));
    }
    (is_list ? json_end_array : json_end_object)(writer);
}

/* Returns the length of its digits. */
static size_t format_number(const cairn_value *value, char text[NUMBER_TEXT_CAPACITY + 1]) {
    if (value->type == CAIRN_VALUE_NUMBER)
        return number_format_double(value->number, text);
    if (value->type == CAIRN_VALUE_FLOAT)
        return number_format_float((float)value->number, text);
    size_t sign = value->integer < 0;
    text[0] = '-';
    uint64_t bits = (uint64_t)value->integer;
    return sign + number_format_unsigned(sign ? -bits : bits, text + sign);
}

void value_write_lines(json_writer *writer, const cairn_value *value, uint32_t lines_depth) {
    char digits[NUMBER_TEXT_CAPACITY + 1];
    if (value->type >= CAIRN_VALUE_LIST)
        write_container(writer, value, lines_depth);
    else if (value->type == CAIRN_VALUE_TEXT)
        json_write_string(writer, value->text);
    else if (value_is_number(value))
        json_write_raw(writer, (cairn_bytes){digits, format_number(value, digits)});
    else if (value->type == CAIRN_VALUE_BOOLEAN)
        json_write_raw(writer, text_bytes(value->boolean ? "true" : "false"));
    else
        json_write_raw(writer, text_bytes("null"));
}

void value_write_releasing(json_writer *writer, const char *key, cairn_value value, arena *memory) {
    writer->failed |= memory->failed;
    if (key)
        json_write_key(writer, key);
    value_write(writer, &value);
    arena_release(memory);
}

bool value_print(const cairn_value *value, uint32_t lines_depth, byte_buffer *text) {
    cairn_sink sink = buffer_sink(text);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_LINES);
    value_write_lines(&writer, value, lines_depth);
    json_write_newline(&writer);
    return json_writer_finish(&writer);
}
