/* The one way in which a script changes its world. */
#ifndef SCRIPT_COMMAND_H
#define SCRIPT_COMMAND_H

#include "world/handle.h"
#include "world/link.h"

/* What calls on the world count as, in instructions. */
enum {
    READ_COST = 5,
    QUERY_COST = 100,
    COMMAND_COST = 100,
    NEW_OBJECT_COST = 1000 /* on top of its command: the world goes on paying for it */
};

/* Opens a command's object, for the caller to add members to. */
void command_begin(lua_State *lua, json_writer *command);
/* The same, with its "op" and its target. */
void command_begin_on(lua_State *lua, json_writer *command, const char *operation, handle target);
/* Closes and applies it, or raises what the world says. */
void command_finish(lua_State *lua, json_writer *command);

cairn_world_status read_status(lua_State *lua);

/* Removes the parts whose ids are at least `first`. It needs no running script. */
void command_remove_parts_from(const world_link *link, cairn_id first);

#endif
