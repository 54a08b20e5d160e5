/* The global `world`. */
#ifndef SCRIPT_WORLD_H
#define SCRIPT_WORLD_H

#include "world/link.h"

/* `link` outlives the state. */
void world_open(lua_State *lua, world_link *link);

#endif
