/* Where something that is put on the surface under the pointer goes. [the window's thread] */
#ifndef EDITOR_TOOLS_LANDING_H
#define EDITOR_TOOLS_LANDING_H

#include "document/draft.h"
#include "tools/tool.h"

typedef struct landing {
    surface on;     /* snapped; over empty sky, the level of the origin */
    dquat rotation; /* that of the part, tilted so that its axis `outward` lies along the normal */
    dvec3 outward;
    bool on_side;
} landing;

/* `grid` is the step in metres, which Control turns off. */
bool landing_find(const tool_context *context, double grid, landing *found);

/* Stands y along the normal. */
static inline dquat landing_upright(const landing *where) {
    return dquat_multiply(where->rotation, dquat_between(DVEC3_UP, where->outward));
}

/* What is put on the side of a part may reach below the ground. This lifts that part's machine, and
 * gives how far. [the simulation's thread] */
double landing_clear_the_ground(draft *plan, const landing *where, dtransform frame, dbox3 local);

#endif
