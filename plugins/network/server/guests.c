/* The traffic with players who are in, and the limits on it. */
#include "server/server.h"

#include <formats/text.h>

/* Bytes of presences that one guest is sent, which in a full room leaves each less often. */
#define PRESENCE_RATE ((rate_limit){.per_second = 2000, .burst = LARGEST_PACKET / 2.0})
enum { PRESENCE_OVERHEAD = 6 }; /* bytes of its message */

static bool hear_extra(server *self, uint32_t number, cairn_bytes extra) {
    byte_reader reader = reader_over(extra);
    for (message content; reader_remaining(&reader);) {
        if (message_read(&reader, extra.size, &content) != MESSAGE_WHOLE)
            return false;
        content.player = number;
        if (content.type == MESSAGE_FAREWELL)
            seat_dismiss(self, number, "the player has left");
        else if (content.type != MESSAGE_PRESENCE || !room_hear(self->room, &content))
            return false;
    }
    return true;
}

static bool hear_message(server *self, uint32_t number, const message *content) {
    seat *own = &self->seats[number];
    if (message_is_request(content->type)) {
        if (++own->unanswered > MOST_UNANSWERED)
            seat_dismiss(self, number, "the player passed the limit of %d unanswered requests",
                         MOST_UNANSWERED);
        message_write(content, &own->requests);
    } else if (content->type == MESSAGE_READY) {
        own->has_world = own->is_following;
        if (own->outdated == UINT64_MAX && !own->download)
            own->outdated = own->answered + own->unanswered;
    } else if (content->type == MESSAGE_BEHIND) {
        downloads_request(self, number, content->flags & HAS_DIVERGED);
    } else if (content->type == MESSAGE_REPORT) {
        if (bucket_take(&own->chat, CHAT_RATE, 1, self->now))
            room_tell(self->room, CAIRN_NEWS_DIVERGED, number, content->text);
    } else {
        return false;
    }
    return true;
}

void guests_hear(server *self, uint32_t number, cairn_bytes extra) {
    seat *own = &self->seats[number];
    own->heard_at = self->now;
    if (!bucket_take(&own->datagrams, DATAGRAM_RATE, 1, self->now))
        seat_dismiss(self, number, "the player passed the limit of %g datagrams a second",
                     DATAGRAM_RATE.per_second);
    size_t limit = own->has_built ? LARGEST_COMMAND : LARGEST_SMALL_COMMAND;
    bool is_sense = hear_extra(self, number, extra);
    while (is_sense && !*own->dismissal.message) {
        message content;
        message_outcome outcome =
            connection_read(&own->line->wire, limit + MESSAGE_MARGIN, &content);
        if (outcome == MESSAGE_PARTIAL)
            return;
        if (outcome == MESSAGE_OVERSIZE)
            seat_dismiss(self, number, "the player passed the limit of %zu bytes in a command",
                         limit);
        else if (outcome == MESSAGE_MALFORMED)
            is_sense = false;
        else if (!bucket_take(&own->messages, MESSAGE_RATE, 1, self->now))
            seat_dismiss(self, number, "the player passed the limit of %g messages a second",
                         MESSAGE_RATE.per_second);
        else if (!bucket_take(&own->bytes, BYTE_RATE,
                              (double)(content.name.size + content.text.size + content.data.size),
                              self->now))
            seat_dismiss(self, number, "the player passed the limit of %.0f bytes a second",
                         BYTE_RATE.per_second);
        else
            is_sense = hear_message(self, number, &content);
    }
    if (!is_sense)
        seat_dismiss(self, number, "the player sent nonsense");
}

/* The others take turns, so that each is passed on as often as the allowance lets it be. */
static void pass_on_presences(server *self, uint32_t number) {
    seat *own = &self->seats[number];
    byte_buffer *extra = &own->line->wire.extra;
    for (uint32_t tries = 0; tries < CAIRN_MOST_PLAYERS; tries++, own->presence_turn++) {
        uint32_t other = own->presence_turn % CAIRN_MOST_PLAYERS;
        const player *subject = &self->room->players[other];
        if (other == number || !subject->is_there || own->presences[other] == subject->shown.serial)
            continue;
        size_t size = subject->shown.size + PRESENCE_OVERHEAD;
        if (extra->size + size > LARGEST_PACKET / 2 ||
            !bucket_take(&own->presence_bytes, PRESENCE_RATE, (double)size, self->now))
            return;
        own->presences[other] = subject->shown.serial;
        message_write(&(message){MESSAGE_PRESENCE, other,
                                 .data = {subject->shown.bytes, subject->shown.size}},
                      extra);
    }
}

static void watch_line(server *self, uint32_t number) {
    seat *own = &self->seats[number];
    player *subject = &self->room->players[number];
    double silence = self->now - own->heard_at;
    const channel *stream = own->line ? &own->line->wire.stream : NULL;
    if (stream && (channel_backlog(stream) > LARGEST_BACKLOG || stream->outgoing.failed ||
                   own->requests.failed))
        seat_unlink(self, number);
    if (silence > VACATE_AFTER)
        seat_dismiss(self, number, "the player's line dropped");
    bool is_heard = seat_is_heard(self, number), is_ready = own->has_world && is_heard;
    if (own->was_heard && !is_heard)
        self->tidy_at = 0;
    own->was_heard = is_heard;
    if (is_ready != subject->is_ready) {
        subject->is_ready = is_ready;
        seat_announce(self, number);
    }
}

void guests_serve(server *self) {
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++) {
        if (!self->room->players[number].is_there)
            continue;
        watch_line(self, number);
        if (*self->seats[number].dismissal.message) {
            cairn_error reason = self->seats[number].dismissal;
            seat_vacate(self, number, reason.message);
        }
    }
    double now = room_clock(self->room);
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++) {
        if (!self->seats[number].line || self->now - self->seats[number].heard_at > QUIET_AFTER)
            continue;
        connection *wire = &self->seats[number].line->wire;
        if (now >= wire->stream.last_sent + wire->stream.interval)
            pass_on_presences(self, number);
        room_wake_at(self->room, connection_flush(wire, &self->room->network, now));
    }
}
