/* Time, the physics library and what snapshots hold. Each of these posts a job and returns. */
#ifndef EDITOR_RUNNER_CONTROLS_H
#define EDITOR_RUNNER_CONTROLS_H

#include "runner/runner.h"

/* From a moment that was rewound to, the recorded commands play again until the next new one. */
void runner_play(runner *self);
void runner_pause(runner *self);
/* Pauses, `count` steps on. */
void runner_step(runner *self, uint32_t count);
/* Returns to the world as built. With `keep`, this moment becomes that, as a step to undo. */
void runner_stop(runner *self, bool keep);
void runner_set_speed(runner *self, double speed);
/* Pauses at a moment of the timeline, and warns if the replay differs from the recording. */
void runner_seek(runner *self, uint64_t moment);
/* Writes the timeline, up to this moment, as `path` and a command stream beside it that ends in
 * ".jsonl". The log gives the `cairn run` line that replays them, and the hash to expect. */
void runner_export(runner *self, const char *path);

/* Passes a key to the bindings and scripts of a run: `amount` is from 0, which is up, to 1. Does
 * nothing while stopped. */
void runner_key(runner *self, const char *key, double amount);
/* Applies a command that is recorded in a run, but is no edit: it cannot be undone, and does not
 * mark the document. For tunables, waking and the like. It copies `command`. */
void runner_send(runner *self, cairn_command command);

typedef enum after_swap { SWAP_CARRY_ON, SWAP_WAKE_ALL, SWAP_RESTART } after_swap;

/* What a run does after each swap. */
void runner_set_after_swap(runner *self, after_swap choice);
/* Tries a library, even one that was refused. NULL means the watched one. */
void runner_offer_physics(runner *self, const char *path);

/* Runs a library as the ghost, in place of any other. NULL means the build that is in use. */
void runner_choose_ghost(runner *self, const char *path);
void runner_remove_ghost(runner *self);

/* CAIRN_OVERLAY_* flags, for the snapshot's lines. */
void runner_set_overlays(runner *self, uint32_t overlays);
/* Samples are taken only while somebody wants them. */
void runner_set_sampling(runner *self, bool wanted);

#endif
