/* A run, from Play to Stop. [the simulation's thread] */
#ifndef EDITOR_RUNNER_PLAYBACK_H
#define EDITOR_RUNNER_PLAYBACK_H

#include "runner/context.h"

/* Starts a run, paused, unless there is one. */
bool playback_begin(simulation_context *sim, cairn_error *error);
/* The same, when the world has run already: `built` is what Stop is to return to. Takes `built`. */
void playback_adopt(simulation_context *sim, byte_buffer *built);
bool playback_stop(simulation_context *sim, bool keep, cairn_error *error);
/* Ends the run and leaves the world alone, for a caller that has replaced it. */
void playback_abandon(simulation_context *sim);

/* One step. If it fails, the run is paused on the last good one, or ended if that is lost. */
bool playback_advance(simulation_context *sim, cairn_error *error);
/* Does the same for a failure that no step has shown yet, as that of a plugin which does not report
 * its own may be. It reads every part. */
bool playback_check(simulation_context *sim, cairn_error *error);
bool playback_seek(simulation_context *sim, uint64_t moment, cairn_error *error);

/* Notes a command that has just been applied. */
void playback_record(simulation_context *sim, cairn_bytes command);
void playback_key(simulation_context *sim, const char *key, bool down);

/* Moves a hot swap along. True if there is news. */
bool playback_poll_swap(simulation_context *sim);

bool playback_export(simulation_context *sim, const char *path, cairn_error *error);

#endif
