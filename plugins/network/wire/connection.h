/* A channel between two players, in datagrams that are encrypted and authenticated whole; and the
 * two datagrams that open one. */
#ifndef NETWORK_WIRE_CONNECTION_H
#define NETWORK_WIRE_CONNECTION_H

#include "wire/channel.h"
#include "wire/message.h"
#include "wire/noise.h"

#include <cairn/network.h>

typedef enum datagram_kind { DATAGRAM_KNOCK = 0xc1, DATAGRAM_REPLY, DATAGRAM_DATA } datagram_kind;

/* Bytes. A reply is no longer than the knock, so a host cannot be used to amplify a flood. */
enum {
    HANDSHAKE_SIZE = 1 + sizeof(uint32_t) + NOISE_OVERHEAD,
    LARGEST_DATAGRAM = LARGEST_PACKET + 32,
    REPLAY_WINDOW = 1024 /* datagrams by which one may be overtaken and still count */
};

/* A line, and what has crossed it. */
typedef struct endpoint {
    cairn_line line;
    uint64_t bytes_sent, bytes_received;
} endpoint;

static inline double endpoint_clock(const endpoint *self) {
    return self->line.seconds(self->line.context);
}

typedef struct datagram {
    uint64_t from;
    size_t size;
    uint8_t bytes[LARGEST_DATAGRAM];
} datagram;

void endpoint_send(endpoint *self, uint64_t to, cairn_bytes content);
/* False if none waits. */
bool endpoint_receive(endpoint *self, datagram *arrived);

/* The number after a datagram's kind: the pass of a knock, or the id of a connection. */
uint32_t datagram_id(const datagram *arrived);

/* What lets a player in. The invite's has the id zero; the others let one player back in. */
typedef struct pass {
    uint32_t id;
    noise_key key;
} pass;

/* Zero, but for the channel's interval, is one that is not open. */
typedef struct connection {
    uint32_t id;
    uint64_t address; /* follows the newest datagram, so it outlasts a router's new mapping */
    noise_keys keys;
    uint64_t sent, newest;        /* the nonces that were last used, from one */
    uint64_t seen[REPLAY_WINDOW]; /* nonces, by their remainder */
    double heard_at;
    channel stream;
    byte_buffer extra; /* messages for the next packet, which are not sent again */
    size_t read;       /* bytes of the stream's `incoming` that have been read as messages */
} connection;

void connection_release(connection *self);

/* The guest's side of the handshake. The same knock may be sent until a reply comes. */
typedef struct knock {
    noise_handshake handshake;
    uint8_t bytes[HANDSHAKE_SIZE];
} knock;

knock knock_make(const pass *key);
bool knock_take_reply(knock *sent, const datagram *reply, connection *opened);

/* The host's side. The check costs only hashes. */
bool knock_check(const datagram *arrived, const pass *key, noise_handshake *handshake);
bool knock_answer(noise_handshake *handshake, uint32_t id, uint8_t reply[HANDSHAKE_SIZE],
                  connection *opened);

typedef enum arrival {
    ARRIVAL_FOREIGN, /* damaged, forged or repeated: it shows nothing of the other end */
    ARRIVAL_TAKEN,
    ARRIVAL_NONSENSE
} arrival;

/* Decrypts the datagram in place. `extra` then borrows from it, and is empty if it was overtaken.
 */
arrival connection_receive(connection *self, double now, datagram *arrived, cairn_bytes *extra);
/* The next message of the stream, which lasts until the next call of either function. */
message_outcome connection_read(connection *self, size_t limit, message *content);

static inline void connection_write(connection *self, const message *content) {
    message_write(content, &self->stream.outgoing);
}

/* Sends the datagrams that are due, and returns when the next one is. */
double connection_flush(connection *self, endpoint *through, double now);
/* Tells the other end why this one is closing, a few times over, since no answer is awaited. */
void connection_bid_farewell(connection *self, endpoint *through, double now, const char *reason);

#endif
