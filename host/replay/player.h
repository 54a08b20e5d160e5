/* Shows a replay, as <cairn/replays.h> describes it. */
#ifndef HOST_REPLAY_PLAYER_H
#define HOST_REPLAY_PLAYER_H

#include "replay/scenery.h"
#include "replay/stand_in.h"
#include "video/video.h"

#include <cairn/replays.h>

struct cairn_replay {
    replay_cursor moment;
    stand_in world;
    scenery scenery;
    cairn_simulation_view view;
    cairn_replay_status status;
};

/* It holds the file and the library, which only makes the geometry of shapes. */
cairn_replay *player_open(const cairn_host *host, cairn_library *library, const replay_file *file,
                          cairn_error *error);
/* Accepts NULL. */
void player_close(cairn_replay *self);

const cairn_replay_status *player_status(const cairn_replay *self);
bool player_seek(cairn_replay *self, uint64_t moment, cairn_error *error);
/* All of it, to be drawn. */
footage player_footage(cairn_replay *self);

#endif
