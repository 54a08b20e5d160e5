/* Makes a world that can be stepped of a replay's moment. */
#ifndef HOST_REPLAY_RESUME_H
#define HOST_REPLAY_RESUME_H

#include "replay/cursor.h"
#include "simulation/simulation.h"

/* Fills the empty `world` with what `beside` can load. It `is_exact` if that simulation's physics
 * repeats the recorded steps up to the moment. Otherwise it is the recorded state, as world text.
 */
bool replay_resume(const replay_cursor *moment, cairn_simulation *beside, byte_buffer *world,
                   bool *is_exact, cairn_error *error);

#endif
