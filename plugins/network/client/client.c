/* A guest's line to the host: getting in, getting back in, and the outline of its poll. */
#include "client/client.h"

#include "wire/invite.h"

#include <formats/error.h>
#include <formats/text.h>
#include <stdlib.h>

/* Seconds. */
static const double KNOCK_INTERVAL = 0.25;
static const double DEFAULT_PATIENCE = 10; /* and that for getting in at all */
static const double PACKET_INTERVAL = 1.0 / 120, SERIES_INTERVAL = 1.0 / 31;

static void start_knocking(client *self, double patience) {
    connection_release(&self->wire);
    follower_reset(&self->past);
    self->is_open = self->is_welcome = false;
    self->attempt = knock_make(&self->key);
    self->knock_at = self->now;
    self->give_up_at = self->now + patience;
}

bool client_open(cairn_room *room, const cairn_room_options *options, cairn_error *error) {
    client *self = room->client = calloc(1, sizeof *self);
    char place[PLACE_CAPACITY];
    if (!self)
        return error_out_of_memory(error);
    self->room = room;
    self->world = &room->world;
    if (!invite_read(options->invite ? options->invite : "", place, &self->key, error))
        return false;
    if (!options->line) {
        room->socket = udp_aim_at(self->world->host, place, error);
        if (!room->socket)
            return false;
        room->network.line = udp_line(room->socket);
    }
    message_clean_text(text_bytes(options->name ? options->name : ""), self->name,
                       sizeof self->name);
    self->patience = options->patience > 0 ? options->patience : DEFAULT_PATIENCE;
    self->wire.stream.interval = PACKET_INTERVAL;
    self->now = room_clock(room);
    room->requests.series_interval = SERIES_INTERVAL;
    room->status.role = CAIRN_ROLE_WATCH;
    start_knocking(self, DEFAULT_PATIENCE);
    return true;
}

static void hang_up(client *self) {
    if (self->is_open)
        connection_bid_farewell(&self->wire, &self->room->network, self->now, "");
    self->is_open = false;
}

void client_close(client *self) {
    if (!self)
        return;
    hang_up(self);
    connection_release(&self->wire);
    follower_reset(&self->past);
    free(self);
}

static void hear_reply(client *self, const datagram *arrived) {
    if (!knock_take_reply(&self->attempt, arrived, &self->wire))
        return;
    const build *own = &self->room->own_build;
    self->is_open = true;
    self->wire.address = self->room->network.line.host_address;
    self->wire.heard_at = self->now;
    connection_write(&self->wire,
                     &(message){MESSAGE_HELLO, .number = PROTOCOL_VERSION,
                                .serial = own->fingerprint, .name = text_bytes(self->name),
                                .text = text_bytes(own->name)});
}

/* After a dropped line, the host says how many requests it answered, and the rest are sent again.
 */
static bool hear_welcome(client *self, const message *welcome) {
    cairn_room *room = self->room;
    outbox *requests = &room->requests;
    byte_reader key = reader_over(welcome->data);
    self->key.id = take_u32(&key);
    if (self->is_welcome || !welcome->player || reader_remaining(&key) != NOISE_KEY_SIZE ||
        welcome->number - requests->answered > requests->sent)
        return false;
    memcpy(self->key.key.bytes, take_bytes(&key, NOISE_KEY_SIZE).data, NOISE_KEY_SIZE);
    while (requests->answered < welcome->number) {
        bool was_refused = welcome->serial >> (welcome->number - requests->answered - 1) & 1;
        outbox_answer(requests, was_refused ? "the host refused it while the line was down" : "",
                      NULL, &room->news);
    }
    requests->sent = 0;
    self->is_welcome = true;
    room->status.player = welcome->player;
    *room->status.undo_label = *room->status.redo_label = 0;
    memset(room->players, 0, sizeof room->players);
    return true;
}

