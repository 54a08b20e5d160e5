/* What it takes to keep a recorder the same as one elsewhere: its state as bytes, and a checksum of
 * that state. The host provides this table. Threads: as for the simulation. */
#ifndef CAIRN_REPLICA_H
#define CAIRN_REPLICA_H

#include "recorder.h"

#define CAIRN_REPLICA "cairn.replica/1"

/* The shares of a world's state that are summed apart, so that a difference can be placed. */
typedef enum cairn_aspect {
    CAIRN_ASPECT_RUN,      /* whether there is one, and its moment */
    CAIRN_ASPECT_MOTION,   /* as cairn_physics.hash */
    CAIRN_ASPECT_MODEL,    /* the chunks of physics that a reader must know */
    CAIRN_ASPECT_SOLVER,   /* its other chunks: contacts, warm starts and sleep */
    CAIRN_ASPECT_SCENE,    /* entities, resources and held keys */
    CAIRN_ASPECT_SCRIPTS,  /* all that a save keeps of them */
    CAIRN_ASPECT_RULES,    /* likewise */
    CAIRN_ASPECT_SECTIONS, /* any others */
    CAIRN_ASPECT_COUNT
} cairn_aspect;

/* Zero it once, and pass the same one each time: it spares summing a scene that has not changed. */
typedef struct cairn_checksum {
    /* Set by the caller: leave out the solver, and of the model all but its counts. Those two cost
     * as much as several steps. */
    bool is_brief;
    uint64_t sums[CAIRN_ASPECT_COUNT];
    uint64_t scene_generation, scene_revision, scene_content; /* the host's own */
} cairn_checksum;

typedef struct cairn_replica {
    uint32_t size;

    /* The world; and during a run its moment, the world as built, the run's edits, and the recorded
     * commands that lie ahead after a rewind. Neither the past nor the history is included. For
     * speed it is not opened to verify it, as a save is. */
    bool (*write)(cairn_recorder *recorder, const cairn_sink *state, cairn_error *error);
    /* As cairn_recorders.load, of what `write` wrote, which is as untrusted as a file. */
    bool (*read)(cairn_recorder *recorder, cairn_bytes state, cairn_error *error);
    /* Goes on from a checkpoint of now, and so forgets what a save cannot keep, as a reader has. */
    bool (*resume)(cairn_recorder *recorder, cairn_error *error);

    /* Covers all that a save keeps, unless it is brief. */
    bool (*checksum)(cairn_recorder *recorder, cairn_checksum *checksum, cairn_error *error);

    /* As cairn_history.cancel_gesture, but the world takes `inverse`, which is the same everywhere.
     * If the last edit is not the gesture's, that is a new edit with this label. */
    bool (*take_back)(cairn_recorder *recorder, const char *label, uint64_t gesture,
                      const cairn_command *inverse, cairn_error *error);
    /* Has the timeline take a tenth as many checkpoints, and a seek take longer. */
    void (*spare_steps)(cairn_recorder *recorder, bool spares);
} cairn_replica;

#endif
