/* Checkpoints, for guests who are new, behind or diverged. */
#include "server/server.h"

#include <formats/error.h>
#include <formats/shared.h>

enum {
    PIECE_SIZE = 32 << 10, /* bytes */
    /* Bytes of a download that wait in a link: enough to fill its window, and no more, since the
     * events that follow wait behind them. */
    FEED_SIZE = CHANNEL_WINDOW * LARGEST_PACKET + PIECE_SIZE,
    /* Divergences in a row after which everybody goes on from one checkpoint; and the guest goes.
     */
    DIVERGENCES_TO_RESUME = 2,
    DIVERGENCES_TO_DISMISS = 4
};

/* Seconds between two checkpoints for one guest, and within which two divergences are in a row. */
static const double CHECKPOINT_INTERVAL = 1, DIVERGENCE_MEMORY = 10;
/* The host steps for this many times as long as a checkpoint took before it makes another. */
static const double STEPPING_PER_CHECKPOINT = 5;
/* Of those that one guest can bring about, since each disturbs everybody. */
#define RESUMPTION_RATE ((rate_limit){.per_second = 1.0 / 30, .burst = 1})

static void release_checkpoint(void *state) {
    buffer_release(state);
}

/* A guest who diverges again from a fresh checkpoint may lack what no save keeps, such as a
 * script's coroutine. Then everybody forgets that alike, at the step of the next checkpoint. */
static void resume_all(server *self) {
    const message event = {.type = MESSAGE_RESUME};
    cairn_error error;
    self->is_resumption_due = false;
    if (self->room->status.phase != CAIRN_ROOM_LIVE ||
        !world_take_event(self->world, &event, &error))
        return;
    events_publish(self, &event);
    events_check(self, true);
}

static byte_buffer *make_checkpoint(server *self, cairn_error *error) {
    double start = room_clock(self->room);
    if (self->is_resumption_due)
        resume_all(self);
    byte_buffer *state = shared_create(sizeof *state, release_checkpoint);
    if (!state) {
        error_out_of_memory(error);
        return NULL;
    }
    cairn_sink sink = buffer_sink(state);
    bool done = self->world->replica->write(self->world->recorder, &sink, error) &&
                (state->size <= LARGEST_CHECKPOINT ||
                 error_set(error, "it is past the limit of %d MiB", LARGEST_CHECKPOINT >> 20));
    double end = room_clock(self->room);
    self->checkpoint_at = end + STEPPING_PER_CHECKPOINT * (end - start);
    if (!done)
        shared_release(state);
    return done ? state : NULL;
}

static void start_download(server *self, uint32_t number, const byte_buffer *state) {
    seat *own = &self->seats[number];
    shared_release(own->download);
    own->download = shared_hold(state);
    own->downloaded = 0;
    own->wants_checkpoint = false;
    own->is_following = true;
    own->checkpoint_at = self->now + CHECKPOINT_INTERVAL;
    seat_tell(
        self, number,
        &(message){MESSAGE_CHECKPOINT, .number = state->size, .amount = self->room->status.speed});
    if (self->room->status.phase == CAIRN_ROOM_FINISHING)
        seat_tell(self, number, &(message){.type = MESSAGE_END});
}

/* One checkpoint serves all who are due for one. */
static void start_downloads(server *self, bool for_all) {
    byte_buffer *state = NULL;
    cairn_error error = {""};
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++) {
        const seat *own = &self->seats[number];
        if (!own->line || !(for_all || (own->wants_checkpoint && !own->download)))
            continue;
        double due = state ? own->checkpoint_at : fmax(own->checkpoint_at, self->checkpoint_at);
        if (!for_all && self->now < due) {
            room_wake_at(self->room, due);
            continue;
        }
        if (!state && !*error.message)
            state = make_checkpoint(self, &error);
        if (state)
            start_download(self, number, state);
        else
            seat_dismiss(self, number, "the host's world cannot be sent: %s", error.message);
    }
    shared_release(state);
}

static void feed(seat *own) {
    connection *wire = &own->line->wire;
    while (own->download && channel_backlog(&wire->stream) < FEED_SIZE) {
        size_t left = own->download->size - own->downloaded;
        cairn_bytes piece = {own->download->data + own->downloaded,
                             left < PIECE_SIZE ? left : PIECE_SIZE};
        connection_write(wire, &(message){MESSAGE_PIECE, .data = piece});
        own->downloaded += piece.size;
        if (piece.size == left) {
            shared_release(own->download);
            own->download = NULL;
        }
    }
}

void downloads_serve(server *self) {
    start_downloads(self, false);
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++)
        if (self->seats[number].download)
            feed(&self->seats[number]);
}

void downloads_restart_all(server *self) {
    autosave_interrupt(&self->saved);
    start_downloads(self, true);
}

void downloads_request(server *self, uint32_t number, bool has_diverged) {
    seat *own = &self->seats[number];
    own->wants_checkpoint = true;
    if (!has_diverged)
        return;
    own->divergences = self->now - own->diverged_at < DIVERGENCE_MEMORY ? own->divergences + 1 : 1;
    own->diverged_at = self->now;
    if (own->divergences >= DIVERGENCES_TO_DISMISS)
        seat_dismiss(
            self, number,
            "the builds simulate this world differently: the host has %s, and the guest %s",
            self->room->own_build.name, own->build_name);
    else if (own->divergences >= DIVERGENCES_TO_RESUME)
        self->is_resumption_due |= bucket_take(&own->resumptions, RESUMPTION_RATE, 1, self->now);
}
