/* The one route by which a world is changed. */
#ifndef PHYSICS_COMMANDS_COMMANDS_H
#define PHYSICS_COMMANDS_COMMANDS_H

#include "world.h"

#include <cairn/physics_commands.h>

extern const cairn_physics_commands physics_commands;

/* As cairn_physics.apply. */
bool commands_apply_json(cairn_world *world, cairn_bytes text, const cairn_sink *inverse,
                         cairn_error *error);

#endif
