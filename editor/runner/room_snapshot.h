/* What a snapshot knows of the room, while the world is shared. */
#ifndef EDITOR_RUNNER_ROOM_SNAPSHOT_H
#define EDITOR_RUNNER_ROOM_SNAPSHOT_H

#include "runner/item.h"

#include <cairn/network.h>
#include <formats/arena.h>

typedef struct chat_line {
    uint32_t player;
    char name[CAIRN_PLAYER_NAME_CAPACITY], text[CAIRN_CHAT_CAPACITY];
} chat_line;

typedef struct room_snapshot {
    cairn_room_status status;
    const cairn_player *players; /* by number, this one too */
    size_t player_count;
    const chat_line *chat; /* the latest, oldest first */
    size_t chat_count;
    uint64_t chat_total; /* of lines so far */
    /* The world is too large to be predicted, so the user's keys show a round trip late. */
    bool lags;

    /* What this player's last edit, undo or redo added, by the ids that the host gave. */
    const item *added;
    size_t added_count;
    uint64_t additions; /* counts such edits */
    arena memory;
} room_snapshot;

#endif
