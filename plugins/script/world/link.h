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
    cairn_id own_part;   /* of the running script's entity */
    cairn_id own_entity; /* or zero, if the scene cannot say whose keys that hears */
    name_miss *miss;     /* of the running script */
    bool at_top_level;

    /* A Lua error skips every clean-up, so a call keeps what it allocates here. */
    arena command_memory, inspection_memory;
    byte_buffer scratch;
} world_link;

static inline world_link *link_of(lua_State *lua) {
    return *(world_link **)lua_getextraspace(lua);
}

/* Whether the running script hears a player's keys. */
static inline bool link_hears(const world_link *link, uint32_t player) {
    return !link->own_entity ||
           link->world->scenes->hears(link->world->scene, link->own_entity, player);
}

/* `link` outlives the state. */
void world_open(lua_State *lua, world_link *link);

#endif
