#include "inbox.h"

#include "saving/saving.h"

#include <formats/command.h>
#include <formats/error.h>
#include <formats/text.h>

enum { HELD_LIMIT = 4096 }; /* as many as the scene lets all players hold */

void inbox_release(inbox *box) {
    buffer_release(&box->held);
    buffer_release(&box->keys);
    buffer_release(&box->events);
}

static key_change *find_held(const inbox *box, const char *name, uint32_t player) {
    FOR_EACH_IN (key_change, held, &box->held)
        if (held->player == player && !strcmp(held->name, name))
            return held;
    return NULL;
}

static bool append_key(byte_buffer *list, const char *name, cairn_key_press press,
                       cairn_error *error) {
    key_change change = {.amount = press.amount, .player = press.player};
    const cairn_bytes text = text_bytes(name);
    if (!text.size || text.size >= sizeof change.name || !text_is_utf8(text))
        return error_set(error, "a key's name is 1 to %zu bytes of UTF-8", sizeof change.name - 1);
    memcpy(change.name, name, text.size);
    list->failed = false; /* an earlier failure lost nothing */
    return buffer_append(list, &change, sizeof change) || error_out_of_memory(error);
}

static bool hold_key(inbox *box, const char *name, cairn_key_press press, cairn_error *error) {
    if (box->held.size == HELD_LIMIT * sizeof(key_change))
        return error_set(error, "more than %d keys are down", HELD_LIMIT);
    return append_key(&box->held, name, press, error);
}

bool inbox_add_key(inbox *box, const char *name, cairn_key_press press, cairn_error *error) {
    if (!command_check_key_press(press, error))
        return false;
    key_change *held = find_held(box, name, press.player);
    if (held && press.amount > 0)
        held->amount = press.amount;
    if ((press.amount > 0) == (held != NULL))
        return true;
    if (!append_key(&box->keys, name, press, error))
        return false;
    if (held) {
        LIST_ERASE(&box->held, key_change, held - LIST_ITEMS(&box->held, key_change), 1);
    } else if (!hold_key(box, name, press, error)) {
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

static cairn_value save_keys(arena *memory, const byte_buffer *list) {
    cairn_value keys = EMPTY_LIST;
    FOR_EACH_IN (key_change, key, list) {
        cairn_value saved = LIST_OF(memory, VALUE_TEXT(key->name), VALUE_BOOLEAN(key->amount > 0));
        if (key->player || (key->amount > 0 && key->amount < 1))
            value_append(memory, &saved,
                         RECORD_OF(memory, {"amount", VALUE_NUMBER(key->amount)},
                                   {"player", VALUE_INTEGER(key->player)}));
        value_add(memory, &keys, NULL, saved);
    }
    return keys;
}

void inbox_save(const inbox *box, json_writer *writer) {
    arena memory = {0};
    cairn_value events = EMPTY_LIST;
    FOR_EACH_IN (cairn_event, event, &box->events)
        value_add(&memory, &events, NULL,
                  LIST_OF(&memory, VALUE_INTEGER(event->type), VALUE_INTEGER(event->a),
                          VALUE_INTEGER(event->b), value_of_doubles(&memory, event->point, 3),
                          value_of_floats(&memory, event->normal, 3), VALUE_FLOAT(event->speed),
                          VALUE_FLOAT(event->impulse)));
    value_write_member(writer, "held", save_keys(&memory, &box->held));
    value_write_member(writer, "keys", save_keys(&memory, &box->keys));
    json_write_key(writer, "events");
    value_write_lines(writer, &events, 1);
    writer->failed |= memory.failed;
    arena_release(&memory);
}

static bool is_list_of(const cairn_value *value, size_t count) {
    return value_is(value, CAIRN_VALUE_LIST) && value->count == count;
}

static bool restore_keys(inbox *box, const cairn_value *list, bool held, cairn_error *error) {
    FOR_EACH_VALUE (key, list) {
        const char *name = value_text(value_at(key, 0));
        const cairn_value *down = value_at(key, 1);
        if (!(is_list_of(key, 2) || is_list_of(key, 3)) || !name ||
            down->type != CAIRN_VALUE_BOOLEAN)
            return error_set(error, "a saved key is not [NAME, DOWN]");
        cairn_key_press press = {.amount = held || down->boolean};
        if (!command_read_key_press(value_at(key, 2), &press, error) ||
            !(held ? hold_key(box, name, press, error)
                   : append_key(&box->keys, name, press, error)))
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
    FOR_EACH_VALUE (event, value_get(section, "events"))
        if (!restore_event(box, event, error))
            return false;
    return restore_keys(box, value_get(section, "held"), true, error) &&
           restore_keys(box, value_get(section, "keys"), false, error);
}
