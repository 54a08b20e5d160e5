/* The functions of `world` that read and change the scene. An entity's id may be given out again,
 * so there is no handle for one: each takes a name, an id, or the handle of the entity's part. */
#ifndef SCRIPT_ENTITIES_H
#define SCRIPT_ENTITIES_H

#include "sandbox/sandbox.h"

int entity_get(lua_State *lua);
int entity_list(lua_State *lua);
int entity_add(lua_State *lua);
int entity_set(lua_State *lua);
int entity_remove(lua_State *lua);

#endif
