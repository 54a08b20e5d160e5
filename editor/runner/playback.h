/* A run, from Play to Stop. [the simulation's thread] */
#ifndef EDITOR_RUNNER_PLAYBACK_H
#define EDITOR_RUNNER_PLAYBACK_H

#include "runner/workshop.h"

/* Starts a run, paused, unless there is one. */
bool playback_begin(workshop *shop, cairn_error *error);
/* The same, when the world has run already: `built` is what Stop is to return to. Takes `built`. */
void playback_adopt(workshop *shop, byte_buffer *built);
bool playback_stop(workshop *shop, bool keep, cairn_error *error);
/* Ends the run and leaves the world alone, for a caller that has replaced it. */
void playback_abandon(workshop *shop);

/* One step. If it fails, the run is paused on the last good one, or ended if that is lost. */
bool playback_advance(workshop *shop, cairn_error *error);
/* Does the same for a failure that no step has shown yet, as that of a plugin which does not report
 * its own may be. It reads every part. */
bool playback_check(workshop *shop, cairn_error *error);
bool playback_seek(workshop *shop, uint64_t moment, cairn_error *error);

/* Notes a command that has just been applied. */
void playback_record(workshop *shop, cairn_bytes command);
void playback_key(workshop *shop, const char *key, bool down);

/* Moves a hot swap along. True if there is news. */
bool playback_poll_swap(workshop *shop);

bool playback_export(workshop *shop, const char *path, cairn_error *error);

#endif
