/* One object, or one of the world's tables, for a reader. Each enters the world itself. */
#ifndef PHYSICS_TEXT_INSPECT_H
#define PHYSICS_TEXT_INSPECT_H

#include <cairn/physics_commands.h>

/* As cairn_physics_commands.inspect and cairn_physics.inspect. */
bool inspect_as_value(cairn_world *world, cairn_kind kind, cairn_id id,
                      const cairn_value_sink *value, cairn_error *error);
bool inspect_as_json(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_sink *json,
                     cairn_error *error);

#endif
