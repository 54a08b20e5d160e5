/* A world that is shared with other players, as the runner sees it. [the simulation's thread] */
#ifndef EDITOR_SHARING_SHARING_H
#define EDITOR_SHARING_SHARING_H

#include "runner/context.h"

/* Hosts, or with an invite joins, in place of any room that the editor is in. */
bool sharing_open(simulation_context *sim, const cairn_room_options *options, cairn_error *error);
/* Does nothing if the editor is alone. */
void sharing_close(simulation_context *sim);

/* Takes the place of the runner's own stepping. A room that has ended is closed. True if there is
 * anything new to publish. */
bool sharing_run(simulation_context *sim);
/* When that is next to be called, by services_clock. */
double sharing_next_run(const simulation_context *sim);

#endif
