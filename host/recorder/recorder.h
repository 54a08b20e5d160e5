/* The host's side of <cairn/recorder.h>, <cairn/history.h> and <cairn/timeline.h>. */
#ifndef HOST_RECORDER_RECORDER_H
#define HOST_RECORDER_RECORDER_H

#include "recorder/recording.h"
#include "recorder/run_edits.h"
#include "recorder/undo_stack.h"
#include "simulation/simulation.h"

#include <cairn/history.h>
#include <cairn/timeline.h>

struct cairn_recorder {
    cairn_simulation *simulation;
    const cairn_simulation_view *view;
    cairn_recorder_status status; /* but for what the recording and the undo stacks know */
    undo_stack edits;
    bool is_trying_swap;

    /* During a run. */
    byte_buffer built; /* a checkpoint of the world as built */
    undo_stack run_history;
    run_edit_list run_edits;
    recording tape;
    double replay_seconds;     /* that the steps since the last checkpoint took */
    double checkpoint_seconds; /* that the last checkpoint took */
    bool spares_steps;         /* see cairn_replica.spare_steps */
    uint64_t checkpoint_retry; /* the moment at which to try again, after a checkpoint failed */
};

static inline bool recorder_is_running(const cairn_recorder *self) {
    return self->status.state != CAIRN_RUN_STOPPED;
}

static inline undo_stack *recorder_history(cairn_recorder *self) {
    return recorder_is_running(self) ? &self->run_history : &self->edits;
}

static inline uint64_t recorder_hash(const cairn_recorder *self) {
    return self->view->physics->hash(self->view->world);
}

/* Each file below uses only those above it. */

/* recorder.c */
cairn_recorder *recorder_open(cairn_simulation *simulation, size_t timeline_bytes);
void recorder_close(cairn_recorder *self);
void recorder_status(const cairn_recorder *self, cairn_recorder_status *status);
/* Notes that the simulation holds another cairn_world than it did. */
void recorder_note_load(cairn_recorder *self);
/* A NULL library is the one in use. */
bool recorder_restore(cairn_recorder *self, const byte_buffer *world, cairn_library *library,
                      cairn_error *error);
/* Adds a checkpoint of now to the recording, and to `world`, which must be empty. */
bool recorder_take_checkpoint(cairn_recorder *self, byte_buffer *world, cairn_error *error);
/* Call it before a step or after a command: starts a new segment if the library has changed or the
 * replay has diverged. If that fails the recording starts afresh, and the run goes on. */
void recorder_continue_segment(cairn_recorder *self);
/* Call it after a step: takes a checkpoint if one is due. */
void recorder_renew_checkpoint(cairn_recorder *self);
/* Applies a command, and records it during a run. `inverse` may be NULL. */
bool recorder_apply(cairn_recorder *self, const cairn_command *command, kept_command *inverse,
                    cairn_error *error);

/* history.c */
extern const cairn_history history_table;

/* run.c */
bool run_play(cairn_recorder *self, bool playing, cairn_error *error);
/* As cairn_timeline.stop, but it does not check the world that it keeps. */
bool run_stop(cairn_recorder *self, bool keep, cairn_error *error);
/* Empties the timeline and the history of the run, and leaves the world as it is. */
void run_forget_timeline(cairn_recorder *self);
extern const cairn_recorders recorder_table;

/* export.c */
bool timeline_export(cairn_recorder *self, const char *path, cairn_error *error);

/* timeline.c */
extern const cairn_timeline timeline_table;

#endif
