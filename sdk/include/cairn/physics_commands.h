/* Commands as values, with no JSON to print or parse. Optional: the host encodes each command for
 * the `apply` of a physics plugin that lacks this table. Threads: as for the world.
 */
#ifndef CAIRN_PHYSICS_COMMANDS_H
#define CAIRN_PHYSICS_COMMANDS_H

#include "command.h"
#include "physics.h"

#define CAIRN_PHYSICS_COMMANDS "cairn.physics.commands/1"

typedef struct cairn_physics_commands {
    uint32_t size;

    /* Wholly, or not at all. `inverse`, unless NULL, takes the one command that undoes it. */
    bool (*apply)(cairn_world *world, const cairn_command *command,
                  const cairn_command_sink *inverse, cairn_error *error);

    /* The cairn_physics.apply that takes the same commands as JSON. A plugin that wraps another may
     * replace that function and pass this table on unchanged; the host then leaves it unused. */
    bool (*apply_json)(cairn_world *world, cairn_bytes command, const cairn_sink *inverse,
                       cairn_error *error);

    /* As cairn_physics.inspect, but as a value; and the `inspect` that it stands for, in the same
     * way. A plugin may lack them: check CAIRN_HAS, and for NULL. */
    bool (*inspect)(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_value_sink *value,
                    cairn_error *error);
    bool (*inspect_json)(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_sink *json,
                         cairn_error *error);
} cairn_physics_commands;

#endif
