/* One world: the model that users edit, and the dynamics that is derived from it to step it. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "model/model.h"

struct cairn_world {
    heap heap;
    model model;
    struct dynamics *dynamics;
    bool spent; /* memory ran out part-way through a change */
};

/* The way in from the ABI: runs `work` in the physics floating-point mode. False, with the world
 * spent and `error` (which may be NULL) filled, if memory runs out now or did before. */
bool world_enter(cairn_world *world, void (*work)(void *context), void *context,
                 cairn_error *error);

/* The slot of the object with this id, or NONE. */
uint32_t world_slot(const cairn_world *world, cairn_kind kind, cairn_id id);

/* The layer with this name, or NONE. */
uint32_t world_layer(const cairn_world *world, const char *name);

#endif
