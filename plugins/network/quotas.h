/* What one guest may send, and how long either end waits for the other. docs/multiplayer.md states
 * each. A room paces itself to half of the host's rates, so only another program passes them. */
#ifndef NETWORK_QUOTAS_H
#define NETWORK_QUOTAS_H

#include "wire/bucket.h"

enum {
    LARGEST_COMMAND = 16 << 20,      /* bytes of JSON, from a builder */
    LARGEST_SMALL_COMMAND = 4 << 10, /* from anybody else */
    MESSAGE_MARGIN = 1 << 10,        /* bytes of a message beside its command */
    MOST_UNANSWERED = 64,            /* requests; WELCOME has a bit for each */
    LARGEST_CHECKPOINT = 1 << 30,    /* bytes; also of the events that a guest has yet to take */
    LARGEST_LAG = 16 << 20,    /* bytes of events that wait for a guest; then it skips ahead */
    LARGEST_BACKLOG = 64 << 20 /* bytes of any kind; then its connection is closed */
};

#define MESSAGE_RATE ((rate_limit){.per_second = 500, .burst = 1000})
#define BYTE_RATE ((rate_limit){.per_second = 1 << 20, .burst = 4.0 * LARGEST_COMMAND})
#define DATAGRAM_RATE ((rate_limit){.per_second = 4000, .burst = 200000})
#define CHAT_RATE ((rate_limit){.per_second = 1, .burst = 10})

/* Seconds of silence. */
#define ABSENT_AFTER 2.0    /* the host lets go of a guest's keys */
#define RECONNECT_AFTER 5.0 /* a guest knocks again, and a host that is finishing stops waiting */
/* The host sends nothing more, but keeps the connection. A guest who is slow to open a large world
 * would otherwise have to get back in, be sent the world again, and so on for ever. */
#define QUIET_AFTER 10.0
#define VACATE_AFTER 60.0 /* the host forgets the player */

/* Seconds of work after which `poll` returns. */
#define LONGEST_BATCH 0.01
/* A flood of datagrams is read so many at a time, with the steps in between. */
enum { DATAGRAMS_PER_POLL = 1024 };

#endif
