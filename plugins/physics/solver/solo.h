/* Steps an island by itself, when it needs more than its group gives. */
#ifndef PHYSICS_SOLVER_SOLO_H
#define PHYSICS_SOLVER_SOLO_H

#include "dynamics/state.h"

/* If the island is marked as rejected, it goes on from the later slice that its group failed at.
 * With `shared`, the caller is the stepping thread, and the lanes' passes are spread over all
 * threads.
 */
void island_step_alone(dynamics *dynamics, worker *worker, island *island, bool shared);

#endif
