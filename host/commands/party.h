/* What `serve` and `join` have in common: a world, its recorder, and a room. */
#ifndef HOST_COMMANDS_PARTY_H
#define HOST_COMMANDS_PARTY_H

#include "commands/session.h"

typedef struct party {
    session run; /* whose `steps` are those taken in the room */
    cairn_recorder *recorder;
    const cairn_network *network;
    cairn_room *room;
    bool has_halted;
} party;

/* A NULL world is an empty one. It opens no room. Close it even after a failure. */
bool party_open(party *self, const request *asked, const char *world, cairn_error *error);
void party_close(party *self);

cairn_room_options party_options(const party *self);
cairn_room_status party_status(const party *self);
/* Logs the news that is no request's outcome, and returns the rest. */
bool party_next_outcome(party *self, cairn_news *outcome);

/* Prints the report, leaves the room, and saves if that was asked for. */
bool party_deliver(party *self, const request *asked, cairn_error *error);

#endif
