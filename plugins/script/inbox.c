#include "inbox.h"

#include <formats/error.h>
#include <formats/text.h>

enum { HELD_LIMIT = 512 }; /* more keys than any keyboard has */

void inbox_release(inbox *box) {
    buffer_release(&box->held);
    buffer_release(&box->keys);
    buffer_release(&box->events);
}

static key_change *keys_in(const byte_buffer *list, size_t *count) {
    *count = list->size / sizeof(key_change);
    return (key_change *)list->data;
}

const key_change *inbox_keys(const inbox *box, size_t *count) {
    return keys_in(&box->keys, count);
}

const cairn_event *inbox_events(const inbox *box, size_t *count) {
    *count = box->events.size / sizeof(cairn_event);
    return (const cairn_event *)box->events.data;
}

static key_change *find_held(const inbox *box, const char *name) {
    size_t count;
    key_change *held = keys_in(&box->held, &count);
    for (size_t i = 0; i < count; i++)
        if (!strcmp(held[i].name, name))
            return &held[i];
    return NULL;
}

bool inbox_is_held(const inbox *box, const char *name) {
    return find_held(box, name) != NULL;
}

static bool append_key(byte_buffer *list, const char *name, bool down, cairn_error *error) {
    key_change change = {.down = down};
    const cairn_bytes text = text_bytes(name);
    if (!text.size || text.size >= sizeof change.name || !text_is_utf8(text))
        return error_set(error, "a key's name is 1 to %zu bytes of UTF-8", sizeof change.name - 1);
    memcpy(change.name, name, text.size);
    list->failed = false; /* an earlier failure lost nothing */
    return buffer_append(list, &change, sizeof change) || error_out_of_memory(error);
}

static bool hold_key(inbox *box, const char *name, cairn_error *error) {
    if (box->held.size == HELD_LIMIT * sizeof(key_change))
        return error_set(error, "more than %d keys are down", HELD_LIMIT);
    return append_key(&box->held, name, true, error);
}

bool inbox_add_key(inbox *box, const char *name, bool down, cairn_error *error) {
    key_change *held = find_held(box, name);
    if (down == (held != NULL))
        return true;
    if (!append_key(&box->keys, name, down, error))
        return false;
    if (held) {
        box->held.size -= sizeof *held;
        memmove(held, held + 1, (size_t)(box->held.data + box->held.size - (uint8_t *)held));
    } else if (!hold_key(box, name, error)) {
        box->keys.size -= sizeof(key_change);
        return false;
    }
    return true;
}

bool inbox_add_events(inbox *box, const cairn_event *events, size_t count, uint32_t types) {
    for (size_t i = 0; i < count; i++)
        if (events[i].type <= CAIRN_EVENT_BREAK && types >> events[i].type & 1)
            buffer_append(&box->events, &events[i], sizeof *events);
    return !box->events.failed;
}

void inbox_mark_read(inbox *box) {
    buffer_clear(&box->keys);
    buffer_clear(&box->events);
}

bool inbox_is_empty(const inbox *box) {
    return !box->held.size && !box->keys.size && !box->events.size;
}

static void save_keys(json_writer *writer, const char *member, const byte_buffer *list) {
    size_t count;
    const key_change *keys = keys_in(list, &count);
    json_write_key(writer, member);
    json_begin_array(writer, JSON_ONE_LINE);
    for (size_t i = 0; i < count; i++) {
        json_begin_array(writer, JSON_ONE_LINE);
        json_write_string(writer, keys[i].name);
        json_write_boolean(writer, keys[i].down);
        json_end_array(writer);
    }
    json_end_array(writer);
}

void inbox_save(const inbox *box, json_writer *writer) {
    save_keys(writer, "held", &box->held);
    save_keys(writer, "keys", &box->keys);

    size_t count;
    const cairn_event *events = inbox_events(box, &count);
    json_write_key(writer, "events");
    json_begin_array(writer, count ? JSON_LINES : JSON_ONE_LINE);
    for (size_t i = 0; i < count; i++) {
        json_begin_array(writer, JSON_ONE_LINE);
        json_write_integer(writer, events[i].type);
        json_write_unsigned(writer, events[i].a);
        json_write_unsigned(writer, events[i].b);
        json_write_doubles(writer, events[i].point, 3);
        json_write_floats(writer, events[i].normal, 3);
        json_write_float(writer, events[i].speed);
        json_write_float(writer, events[i].impulse);
        json_end_array(writer);
    }
    json_end_array(writer);
}

static bool is_list_of(const cairn_value *value, size_t count) {
    return value_is(value, CAIRN_VALUE_LIST) && value->count == count;
}

static bool restore_keys(inbox *box, const cairn_value *list, bool held, cairn_error *error) {
    FOR_EACH_VALUE (key, list) {
        const char *name = value_text(value_at(key, 0));
        const cairn_value *down = value_at(key, 1);
        if (!is_list_of(key, 2) || !name || down->type != CAIRN_VALUE_BOOLEAN)
            return error_set(error, "a saved key is not [NAME, DOWN]");
        if (!(held ? hold_key(box, name, error)
                   : append_key(&box->keys, name, down->boolean, error)))
            return false;
    }
    return true;
}

static bool is_vector(const cairn_value *value) {
    return is_list_of(value, 3) && value_is_number(&value->items[0]) &&
           value_is_number(&value->items[1]) && value_is_number(&value->items[2]);
}

static bool restore_event(inbox *box, const cairn_value *saved, cairn_error *error) {
    enum { TYPE, A, B, POINT, NORMAL, SPEED, IMPULSE, FIELD_COUNT };
    const cairn_value *fields = is_list_of(saved, FIELD_COUNT) ? saved->items : NULL;
    if (!fields || fields[TYPE].type != CAIRN_VALUE_INTEGER ||
        value_id(&fields[TYPE]) > CAIRN_EVENT_BREAK || fields[A].type != CAIRN_VALUE_INTEGER ||
        fields[B].type != CAIRN_VALUE_INTEGER || !is_vector(&fields[POINT]) ||
        !is_vector(&fields[NORMAL]) || !value_is_number(&fields[SPEED]) ||
        !value_is_number(&fields[IMPULSE]))
        return error_set(error, "a saved event is not [TYPE, A, B, POINT, NORMAL, SPEED, IMPULSE]");
    cairn_event event = {.type = (cairn_event_type)fields[TYPE].integer,
                         .a = value_id(&fields[A]),
                         .b = value_id(&fields[B]),
                         .speed = (float)value_number(&fields[SPEED]),
                         .impulse = (float)value_number(&fields[IMPULSE])};
    for (int axis = 0; axis < 3; axis++) {
        event.point[axis] = value_number(&fields[POINT].items[axis]);
        event.normal[axis] = (float)value_number(&fields[NORMAL].items[axis]);
    }
    return inbox_add_events(box, &event, 1, UINT32_MAX) || error_out_of_memory(error);
}

bool inbox_restore(inbox *box, const cairn_value *section, cairn_error *error) {
    const cairn_value *events = value_get(section, "events");
    for (size_t i = 0; i < value_count(events); i++)
        if (!restore_event(box, value_at(events, i), error))
            return false;
    return restore_keys(box, value_get(section, "held"), true, error) &&
           restore_keys(box, value_get(section, "keys"), false, error);
}
