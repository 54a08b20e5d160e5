/* A player's requests, from when they are made until they are answered. Zero is an empty one. */
#ifndef NETWORK_ROOM_OUTBOX_H
#define NETWORK_ROOM_OUTBOX_H

#include "quotas.h"
#include "room/news.h"
#include "wire/message.h"

#include <formats/command.h>

typedef struct request {
    cairn_ticket ticket;
    message content;
    uint64_t series; /* unless zero, a later request of the same type and series supersedes it */
    const cairn_command *command; /* for cairn_pending, or NULL */
    arena memory;                 /* that those point to */
} request;

typedef struct outbox {
    byte_buffer requests;
    size_t sent;       /* of those */
    uint64_t answered; /* since the player joined */
    cairn_ticket tickets;
    double series_interval, series_sent_at; /* s */
    bucket messages, bytes;
    bool is_local; /* a host's own requests cross no line, so their bytes do not count */
} outbox;

void outbox_release(outbox *self);

/* Takes over its memory, and gives it a ticket. `refusal`, unless NULL, ends it at once. */
cairn_ticket outbox_add(outbox *self, request *made, const char *refusal, news_queue *news);
/* Appends the requests that may go now, each to apply at `step`. Returns when more may. */
double outbox_send(outbox *self, double now, uint64_t step, byte_buffer *stream);

/* Ends the oldest request that was sent, and is false if there is none. An empty `refusal` accepts
 * it. */
bool outbox_answer(outbox *self, const char *refusal, const cairn_command *inverse,
                   news_queue *news);
void outbox_refuse_all(outbox *self, const char *refusal, news_queue *news);

/* As cairn_network.read_pending. Those that are not yet sent are expected at `step`. */
size_t outbox_read(const outbox *self, uint64_t step, cairn_pending *pending, size_t capacity);

#endif
