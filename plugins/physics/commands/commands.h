/* The one route by which a world is changed. */
#ifndef PHYSICS_COMMANDS_COMMANDS_H
#define PHYSICS_COMMANDS_COMMANDS_H

#include "world.h"

#include <cairn/physics_commands.h>

extern const cairn_physics_commands physics_commands;

/* As cairn_physics.apply. */
bool commands_apply_json(cairn_world *world, cairn_bytes text, const cairn_sink *inverse,
                         cairn_error *error);

/* These two are for code that has entered the world. */

/* As cairn_physics_commands.apply. */
bool commands_perform(cairn_world *world, const cairn_command *command,
                      const cairn_command_sink *inverse, cairn_error *error);
/* Applies the inverse of the last command that has not been undone. Nobody hears of it. */
void commands_undo(cairn_world *world, const cairn_command *inverse);

#endif
