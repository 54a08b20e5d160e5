/* The ghost, on the simulation's thread. */
#ifndef EDITOR_RUNNER_GHOST_H
#define EDITOR_RUNNER_GHOST_H

#include "runner/context.h"

/* Brings it in step with the run, if it can be in a moment, and tells the log of any trouble. True
 * if its status has changed. */
bool ghost_follow(simulation_context *sim);

static inline bool ghost_is_behind(const simulation_context *sim) {
    return sim->ghost_status && sim->ghost_status->state == CAIRN_GHOST_BEHIND;
}

/* Whether a run that plays should take no step for now, so that a slower ghost can keep up. */
bool ghost_holds_run(const simulation_context *sim);
/* s that the ghost will take for each step. */
static inline double ghost_step_seconds(const simulation_context *sim) {
    bool is_in_step = sim->ghost_status && sim->ghost_status->state == CAIRN_GHOST_IN_STEP;
    return is_in_step ? sim->ghost_status->step_seconds : 0;
}

/* Fills in a snapshot's ghost, whose other parts are of the same moment. With `has_moved`, those
 * have moved on since the snapshot was last filled. */
void ghost_capture(snapshot *next, const simulation_context *sim, bool has_moved);

#endif
