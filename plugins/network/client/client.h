/* A guest's side of a room: it keeps a line to the host, and follows the host's events. */
#ifndef NETWORK_CLIENT_CLIENT_H
#define NETWORK_CLIENT_CLIENT_H

#include "client/divergence.h"
#include "room/room.h"

/* The events that have arrived and that the world has yet to take. */
typedef struct follower {
    byte_buffer events;        /* each the time of its arrival, as a double, and the message */
    size_t next;               /* the offset of the first */
    size_t steps, checkpoints; /* among them */

    bool is_stale;        /* the world waits for a checkpoint */
    byte_buffer download; /* of the last one that was announced */
    size_t download_size;
    divergence found;         /* why it waits, if it has diverged */
    uint64_t version;         /* of the world, as the last poll left it */
    uint32_t stopped_scripts; /* the view's count, at the last checksum */

    double step_at;   /* s: when the next step is due */
    double worst_lag; /* s, since it began to catch up; zero once it has */
    double judged_at, judged_lag;

    /* The host's count of steps, as news of it arrives, with the line's jitter smoothed out. */
    double host_step, host_step_at;
    double newest_step; /* that has arrived, while playing */
    bool has_new_step;
} follower;

typedef struct client {
    cairn_room *room;
    shared_world *world;
    double now; /* s, at the start of this poll */
    char name[CAIRN_PLAYER_NAME_CAPACITY];
    double patience;

    pass key; /* the invite's, until the host gives this player one */
    bool is_open, is_welcome;
    connection wire;
    knock attempt;
    double knock_at, give_up_at;

    follower past;
} client;

/* Each file below uses only those above it. */

/* pace.c */
/* Seconds by which the world is behind the events that have arrived. */
double pace_lag(const client *self);
/* Whether the next step is to be taken now. If so, it is counted as taken. */
bool pace_step_is_due(client *self);
/* Sets the status's phase and `input_step`. False if the world falls ever further behind. */
bool pace_review(client *self);

/* follower.c: the first two are false for nonsense. */
/* Takes an event, or a piece of a checkpoint. */
bool follower_hear(client *self, const message *content);
bool follower_advance(client *self);
/* Forgets all that has arrived, and waits for a checkpoint. */
void follower_reset(follower *self);

/* client.c */
bool client_open(cairn_room *room, const cairn_room_options *options, cairn_error *error);
void client_close(client *self);
void client_poll(client *self);

#endif
