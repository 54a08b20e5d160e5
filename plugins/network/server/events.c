/* The one order of events that every guest follows. */
#include "server/server.h"

#include <formats/log.h>

/* Seconds between checksums, which with the line's delay finds a divergence within one. */
static const double CHECK_INTERVAL = 0.7;

static void send_to_followers(server *self, const message *event) {
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++)
        if (self->seats[number].is_following)
            connection_write(&self->seats[number].line->wire, event);
}

void events_publish(server *self, const message *event) {
    send_to_followers(self, event);
    /* A guest who waits for a first checkpoint gets no events, but is still owed its answers. */
    if (event->flags & IS_ANSWER && event->player && !self->seats[event->player].is_following)
        seat_answer(self, event->player, "");
    else if (event->flags & IS_ANSWER)
        seat_note_answer(&self->seats[event->player], false);
    autosave_add(&self->saved, event);
    room_note_event(self->room, event, true);
    self->is_unchecked = true;
}

static bool has_followers(const server *self) {
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++)
        if (self->seats[number].is_following)
            return true;
    return false;
}

void events_check(server *self, bool may_differ) {
    self->is_unchecked = false;
    self->check_at = self->now + CHECK_INTERVAL;
    if (may_differ)
        autosave_interrupt(&self->saved);
    if (!has_followers(self))
        return;
    short_checksum sums;
    cairn_error error;
    if (!world_checksum(self->world, &sums, &error)) {
        host_log(self->world->host, CAIRN_LOG_WARNING, "the players' worlds cannot be compared: %s",
                 error.message);
        return;
    }
    bool is_playing = world_run(self->world).state == CAIRN_RUN_PLAYING;
    uint32_t flags = (may_differ ? MAY_DIFFER : 0) | (is_playing ? IS_PLAYING : 0);
    send_to_followers(self,
                      &(message){MESSAGE_CHECK, .flags = flags, .data = {&sums, sizeof sums}});
}
