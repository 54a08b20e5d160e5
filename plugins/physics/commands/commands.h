/* The one route by which a world is changed. */
#ifndef PHYSICS_COMMANDS_COMMANDS_H
#define PHYSICS_COMMANDS_COMMANDS_H

#include "world.h"

/* As cairn_physics.apply. It enters the world itself. */
bool commands_apply(cairn_world *world, cairn_bytes command, const cairn_sink *inverse,
                    cairn_error *error);

#endif
