#include "puppet.h"

#include "wire/invite.h"
#include "world/build.h"

#include <formats/text.h>
#include <sodium.h>
#include <stdlib.h>

static const double KNOCK_INTERVAL = 0.25, PACKET_INTERVAL = 1.0 / 120; /* s, as a room's */

uint64_t puppet_fingerprint(const cairn_host *host, cairn_simulation *simulation,
                            cairn_recorder *recorder) {
    shared_world world;
    if (!world_attach(&world, host, simulation, recorder, NULL))
        abort();
    return build_identify(&world).fingerprint;
}

static puppet *create(cairn_line end) {
    puppet *self = calloc(1, sizeof *self);
    if (!self || sodium_init() < 0)
        abort();
    self->network.line = end;
    self->wire.stream.interval = PACKET_INTERVAL;
    return self;
}

puppet *puppet_join(cairn_line end, const char *invite, const char *name, uint64_t fingerprint) {
    puppet *self = create(end);
    char place[PLACE_CAPACITY];
    if (!invite_read(invite, place, &self->key, NULL))
        abort();
    self->attempt = knock_make(&self->key);
    self->wire.address = end.host_address;
    puppet_say(self, (message){MESSAGE_HELLO, .number = PROTOCOL_VERSION, .serial = fingerprint,
                               .name = text_bytes(name), .text = text_bytes("a puppet")});
    return self;
}

puppet *puppet_host(cairn_line end, char invite[CAIRN_INVITE_CAPACITY]) {
    puppet *self = create(end);
    self->is_host = true;
    self->key = invite_make("127.0.0.1:1", invite);
    return self;
}

void puppet_destroy(puppet *self) {
    connection_release(&self->wire);
    free(self);
}

void puppet_say(puppet *self, message content) {
    connection_write(&self->wire, &content);
}

static bool answer_knock(puppet *self, const datagram *arrived) {
    noise_handshake handshake;
    uint8_t reply[HANDSHAKE_SIZE];
    if (!knock_check(arrived, &self->key, &handshake) ||
        !knock_answer(&handshake, 1, reply, &self->wire))
        return false;
    self->wire.address = arrived->from;
    endpoint_send(&self->network, arrived->from, (cairn_bytes){reply, sizeof reply});
    return true;
}

static void hear(puppet *self, double now, datagram *arrived) {
    cairn_bytes extra;
    message content;
    if (connection_receive(&self->wire, now, arrived, &extra) != ARRIVAL_TAKEN)
        return;
    for (byte_reader reader = reader_over(extra);
         message_read(&reader, SIZE_MAX, &content) == MESSAGE_WHOLE;) {
        self->counts[content.type]++;
        if (content.type == MESSAGE_FAREWELL)
            message_clean_text(content.text, self->farewell.message, sizeof self->farewell.message);
    }
    while (connection_read(&self->wire, SIZE_MAX, &content) == MESSAGE_WHOLE)
        self->counts[content.type]++;
}

void puppet_poll(puppet *self) {
    double now = endpoint_clock(&self->network);
    for (datagram arrived; endpoint_receive(&self->network, &arrived);) {
        if (self->is_open)
            hear(self, now, &arrived);
        else
            self->is_open = self->is_host ? answer_knock(self, &arrived)
                                          : knock_take_reply(&self->attempt, &arrived, &self->wire);
    }
    if (self->is_open) {
        connection_flush(&self->wire, &self->network, now);
    } else if (!self->is_host && now >= self->knock_at) {
        endpoint_send(&self->network, self->wire.address,
                      (cairn_bytes){self->attempt.bytes, HANDSHAKE_SIZE});
        self->knock_at = now + KNOCK_INTERVAL;
    }
}
