/* A recorder keeps the past of a simulation, so that edits can be undone (history.h) and a run can
 * be rewound (timeline.h). The host provides all three tables.
 *
 * While a recorder is open, read the world through the simulation's view, but load, change, step
 * and swap it only through these tables, or the records no longer lead to it.
 *
 * Threads: as for the simulation. */
#ifndef CAIRN_RECORDER_H
#define CAIRN_RECORDER_H

#include "simulation_recovery.h"

#define CAIRN_RECORDER "cairn.recorder/1"

typedef struct cairn_recorder cairn_recorder;

typedef enum cairn_run_state {
    CAIRN_RUN_STOPPED, /* there is no run: the world is as built */
    CAIRN_RUN_PLAYING, /* the caller means to go on stepping; the recorder has no clock */
    CAIRN_RUN_PAUSED
} cairn_run_state;

/* Why a run has paused by itself. The reason lasts until the world next changes. */
typedef enum cairn_halt_reason {
    CAIRN_HALT_NONE,
    CAIRN_HALT_FAILED,  /* the physics fails in the next step */
    CAIRN_HALT_REFUSED, /* a limit, or a lack of memory, stops the next step */
    CAIRN_HALT_INEXACT  /* a replay has given another world than the one recorded */
} cairn_halt_reason;

typedef struct cairn_halt {
    cairn_halt_reason reason;
    cairn_error cause;
    cairn_id part;  /* to blame, or zero */
    uint64_t count; /* of halts so far, which tells a new one from the last */
} cairn_halt;

typedef struct cairn_recorder_status {
    uint32_t size;
    cairn_run_state state;
    cairn_halt halt;
    double step_seconds; /* that the last step took, scripts included */

    /* The timeline, in steps since the run began. `seek` reaches from `first` to `last`. */
    uint64_t first, now, last;
    bool is_live; /* nothing is recorded beyond now, so the next step is no replay */
    size_t timeline_bytes;

    /* Equal for equal states of the world as built, whatever was undone and redone in between. */
    uint64_t built_version;
    size_t edits; /* made since the run began, which `stop` discards unless it keeps them */

    /* Counts that only rise, by which a reader can skip what has not changed. */
    uint64_t loads;    /* of a new cairn_world: files, checkpoints and swaps */
    uint64_t revision; /* loads and edits */
    uint64_t changes;  /* those, other commands and steps */
} cairn_recorder_status;

typedef struct cairn_recorders {
    uint32_t size;

    /* The timeline keeps at most `timeline_bytes`; zero means 256 MiB. NULL if memory runs out. */
    cairn_recorder *(*open)(cairn_simulation *simulation, size_t timeline_bytes);
    /* Close it before its simulation. Accepts NULL. */
    void (*close)(cairn_recorder *recorder);
    /* Set the status's `size` first. */
    void (*status)(const cairn_recorder *recorder, cairn_recorder_status *status);

    /* As the simulation's functions of these names. Both forget the history and the run. A world
     * that is recovered in mid-run comes back paused, and `stop` returns to it as it was built. */
    bool (*load)(cairn_recorder *recorder, const cairn_simulation_source *source,
                 cairn_error *error);
    bool (*recover)(cairn_recorder *recorder, const cairn_recovery *recovery, cairn_error *error);
    /* Saves the world as built, even during a run. */
    bool (*save)(cairn_recorder *recorder, const char *path, cairn_error *error);

    /* Applies a command that a run records, but that is no edit and cannot be undone. */
    bool (*apply)(cairn_recorder *recorder, const cairn_command *command, cairn_error *error);
} cairn_recorders;

#endif
