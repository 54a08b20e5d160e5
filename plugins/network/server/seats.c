/* Telling players things, and their leaving. */
#include "server/server.h"

#include <formats/error.h>
#include <formats/shared.h>
#include <formats/text.h>
#include <stdlib.h>

void seat_tell(server *self, uint32_t number, const message *content) {
    if (!number)
        room_hear(self->room, content);
    else if (self->seats[number].line)
        connection_write(&self->seats[number].line->wire, content);
}

void seats_tell(server *self, const message *content) {
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++)
        seat_tell(self, number, content);
}

message seat_describe(const server *self, uint32_t number) {
    const player *subject = &self->room->players[number];
    return (message){MESSAGE_PLAYER,
                     number,
                     subject->is_ready ? IS_READY : 0,
                     .number = subject->role,
                     .serial = subject->machine,
                     .name = text_bytes(subject->name)};
}

void seat_announce(server *self, uint32_t number) {
    player copy = self->room->players[number]; /* since the host's room takes the name too */
    message content = seat_describe(self, number);
    content.name = text_bytes(copy.name);
    seats_tell(self, &content);
    self->tidy_at = 0;
}

void seat_note_answer(seat *self, bool was_refused) {
    self->answered++;
    self->refusals = self->refusals << 1 | was_refused;
}

void seat_answer(server *self, uint32_t number, const char *refusal) {
    seat_note_answer(&self->seats[number], *refusal);
    seat_tell(self, number, &(message){MESSAGE_ANSWER, .text = text_bytes(refusal)});
}

void seat_update_labels(server *self, uint32_t number) {
    seat *own = &self->seats[number];
    const ledger_entry *undone = ledger_next(server_history(self), number, true);
    const ledger_entry *redone = ledger_next(server_history(self), number, false);
    const char *undo = undone ? undone->label : "", *redo = redone ? redone->label : "";
    if (!strcmp(own->undo_label, undo) && !strcmp(own->redo_label, redo))
        return;
    snprintf(own->undo_label, sizeof own->undo_label, "%s", undo);
    snprintf(own->redo_label, sizeof own->redo_label, "%s", redo);
    seat_tell(self, number,
              &(message){MESSAGE_LABELS, .name = text_bytes(undo), .text = text_bytes(redo)});
}

void seat_dismiss(server *self, uint32_t number, const char *format, ...) {
    if (!number || number >= CAIRN_MOST_PLAYERS || !self->room->players[number].is_there ||
        *self->seats[number].dismissal.message)
        return;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&self->seats[number].dismissal, format, arguments);
    va_end(arguments);
    self->room->due = 0;
}

void link_close(server *self, guest_link *closed) {
    self->links[(uint8_t)closed->wire.id] = NULL;
    connection_release(&closed->wire);
    free(closed);
}

void seat_unlink(server *self, uint32_t number) {
    seat *own = &self->seats[number];
    if (own->line)
        link_close(self, own->line);
    shared_release(own->download);
    buffer_release(&own->requests);
    own->line = NULL;
    own->download = NULL;
    own->unanswered = 0;
    own->wants_checkpoint = own->is_following = own->has_world = false;
    *own->undo_label = *own->redo_label = 0;
}

void seat_vacate(server *self, uint32_t number, const char *reason) {
    seat *own = &self->seats[number];
    if (own->line)
        connection_bid_farewell(&own->line->wire, &self->room->network, self->now, reason);
    seat_unlink(self, number);
    seats_tell(self, &(message){MESSAGE_LEFT, number, .text = text_bytes(reason)});
    ledger_disown_all(&self->built_history, number);
    ledger_disown_all(&self->run_history, number);
    buffer_release(&own->provisional_ids);
    *own = (seat){0};
    self->tidy_at = 0;
}
