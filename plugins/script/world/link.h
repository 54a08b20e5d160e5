/* How a running script reaches its world. */
#ifndef SCRIPT_LINK_H
#define SCRIPT_LINK_H

#include "inbox.h"
#include "sandbox/sandbox.h"
#include "world/miss.h"

#include <cairn/script.h>
#include <formats/arena.h>

/* Shared by a world's scripts, which run one at a time. */
typedef struct world_link {
    const cairn_script_world *world; /* only while scripts run */
    inbox inbox;
    cairn_id own_part; /* of the running script's entity */
    name_miss *miss;   /* of the running script */
    bool at_top_level;

    /* A Lua error skips every clean-up, so a call keeps what it allocates here. */
    arena command_memory, inspection_memory;
    byte_buffer scratch;
} world_link;

static inline world_link *link_of(lua_State *lua) {
    return *(world_link **)lua_getextraspace(lua);
}

/* `link` outlives the state. */
void world_open(lua_State *lua, world_link *link);

#endif
