/* Datagrams between any number of rooms in one process, in simulated time: delayed, lost, repeated
 * and damaged by a seeded generator. Any thread may use it. */
#ifndef TESTS_NETWORK_SIMULATED_LINE_H
#define TESTS_NETWORK_SIMULATED_LINE_H

#include <cairn/network.h>

/* Of the way between one peer and the host, in each direction. Zero is a perfect line. */
typedef struct line_quality {
    double delay, jitter; /* s: each datagram takes `delay`, and up to `jitter` more or less */
    double loss, repeats, damage; /* shares of datagrams */
} line_quality;

typedef struct simulated_line simulated_line;

/* Sees each datagram as it is sent. */
typedef void line_tap(void *context, uint32_t from, uint32_t to, cairn_bytes datagram);

simulated_line *line_create(uint64_t seed);
void line_destroy(simulated_line *self);

/* For cairn_room_options.line. Peer zero is the host, and the others are below 128. */
cairn_line line_end(simulated_line *self, uint32_t peer);
/* Of a peer other than the host. A `loss` of 1 cuts it off. */
void line_set_quality(simulated_line *self, uint32_t peer, line_quality quality);
void line_set_tap(simulated_line *self, line_tap *tap, void *context);

/* Its clock moves only by this. */
void line_advance(simulated_line *self, double seconds);
double line_seconds(simulated_line *self);

#endif
