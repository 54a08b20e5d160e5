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

static bool restore_keys(inbox *box, const json_t *list, bool held, cairn_error *error) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name;
        int down;
        if (json_unpack(json_array_get(list, i), "[sb!]", &name, &down))
            return error_set(error, "a saved key is not [NAME, DOWN]");
        if (!(held ? hold_key(box, name, error) : append_key(&box->keys, name, down, error)))
            return false;
    }
    return true;
}

static bool restore_event(inbox *box, json_t *saved, cairn_error *error) {
    cairn_event event = {0};
    json_int_t type, a, b;
    double normal[3], speed, impulse;
    if (json_unpack(saved, "[III[FFF!][FFF!]FF!]", &type, &a, &b, &event.point[0], &event.point[1],
                    &event.point[2], &normal[0], &normal[1], &normal[2], &speed, &impulse) ||
        type < 0 || type > CAIRN_EVENT_BREAK)
        return error_set(error, "a saved event is not [TYPE, A, B, POINT, NORMAL, SPEED, IMPULSE]");
    event.type = (cairn_event_type)type;
    event.a = (cairn_id)a;
    event.b = (cairn_id)b;
    event.speed = (float)speed;
    event.impulse = (float)impulse;
    for (int axis = 0; axis < 3; axis++)
        event.normal[axis] = (float)normal[axis];
    return inbox_add_events(box, &event, 1, UINT32_MAX) || error_out_of_memory(error);
}

bool inbox_restore(inbox *box, json_t *section, cairn_error *error) {
    const json_t *events = json_object_get(section, "events");
    for (size_t i = 0; i < json_array_size(events); i++)
        if (!restore_event(box, json_array_get(events, i), error))
            return false;
    return restore_keys(box, json_object_get(section, "held"), true, error) &&
           restore_keys(box, json_object_get(section, "keys"), false, error);
}
