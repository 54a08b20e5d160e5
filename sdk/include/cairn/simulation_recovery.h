/* Crash recovery: a journal on disk, and its replay. Threads: as for the simulation. */
#ifndef CAIRN_SIMULATION_RECOVERY_H
#define CAIRN_SIMULATION_RECOVERY_H

#include "files.h"
#include "simulation_core.h"

#define CAIRN_SIMULATION_RECOVERY "cairn.simulation.recovery/1"

/* A world that an editor left behind. */
typedef struct cairn_recovery {
    /* This very editor crashed or hung and has been started again: recover without asking.
     * Otherwise an earlier one was killed or lost power: offer it. */
    bool restarted;
    char folder[CAIRN_PATH_CAPACITY];
    char document[CAIRN_PATH_CAPACITY]; /* the file that it came from, or empty */
    cairn_error reason;                 /* for the user: what happened, and where the report is */
} cairn_recovery;

typedef struct cairn_simulation_recovery {
    uint32_t size;

    /* From now until `close`, the simulation keeps a checkpoint and a journal of its commands on
     * disk, and a call into a plugin that never returns counts as a hang. Call it again whenever
     * `document`, the file that the world belongs to or NULL, changes. One simulation a process. */
    bool (*keep_journal)(cairn_simulation *simulation, const char *document, cairn_error *error);
    /* The newest world left behind, if there is one. */
    bool (*find_recovery)(const cairn_host *host, cairn_recovery *recovery);
    /* Loads its checkpoint, replays its journal, and discards it. If the physics fails on the way,
     * the world stays at the last good step and takes the later edits. If no checkpoint opens, it
     * loads what `keep_original` was given. */
    bool (*recover)(cairn_simulation *simulation, const cairn_recovery *recovery,
                    cairn_error *error);
    void (*discard_recovery)(const cairn_recovery *recovery);
    /* Keeps a second checkpoint beside the journal: the world as it was built, while it runs. Empty
     * bytes remove it. */
    bool (*keep_original)(cairn_simulation *simulation, cairn_bytes checkpoint, cairn_error *error);
    /* Call it before `recover`. Writes nothing if none was kept. */
    bool (*read_original)(const cairn_recovery *recovery, const cairn_sink *checkpoint,
                          cairn_error *error);
} cairn_simulation_recovery;

#endif
