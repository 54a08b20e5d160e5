/* What a host and a guest have in common: the players, one's own requests, and the news. A host
 * tells its own room what it tells its guests', in the same messages. */
#ifndef NETWORK_ROOM_ROOM_H
#define NETWORK_ROOM_ROOM_H

#include "room/outbox.h"
#include "wire/connection.h"
#include "wire/udp.h"
#include "world/build.h"

typedef struct presence {
    size_t size;
    uint8_t bytes[CAIRN_PRESENCE_CAPACITY];
    uint64_t serial; /* rises each time that it is set */
} presence;

typedef struct player {
    bool is_there, is_ready;
    char name[CAIRN_PLAYER_NAME_CAPACITY];
    cairn_role role;
    cairn_id machine;
    presence shown;
} player;

struct cairn_room {
    shared_world world;
    build own_build;
    udp *socket; /* NULL with a line of the caller's */
    endpoint network;
    void (*after_step)(void *context);
    void *context;
    double due;    /* of the next poll, by the line's clock */
    bool may_doze; /* until then, whatever arrives */

    cairn_room_status status;
    player players[CAIRN_MOST_PLAYERS];
    outbox requests;
    news_queue news;

    presence own_presence;
    uint64_t presence_sent; /* its serial */
    double presence_sent_at;

    uint64_t gesture; /* of this player's last edit, or zero */
    kept_command gesture_inverse;

    struct server *server; /* one of these two is NULL */
    struct client *client;
};

static inline double room_clock(const cairn_room *room) {
    return endpoint_clock(&room->network);
}

static inline bool room_has_ended(const cairn_room *room) {
    return room->status.phase >= CAIRN_ROOM_FINISHED;
}

static inline void room_wake_at(cairn_room *room, double time) {
    room->due = fmin(room->due, time);
}

/* room.c */
void room_set_phase(cairn_room *room, cairn_room_phase phase, double progress);
/* Refuses every request that waits. `failure` is NULL if the room has finished. */
void room_end(cairn_room *room, const char *failure);
/* Takes a PRESENCE, PLAYER, LEFT, SAID, HALTED, LABELS or ANSWER. False if it is nonsense. */
bool room_hear(cairn_room *room, const message *content);
/* Call it for each event: once the world has taken it, or when a checkpoint has
 * made it needless. False if it is nonsense. */
bool room_note_event(cairn_room *room, const message *event, bool was_taken);
void room_tell(cairn_room *room, cairn_news_kind kind, uint32_t number, cairn_bytes text);
/* Whether this player's presence is to be sent now, and then the message. */
bool room_presence_is_due(cairn_room *room, double now, message *content);

/* requests.c: the functions of cairn_network. */
cairn_ticket room_edit(cairn_room *room, const char *label, uint64_t gesture,
                       const cairn_command *command);
cairn_ticket room_cancel_gesture(cairn_room *room, uint64_t gesture);
cairn_ticket room_send(cairn_room *room, uint64_t series, const cairn_command *command);
cairn_ticket room_undo(cairn_room *room);
cairn_ticket room_redo(cairn_room *room);
cairn_ticket room_control(cairn_room *room, cairn_run_control control, double amount);
cairn_ticket room_take_machine(cairn_room *room, cairn_id part);
cairn_ticket room_chat(cairn_room *room, const char *text);

#endif
