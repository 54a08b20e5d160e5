/* The editor's share of a run: the user's input, samples for plots, and what follows a hot swap.
 * The host's timeline does the rest. [the simulation's thread] */
#ifndef EDITOR_RUNNER_PLAYBACK_H
#define EDITOR_RUNNER_PLAYBACK_H

#include "runner/context.h"

/* As cairn_timeline's play, stop and step. */
bool playback_play(simulation_context *sim, bool playing, cairn_error *error);
bool playback_stop(simulation_context *sim, bool keep, cairn_error *error);
bool playback_step(simulation_context *sim, cairn_error *error);
/* What follows each step of the true world, whoever took it. */
void playback_note_step(simulation_context *sim);

void playback_key(simulation_context *sim, const char *key, double amount);
/* Makes the world hold the keys and the part that the user does, and no others. After a rewind it
 * holds those of the recording. */
void playback_send_input(simulation_context *sim);

/* Moves a hot swap along. True if there is news. */
bool playback_poll_swap(simulation_context *sim);

#endif
