/* Turning trails and loads on and off. [the window's thread] */
#ifndef EDITOR_RUNNER_GAUGE_CONTROLS_H
#define EDITOR_RUNNER_GAUGE_CONTROLS_H

#include "runner/runner.h"

/* Starts a trail for each of the parts that can move, or ends theirs. */
void runner_set_trails(runner *self, const cairn_id *parts, size_t count, bool wanted);
void runner_clear_trails(runner *self);
void runner_set_load_measure(runner *self, load_measure measure);

#endif
