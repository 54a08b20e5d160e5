/* From the calls of cairn_network to requests in the outbox. */
#include "room/room.h"
#include "world/references.h"

#include <formats/error.h>
#include <formats/text.h>

static cairn_ticket submit(cairn_room *room, request *made, const char *refusal) {
    if (room->status.phase >= CAIRN_ROOM_FINISHING)
        refusal = "the shared world has ended";
    room->due = 0;
    return outbox_add(&room->requests, made, refusal, &room->news);
}

static cairn_ticket ask(cairn_room *room, message content, uint64_t series) {
    return submit(room, &(request){.content = content, .series = series}, NULL);
}

static cairn_bytes keep_clean(arena *memory, const char *text, size_t capacity) {
    char *clean = arena_allocate(memory, capacity);
    if (clean)
        message_clean_text(text_bytes(text ? text : ""), clean, capacity);
    return text_bytes(clean ? clean : "");
}

static void stamp_player(void *room, cairn_command *command) {
    if (command->op == CAIRN_OP_KEY)
        command->key.player = ((const cairn_room *)room)->status.player;
}

static cairn_command *keep_command(cairn_room *room, request *made, const cairn_command *command) {
    cairn_command *copy = arena_allocate(&made->memory, sizeof *copy);
    if (!copy)
        return NULL;
    *copy = command_copy(&made->memory, command);
    commands_visit(copy, stamp_player, room);
    made->command = copy;
    return copy;
}

/* A command that the host would drop this player for is refused here. */
static cairn_ticket submit_as_json(cairn_room *room, request *made, const cairn_command *command) {
    cairn_error error;
    byte_buffer json = {0};
    cairn_sink sink = buffer_sink(&json);
    size_t limit = room->status.is_host                    ? LARGEST_CHECKPOINT
                   : room->status.role == CAIRN_ROLE_BUILD ? LARGEST_COMMAND
                                                           : LARGEST_SMALL_COMMAND;
    bool is_sound =
        command_check(command, &error) &&
        (command_write(command, &sink) || error_set(&error, "it has no form in JSON")) &&
        (json.size <= limit ||
         error_set(&error, "it is %zu bytes, past the limit of %zu for a command from this player",
                   json.size, limit));
    if (is_sound) {
        made->content.data =
            (cairn_bytes){arena_copy(&made->memory, buffer_bytes(&json)), json.size};
        keep_command(room, made, command);
    }
    buffer_release(&json);
    return submit(room, made, is_sound ? NULL : error.message);
}

cairn_ticket room_edit(cairn_room *room, const char *label, uint64_t gesture,
                       const cairn_command *command) {
    request made = {.content = {MESSAGE_EDIT, .serial = gesture}, .series = gesture};
    made.content.name = keep_clean(&made.memory, label, CAIRN_LABEL_CAPACITY);
    return submit_as_json(room, &made, command);
}

static cairn_ticket send_key(cairn_room *room, uint64_t series, const cairn_command *key) {
    cairn_error error;
    request made = {.content.type = MESSAGE_KEY, .series = series};
    if (!command_check(key, &error))
        return submit(room, &made, error.message);
    double amount = command_key_amount(key);
    made.content.number = amount > 0 ? (uint64_t)fmax(1, round(amount * KEY_LEVELS)) : 0;
    made.content.name = keep_clean(&made.memory, key->name, KEY_NAME_CAPACITY);
    cairn_command rounded =
        command_key(made.content.name.data, 0, (double)made.content.number / KEY_LEVELS);
    keep_command(room, &made, &rounded);
    return submit(room, &made, NULL);
}

cairn_ticket room_send(cairn_room *room, uint64_t series, const cairn_command *command) {
    if (command->op == CAIRN_OP_KEY)
        return send_key(room, series, command);
    bool is_running = world_run(&room->world).state != CAIRN_RUN_STOPPED;
    request made = {.content = {MESSAGE_COMMAND, .flags = is_running ? FOR_RUN : 0},
                    .series = series};
    return submit_as_json(room, &made, command);
}

cairn_ticket room_cancel_gesture(cairn_room *room, uint64_t gesture) {
    return ask(room, (message){MESSAGE_CANCEL, .serial = gesture}, 0);
}

cairn_ticket room_undo(cairn_room *room) {
    return ask(room, (message){.type = MESSAGE_UNDO}, 0);
}

cairn_ticket room_redo(cairn_room *room) {
    return ask(room, (message){.type = MESSAGE_REDO}, 0);
}

cairn_ticket room_control(cairn_room *room, cairn_run_control control, double amount) {
    bool is_dragged = control == CAIRN_CONTROL_SEEK || control == CAIRN_CONTROL_SPEED;
    request made = {.content = {MESSAGE_CONTROL, .number = control, .amount = amount},
                    .series = is_dragged ? control : 0};
    return submit(room, &made, isfinite(amount) ? NULL : "the amount is not a finite number");
}

cairn_ticket room_take_machine(cairn_room *room, cairn_id part) {
    return ask(room, (message){MESSAGE_TAKE, .number = part}, 0);
}

cairn_ticket room_chat(cairn_room *room, const char *text) {
    request made = {.content.type = MESSAGE_CHAT};
    made.content.text = keep_clean(&made.memory, text, CAIRN_CHAT_CAPACITY);
    return submit(room, &made, NULL);
}
