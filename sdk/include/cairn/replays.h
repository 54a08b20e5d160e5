/* A replay is a run in one file. It holds what happened at each moment, so it is shown with no step
 * of physics, and looks the same on any build. The host provides this table, and exports.h writes
 * replays. Threads: as for the simulation. */
#ifndef CAIRN_REPLAYS_H
#define CAIRN_REPLAYS_H

#include "recorder.h"

#define CAIRN_REPLAYS "cairn.replays/1"

#define CAIRN_REPLAY_EXTENSION ".replay"

typedef struct cairn_replay cairn_replay;

typedef struct cairn_replay_status {
    uint32_t size;
    uint64_t now, last; /* in steps since the replay's start */
    uint64_t revision;  /* rises whenever anything but motion changes */
    /* The world at `now`. Its physics table can only read, and its world is for that table alone.
     * It has no queries. */
    const cairn_simulation_view *view;
} cairn_replay_status;

typedef struct cairn_replays {
    uint32_t size;

    /* Opens a replay at its start, and has the recorder load the world of that moment. Close it
     * before the host. */
    cairn_replay *(*open)(cairn_recorder *recorder, const char *path, cairn_error *error);
    /* Accepts NULL. */
    void (*close)(cairn_replay *replay);
    /* The pointer lasts as long as the replay, and its content is kept current. */
    const cairn_replay_status *(*status)(const cairn_replay *replay);

    /* Goes to the moment nearest to `moment`. If that is damaged, it stays where it was. */
    bool (*seek)(cairn_replay *replay, uint64_t moment, cairn_error *error);

    /* Puts the replay's moment in the place of the recorder's run, whose timeline starts afresh
     * there. The world as built stays. Where the physics in use repeats the recorded steps, the
     * moment is as it was to the bit; otherwise it is rebuilt from the recorded state. The log says
     * which. */
    bool (*take_over)(cairn_replay *replay, cairn_recorder *recorder, cairn_error *error);
} cairn_replays;

#endif
