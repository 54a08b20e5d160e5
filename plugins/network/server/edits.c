/* The requests that change the world. The host takes each change from the very bytes that it then
 * hands on, and hands on none that its world refuses. */
#include "server/server.h"
#include "world/footprint.h"

#include <formats/error.h>
#include <formats/text.h>

/* Seconds within which the drivers follow an edit, which may have joined or parted machines. */
static const double TIDY_DELAY = 0.25;

/* A command that is on its way into the world. */
typedef struct change {
    arena memory;
    cairn_command command;
    byte_buffer json, given_ids;
    uint32_t player;
    bool is_all_keys, has_keys, has_long_key;
} change;

static void stamp_key(void *context, cairn_command *command) {
    change *made = context;
    made->is_all_keys &= command->op == CAIRN_OP_KEY;
    if (command->op != CAIRN_OP_KEY)
        return;
    made->has_keys = true;
    made->has_long_key |= strlen(command->name) >= KEY_NAME_CAPACITY;
    command->key.player = made->player;
}

/* Release its memory even after a failure. */
static bool change_read(change *made, uint32_t number, cairn_bytes json, cairn_error *error) {
    *made = (change){.json.memory = &made->memory, .player = number, .is_all_keys = true};
    if (!command_parse(&made->memory, json, &made->command, error))
        return false;
    commands_visit(&made->command, stamp_key, made);
    return !made->has_long_key ||
           error_set(error, "a key's name is past the limit of %d bytes", KEY_NAME_CAPACITY - 1);
}

/* Settles its ids and names, and has the world take it as the `data` of the event, which stays
 * empty if that fails. */
static bool change_take(server *self, change *made, message *event, cairn_error *error) {
    byte_buffer *known_ids = &self->seats[made->player].provisional_ids;
    cairn_sink sink = buffer_sink(&made->json);
    if (!provisional_settle(self->world, &self->references, &self->ids, known_ids, &made->memory,
                            &made->command, &made->given_ids, error))
        return false;
    if (!command_write(&made->command, &sink))
        return error_out_of_memory(error);
    message taken = *event;
    taken.data = buffer_bytes(&made->json);
    if (!world_take_event(self->world, &taken, error))
        return false;
    provisional_remember(known_ids, &made->given_ids);
    event->data = taken.data;
    event->flags |= IS_ANSWER;
    return true;
}

static byte_buffer encode_last_inverse(const server *self) {
    byte_buffer json = {0};
    cairn_sink sink = buffer_sink(&json);
    const cairn_command *inverse = world_last_inverse(self->world);
    json.failed |= !inverse || !command_write(inverse, &sink);
    return json;
}

static void publish_edit(server *self, const message *event) {
    events_publish(self, event);
    seat_update_labels(self, event->player);
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++)
        if (self->room->players[number].machine)
            self->tidy_at = fmin(self->tidy_at, self->now + TIDY_DELAY);
}

/* Takes back the player's last edit if it is of the event's gesture, and returns the JSON that did.
 * An edit that cannot be taken back any more stays, as one of its own. */
static byte_buffer take_back(server *self, const message *event) {
    ledger *history = server_history(self);
    ledger_entry *last = ledger_next(history, event->player, true);
    byte_buffer reversal = {0};
    if (!event->serial || !last || last->gesture != event->serial)
        return reversal;
    message taken = *event;
    taken.text = buffer_bytes(&last->reversal);
    cairn_error error;
    last->gesture = 0;
    if (!world_take_event(self->world, &taken, &error))
        return reversal;
    reversal = last->reversal;
    last->reversal = (byte_buffer){0};
    ledger_remove(history, last);
    return reversal;
}

static void enter_edit(server *self, const message *event, const cairn_command *command) {
    ledger_entry entry = {event->player, .gesture = event->serial,
                          .reversal = encode_last_inverse(self),
                          .footprint = footprint_of(self->world, &self->references, command,
                                                    world_last_inverse(self->world))};
    memcpy(entry.author, self->room->players[event->player].name, sizeof entry.author);
    message_clean_text(event->name, entry.label, sizeof entry.label);
    ledger_add(server_history(self), &entry);
}

