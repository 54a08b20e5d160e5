#include "room/room.h"

#include <formats/error.h>

/* Seconds between sendings of a presence that changes, and of one that may have been lost. */
static const double PRESENCE_INTERVAL = 0.1, PRESENCE_REPEAT = 1;

void room_set_phase(cairn_room *room, cairn_room_phase phase, double progress) {
    cairn_room_status *status = &room->status;
    if (room_has_ended(room))
        return;
    status->revision += status->phase != phase || status->progress != progress;
    status->phase = phase;
    status->progress = progress;
}

void room_end(cairn_room *room, const char *failure) {
    if (room_has_ended(room))
        return;
    if (failure)
        error_set(&room->status.failure, "%s", failure);
    room_set_phase(room, failure ? CAIRN_ROOM_FAILED : CAIRN_ROOM_FINISHED, 1);
    outbox_refuse_all(&room->requests, "the shared world has ended", &room->news);
}

void room_tell(cairn_room *room, cairn_news_kind kind, uint32_t number, cairn_bytes text) {
    cairn_error clean;
    message_clean_text(text, clean.message,
                       kind == CAIRN_NEWS_CHAT ? CAIRN_CHAT_CAPACITY : sizeof clean.message);
    news_add(&room->news, (cairn_news){.kind = kind,
                                       .player = number,
                                       .name = room->players[number].name,
                                       .text = clean.message});
}

static bool hear_of_player(cairn_room *room, const message *content) {
    player *subject = &room->players[content->player];
    if (content->number > CAIRN_ROLE_WATCH)
        return false;
    bool is_new = !subject->is_there;
    subject->is_there = true;
    subject->is_ready = content->flags & IS_READY;
    subject->role = (cairn_role)content->number;
    subject->machine = content->serial;
    message_clean_text(content->name, subject->name, sizeof subject->name);
    if (content->player == room->status.player)
        room->status.role = subject->role;
    else if (is_new && !(content->flags & WAS_THERE))
        room_tell(room, CAIRN_NEWS_JOINED, content->player, (cairn_bytes){0});
    return true;
}

static bool hear_presence(cairn_room *room, const message *content) {
    presence *shown = &room->players[content->player].shown;
    if (content->data.size > sizeof shown->bytes)
        return false;
    if (!room->players[content->player].is_there)
        return true;
    room->status.revision += shown->size != content->data.size ||
                             memcmp(shown->bytes, content->data.data, shown->size) != 0;
    memcpy(shown->bytes, content->data.data, content->data.size);
    shown->size = content->data.size;
    shown->serial++;
    return true;
}

static bool hear_answer(cairn_room *room, const message *content) {
    cairn_error refusal;
    message_clean_text(content->text, refusal.message, sizeof refusal.message);
    return outbox_answer(&room->requests, refusal.message, NULL, &room->news);
}

bool room_hear(cairn_room *room, const message *content) {
    cairn_room_status *status = &room->status;
    switch (content->type) {
    case MESSAGE_PRESENCE:
        return hear_presence(room, content);
    case MESSAGE_ANSWER:
        return hear_answer(room, content);
    case MESSAGE_SAID:
        room_tell(room, CAIRN_NEWS_CHAT, content->player, content->text);
        return true;
    case MESSAGE_HALTED:
        room_tell(room, CAIRN_NEWS_HALTED, 0, content->text);
        return true;
    case MESSAGE_PLAYER:
        status->revision++;
        return hear_of_player(room, content);
    case MESSAGE_LEFT:
        status->revision++;
        room_tell(room, CAIRN_NEWS_LEFT, content->player, content->text);
        room->players[content->player] =
            (player){.shown.serial = room->players[content->player].shown.serial};
        return true;
    case MESSAGE_LABELS:
        status->revision++;
        message_clean_text(content->name, status->undo_label, sizeof status->undo_label);
        message_clean_text(content->text, status->redo_label, sizeof status->redo_label);
        return true;
    default:
        return false;
    }
}

static void keep_gesture(cairn_room *room, uint64_t gesture, const cairn_command *inverse) {
    kept_command *kept = &room->gesture_inverse;
    arena_release(&kept->memory);
    if (gesture && inverse)
        kept->command = command_copy(&kept->memory, inverse);
    room->gesture = inverse && !kept->memory.failed ? gesture : 0;
}

bool room_note_event(cairn_room *room, const message *event, bool was_taken) {
    if (event->type == MESSAGE_RUN && event->number == CAIRN_CONTROL_SPEED) {
        room->status.speed = fmin(fmax(event->amount, SLOWEST_SPEED), FASTEST_SPEED);
        room->status.revision++;
    }
    if (event->type == MESSAGE_RUN && event->flags & ENDS_GESTURES)
        keep_gesture(room, 0, NULL);
    if ((event->type != MESSAGE_CHANGE && event->type != MESSAGE_PRESS) ||
        event->player != room->status.player)
        return true;
    bool is_edit = event->type == MESSAGE_CHANGE && event->flags & IS_EDIT;
    const cairn_command *inverse =
        is_edit && was_taken && event->data.size ? world_last_inverse(&room->world) : NULL;
    /* A gesture's edits all reverse to the same world, so an older inverse serves for a skipped
     * one. */
    if (is_edit && (was_taken || !event->data.size || event->serial != room->gesture))
        keep_gesture(room, event->serial, inverse);
    return !(event->flags & IS_ANSWER) || outbox_answer(&room->requests, "", inverse, &room->news);
}

bool room_presence_is_due(cairn_room *room, double now, message *content) {
    const presence *own = &room->own_presence;
    double due = room->presence_sent_at +
                 (own->serial != room->presence_sent ? PRESENCE_INTERVAL : PRESENCE_REPEAT);
    if (!own->serial)
        return false;
    if (now < due) {
        room_wake_at(room, due);
        return false;
    }
    room->presence_sent = own->serial;
    room->presence_sent_at = now;
    *content = (message){MESSAGE_PRESENCE, room->status.player, .data = {own->bytes, own->size}};
    return true;
}
