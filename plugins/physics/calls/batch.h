/* A typed call as the commands that it stands for: one for each of its items. */
#ifndef PHYSICS_CALLS_BATCH_H
#define PHYSICS_CALLS_BATCH_H

#include "world.h"

typedef struct batch batch;

struct batch {
    cairn_world *world;
    cairn_error *error;
    size_t count;
    /* Makes one item's command, in `memory`. */
    bool (*make)(batch *batch, size_t index, cairn_command *command);
    const void *arguments; /* the call's own */

    /* From batch_apply(). */
    arena memory;
    bool succeeded;
};

/* Applies them as one group, unless there is only one. */
bool batch_apply(batch batch);

#endif
