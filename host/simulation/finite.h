/* The least that the host asks of any physics plugin's result. */
#ifndef HOST_SIMULATION_FINITE_H
#define HOST_SIMULATION_FINITE_H

#include <cairn/physics.h>
#include <math.h>

static inline bool part_is_finite(const cairn_part_state *part) {
    bool finite = isfinite(part->rotation[3]);
    for (int i = 0; i < 3; i++)
        finite &= isfinite(part->position[i]) && isfinite(part->rotation[i]) &&
                  isfinite(part->velocity[i]) && isfinite(part->spin[i]);
    return finite;
}

#endif
