/* A cairn_line over UDP and IPv4, through ENet's portable sockets. ENet's own connections are not
 * used: they give a stranger a slot, and leave their headers open to forgery. */
#ifndef NETWORK_WIRE_UDP_H
#define NETWORK_WIRE_UDP_H

#include <cairn/network.h>

typedef struct udp udp;

/* Each takes "HOST:PORT". */
udp *udp_listen(const cairn_host *host, const char *place, cairn_error *error);
udp *udp_aim_at(const cairn_host *host, const char *place, cairn_error *error);
/* Accepts NULL. */
void udp_close(udp *self);

/* It lasts as long as the socket. */
cairn_line udp_line(udp *self);
/* A signal ends it early, and so does a datagram if `listens` is set. */
void udp_wait(udp *self, double seconds, bool listens);

/* Writes the "HOST:PORT" at which others best reach a socket that listens. */
cairn_reach udp_describe(const udp *self, char *place, size_t capacity);

#endif