static bool hear_extra(client *self, cairn_bytes extra) {
    byte_reader reader = reader_over(extra);
    for (message content; reader_remaining(&reader);) {
        if (message_read(&reader, extra.size, &content) != MESSAGE_WHOLE)
            return false;
        if (content.type == MESSAGE_FAREWELL) {
            cairn_error reason;
            message_clean_text(content.text, reason.message, sizeof reason.message);
            room_end(self->room, *reason.message ? reason.message : "the host has left");
        } else if (content.type != MESSAGE_PRESENCE || !room_hear(self->room, &content)) {
            return false;
        }
    }
    return true;
}

static bool hear_stream(client *self) {
    for (message content;;) {
        message_outcome outcome = connection_read(&self->wire, LARGEST_CHECKPOINT, &content);
        if (outcome != MESSAGE_WHOLE)
            return outcome == MESSAGE_PARTIAL;
        bool is_for_follower = message_is_event(content.type) || content.type == MESSAGE_PIECE;
        bool is_sense =
            content.type == MESSAGE_WELCOME
                ? hear_welcome(self, &content)
                : self->is_welcome && (is_for_follower ? follower_hear(self, &content)
                                                       : room_hear(self->room, &content));
        if (!is_sense)
            return false;
    }
}

/* False for nonsense. */
static bool receive(client *self) {
    datagram arrived;
    for (int count = 0; count < DATAGRAMS_PER_POLL; count++) {
        if (room_has_ended(self->room) || !endpoint_receive(&self->room->network, &arrived))
            return true;
        if (!self->is_open) {
            hear_reply(self, &arrived);
            continue;
        }
        cairn_bytes extra;
        arrival outcome = connection_receive(&self->wire, self->now, &arrived, &extra);
        if (outcome == ARRIVAL_NONSENSE ||
            (outcome == ARRIVAL_TAKEN && !(hear_stream(self) && hear_extra(self, extra))))
            return false;
    }
    self->room->due = 0;
    return true;
}

static void watch_line(client *self) {
    cairn_room *room = self->room;
    bool was_in = self->key.id != 0;
    if (self->is_open && self->now - self->wire.heard_at > RECONNECT_AFTER)
        start_knocking(self, self->is_welcome ? self->patience : self->give_up_at - self->now);
    if (self->is_welcome)
        return;
    room_set_phase(room, was_in ? CAIRN_ROOM_RECONNECTING : CAIRN_ROOM_CONNECTING, 0);
    if (self->now >= self->give_up_at)
        room_end(room, was_in
                           ? "the line to the host has dropped"
                           : "the host does not answer: it is not running or cannot be reached, or "
                             "the invite is wrong or has been changed");
}

static void transmit(client *self) {
    cairn_room *room = self->room;
    double now = room_clock(room);
    if (!self->is_open) {
        if (now >= self->knock_at) {
            endpoint_send(&room->network, room->network.line.host_address,
                          (cairn_bytes){self->attempt.bytes, HANDSHAKE_SIZE});
            self->knock_at = now + KNOCK_INTERVAL;
        }
        room_wake_at(room, self->knock_at);
        return;
    }
    message own;
    if (self->is_welcome)
        room_wake_at(room, outbox_send(&room->requests, now, room->status.input_step,
                                       &self->wire.stream.outgoing));
    if (self->is_welcome && !self->wire.extra.size && room_presence_is_due(room, now, &own))
        message_write(&own, &self->wire.extra);
    room_wake_at(room, connection_flush(&self->wire, &room->network, now));
}

void client_poll(client *self) {
    cairn_room *room = self->room;
    self->now = room_clock(room);
    if (room_has_ended(room))
        return;
    if (!receive(self) || (self->is_welcome && !follower_advance(self)))
        room_end(room, "the host sent nonsense, or more than there is memory for");
    if (!room_has_ended(room))
        watch_line(self);
    if (room_has_ended(room))
        hang_up(self);
    else
        transmit(self);
}
