/* Walking, as a capsule that is no part of the world: it slides along walls, climbs steps, falls,
 * and pushes what is in its way while the world plays. [the simulation's thread] */
#ifndef EDITOR_VIEWPORT_WALKER_H
#define EDITOR_VIEWPORT_WALKER_H

#include "document/queries.h"

#define WALKER_EYE_HEIGHT 1.65 /* m */

typedef struct walker {
    vector feet;
    double rise; /* m/s upward */
    bool grounded;
} walker;

/* `velocity` is level. */
void walker_advance(walker *body, simulation_context *sim, vector velocity, bool jump,
                    double seconds);

#endif
