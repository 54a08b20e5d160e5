/* A ghost is a second physics library's run of a recorded world: from the same start, with the same
 * commands, and at the same moment, through steps, rewinds and edits. It lives in a child process
 * and only reads the recording, so nothing that the library does can harm the world. The host
 * provides this table.
 *
 * Threads: as for the simulation. The child ends with the thread that last called `follow`. */
#ifndef CAIRN_GHOST_H
#define CAIRN_GHOST_H

#include "recorder.h"

#define CAIRN_GHOST "cairn.ghost/1"

typedef struct cairn_ghost cairn_ghost;

/* How far two runs are apart, over the kinematic and dynamic parts that both have. A number that is
 * not finite is infinitely far from any that is. */
typedef struct cairn_difference {
    double distance;     /* m: the greatest between two places of one part */
    cairn_id part;       /* that one, or zero if there is no distance */
    double rms_distance; /* m: the root mean square over the parts */
    double angle;        /* rad: the greatest between two rotations of one part */
    double speed;        /* m/s: the greatest between two velocities of one part */
    uint64_t unmatched;  /* parts that only one of the two has */
} cairn_difference;

typedef enum cairn_ghost_state {
    CAIRN_GHOST_WAITING, /* there is no run */
    CAIRN_GHOST_BEHIND,  /* it is on its way to the run's moment: call `follow` again soon */
    CAIRN_GHOST_IN_STEP,
    /* The library crashed, hung, failed, or refused the world or a step. It is tried again in the
     * next run, and whenever this run is rewound to before that. */
    CAIRN_GHOST_HALTED
} cairn_ghost_state;

/* The ghost keeps it. It and all that it points to last until the next `follow`. */
typedef struct cairn_ghost_status {
    uint32_t size;
    cairn_ghost_state state;
    const char *path;           /* of the library */
    const char *name, *version; /* empty until the library has loaded */
    cairn_error cause;          /* of a halt; or else of the last refused command */
    uint64_t changes;           /* rises whenever anything here does */

    /* Moments of the timeline. It starts from the oldest that is recorded, which as a rule is 0. */
    uint64_t start, now;
    uint64_t refused_commands; /* since the start: it ran on without them */

    /* While in step. */
    const cairn_part_state *parts; /* kinematic and dynamic, by ascending id */
    size_t part_count;
    cairn_difference difference; /* from the recorder's world */
    double step_seconds;         /* that its last step took */
} cairn_ghost_status;

typedef struct cairn_ghosts {
    uint32_t size;

    /* Takes a private copy of the library, so that a rebuild leaves the ghost as it is. A NULL path
     * means the build that the simulation has now. Close it before the recorder. */
    cairn_ghost *(*open)(cairn_recorder *recorder, const char *path, cairn_error *error);
    /* Accepts NULL. */
    void (*close)(cairn_ghost *ghost);

    /* Brings the ghost towards the recorder's moment. It waits for at most `patience` seconds, and
     * not at all for a ghost that is far behind. It costs next to nothing if nothing has changed.
     */
    const cairn_ghost_status *(*follow)(cairn_ghost *ghost, double patience);
} cairn_ghosts;

#endif