bool edits_apply(server *self, uint32_t number, const message *asked, cairn_error *error) {
    char label[CAIRN_LABEL_CAPACITY];
    message_clean_text(asked->name, label, sizeof label);
    message event = {MESSAGE_CHANGE, number, IS_EDIT, .serial = asked->serial,
                     .name = text_bytes(*label ? label : "Edit")};
    byte_buffer reversal = take_back(self, &event);
    change made;
    bool done =
        change_read(&made, number, asked->data, error) && change_take(self, &made, &event, error);
    if (done)
        enter_edit(self, &event, &made.command);
    event.text = buffer_bytes(&reversal);
    if (done || reversal.size)
        publish_edit(self, &event);
    buffer_release(&reversal);
    arena_release(&made.memory);
    return done;
}

bool edits_cancel(server *self, uint32_t number, const message *asked, cairn_error *error) {
    (void)error;
    message event = {MESSAGE_CHANGE, number, IS_EDIT | IS_ANSWER, .serial = asked->serial,
                     .name = text_bytes("Cancel")};
    byte_buffer reversal = take_back(self, &event);
    event.text = buffer_bytes(&reversal);
    if (reversal.size)
        publish_edit(self, &event);
    else
        seat_answer(self, number, "");
    buffer_release(&reversal);
    return true;
}

static bool try_reversal(server *self, const ledger_entry *entry, const message *event,
                         cairn_error *error) {
    const ledger_entry *obstacle = ledger_find_obstacle(server_history(self), entry);
    if (obstacle)
        return error_set(error, "%s has since changed or used the same thing, in \"%s\"",
                         *obstacle->author ? obstacle->author : "the host", obstacle->label);
    id_source_follow(&self->ids, self->world);
    return world_take_event(self->world, event, error);
}

bool edits_reverse(server *self, uint32_t number, const message *asked, cairn_error *error) {
    bool undo = asked->type == MESSAGE_UNDO;
    const char *verb = undo ? "undo" : "redo";
    ledger *history = server_history(self);
    for (ledger_entry *entry; (entry = ledger_next(history, number, undo));) {
        char label[CAIRN_LABEL_CAPACITY + sizeof "Undo "];
        snprintf(label, sizeof label, "%s %s", undo ? "Undo" : "Redo", entry->label);
        message event = {MESSAGE_CHANGE, number, IS_EDIT | IS_ANSWER, .name = text_bytes(label),
                         .data = buffer_bytes(&entry->reversal)};
        if (try_reversal(self, entry, &event, error)) {
            byte_buffer used = entry->reversal;
            entry->reversal = (byte_buffer){0};
            ledger_reverse(history, entry, encode_last_inverse(self));
            publish_edit(self, &event);
            buffer_release(&used);
            return true;
        }
        if (!entry->was_refused) {
            entry->was_refused = true;
            return error_set(error, "cannot %s \"%s\": %s. To pass over it, %s again", verb,
                             entry->label, error->message, verb);
        }
        ledger_disown(history, entry);
        seat_update_labels(self, number);
    }
    seat_answer(self, number, "");
    return true;
}

static bool take_command(server *self, change *made, bool is_for_run, cairn_error *error) {
    bool is_running = server_is_running(self);
    if (!made->is_all_keys && self->room->players[made->player].role != CAIRN_ROLE_BUILD)
        return error_set(error, "the host lets you drive, but not build");
    if (!is_running && (made->has_keys || is_for_run)) {
        seat_answer(self, made->player, "");
        return true;
    }
    message event = {.type = MESSAGE_CHANGE, .player = made->player};
    if (!change_take(self, made, &event, error))
        return false;
    events_publish(self, &event);
    self->saved.has_edit |= !is_running; /* it has changed the world as built */
    return true;
}

bool edits_command(server *self, uint32_t number, const message *asked, cairn_error *error) {
    change made;
    bool done = change_read(&made, number, asked->data, error) &&
                take_command(self, &made, asked->flags & FOR_RUN, error);
    arena_release(&made.memory);
    return done;
}

bool edits_key(server *self, uint32_t number, const message *asked, cairn_error *error) {
    if (!server_is_running(self)) {
        seat_answer(self, number, "");
        return true;
    }
    char name[KEY_NAME_CAPACITY];
    message_clean_text(asked->name, name, sizeof name);
    machines_tidy(self);
    const message event = {MESSAGE_PRESS, number, IS_ANSWER, .number = asked->number,
                           .name = text_bytes(name)};
    if (!world_take_event(self->world, &event, error))
        return false;
    events_publish(self, &event);
    return true;
}
