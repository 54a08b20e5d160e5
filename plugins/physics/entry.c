/* The one symbol that Cairn's own physics exports. */
#include "calls/calls.h"
#include "commands/commands.h"
#include "dynamics/dynamics.h"
#include "plugin.h"
#include "tables.h"

#include <formats/plugin.h>

DEFINE_PLUGIN("physics", "Cairn physics", {CAIRN_PHYSICS, &physics_table},
              {CAIRN_PHYSICS_COMMANDS, &physics_commands},
              {CAIRN_PHYSICS_QUERIES, &physics_queries}, {CAIRN_PHYSICS_DEBUG, &physics_debug},
              {CAIRN_PHYSICS_REGISTRY, &physics_registry}, {CAIRN_PHYSICS_CALLS, &physics_calls},
              {CAIRN_PHYSICS_CLOSEST, &physics_closest},
              {CAIRN_PHYSICS_CONTACTS, &physics_contacts},
              {CAIRN_PHYSICS_SNAPSHOTS, &physics_snapshots});
