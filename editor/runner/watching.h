/* Watching a replay. The context's view is then the replay's, and stepping and seeking move through
 * that, while the recorder's run only says whether it plays. The first command takes over.
 * [the simulation's thread] */
#ifndef EDITOR_RUNNER_WATCHING_H
#define EDITOR_RUNNER_WATCHING_H

#include "runner/runner.h"

/* Zero is a document that came from no replay. */
typedef struct watching {
    cairn_replay *replay;
    replay_state state;
    uint64_t loads, revision, changes; /* what is added to the recorder's counts */
} watching;

/* Takes over `replay`, which may be NULL, in place of any other. */
void watching_replace(simulation_context *sim, cairn_replay *replay);
/* Plays the replay from where it was left. */
bool watching_begin(simulation_context *sim, cairn_error *error);
/* Turns to the recorder's world, as it is. */
void watching_end(simulation_context *sim);
/* Does nothing unless a replay is being watched. */
bool watching_take_over(simulation_context *sim, cairn_error *error);

/* Makes the recorder's status that of what is being watched. */
void watching_adjust(const simulation_context *sim, cairn_recorder_status *run);

/* As cairn_timeline's functions of these names, which they call if no replay is being watched. A
 * replay pauses at its end, and plays from its start again. */
bool watching_play(simulation_context *sim, bool playing, cairn_error *error);
bool watching_stop(simulation_context *sim, bool keep, cairn_error *error);
bool watching_step(simulation_context *sim, cairn_error *error);
bool watching_seek(simulation_context *sim, uint64_t moment, cairn_error *error);

#endif
