/* The one order of events that every guest follows. */
#include "server/server.h"

#include <formats/log.h>

/* Seconds between checksums, which with the line's delay finds a divergence within one. */
static const double CHECK_INTERVAL = 0.7;
/* A whole checksum takes about 5 µs a part. For each so many parts, one that is brief goes between
 * two of those, which keeps their cost under 2% of the time while the run plays, and under 15%
 * while there are no steps to take. A difference that only a whole one shows has not yet moved
 * anything. */
enum { PARTS_PER_BRIEF_CHECK = 2000, STILL_PARTS_PER_BRIEF_CHECK = 20000 };

/* A guest for whom too much would wait gets no more events until its next checkpoint, which is
 * compressed, and which all such guests share. */
static void send_to_followers(server *self, const message *event) {
    size_t size = event->text.size + event->data.size;
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++) {
        seat *own = &self->seats[number];
        if (!own->is_following)
            continue;
        own->is_following = channel_backlog(&own->line->wire.stream) + size <= LARGEST_LAG;
        if (own->is_following)
            connection_write(&own->line->wire, event);
        else
            own->wants_checkpoint = true;
    }
}

void events_publish(server *self, const message *event) {
    send_to_followers(self, event);
    /* A guest who waits for a checkpoint gets no events, but is still owed its answers. */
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

static void send_checksum(server *self, bool may_differ, bool is_brief) {
    self->is_unchecked = is_brief;
    self->brief_checks = is_brief ? self->brief_checks + 1 : 0;
    self->check_at = self->now + CHECK_INTERVAL;
    if (may_differ)
        autosave_interrupt(&self->saved);
    if (!has_followers(self))
        return;
    short_checksum sums;
    cairn_error error;
    if (!world_checksum(self->world, is_brief, &sums, &error)) {
        host_log(self->world->host, CAIRN_LOG_WARNING, "the players' worlds cannot be compared: %s",
                 error.message);
        return;
    }
    bool is_playing = world_run(self->world).state == CAIRN_RUN_PLAYING;
    uint32_t flags =
        (may_differ ? MAY_DIFFER : 0) | (is_playing ? IS_PLAYING : 0) | (is_brief ? IS_BRIEF : 0);
    send_to_followers(self,
                      &(message){MESSAGE_CHECK, .flags = flags, .data = {&sums, sizeof sums}});
}

void events_check(server *self, bool may_differ) {
    send_checksum(self, may_differ, false);
}

static bool may_be_brief(const server *self) {
    bool is_playing = world_run(self->world).state == CAIRN_RUN_PLAYING;
    return self->brief_checks <
           world_status(self->world).part_count /
               (is_playing ? PARTS_PER_BRIEF_CHECK : STILL_PARTS_PER_BRIEF_CHECK);
}

void events_check_if_due(server *self) {
    if (self->is_unchecked && self->now >= self->check_at)
        send_checksum(self, false, may_be_brief(self));
    if (self->is_unchecked)
        room_wake_at(self->room, self->check_at);
}
