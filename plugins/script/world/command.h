/* The one way in which a script changes its world. */
#ifndef SCRIPT_COMMAND_H
#define SCRIPT_COMMAND_H

#include "world/handle.h"
#include "world/link.h"

#include <formats/command.h>

/* What calls on the world count as, in instructions. */
enum {
    READ_COST = 5,
    QUERY_COST = 100,
    COMMAND_COST = 100,
    VALUE_COST = 4,           /* of each number, text or table in a command */
    INSPECTED_VALUE_COST = 2, /* of each in an object that is read */
    NEW_OBJECT_COST = 1000    /* on top of its command: the world goes on paying for it */
};

/* A command on an object, with no arguments yet. */
static inline cairn_command command_on(cairn_op op, handle target) {
    return (cairn_command){op, (cairn_subject)target.kind, .id = target.id};
}

/* Raises if the script may not change the world now. Call it before reading a command's values,
 * which then last until the next command begins. */
void command_begin(lua_State *lua);
/* Applies the command, or raises with the world's refusal. */
void command_apply(lua_State *lua, const cairn_command *command);

cairn_world_status link_status(const world_link *link);

/* Removes the parts whose ids are at least `first`. It needs no running script. */
void command_remove_parts_from(const world_link *link, cairn_id first);

#endif
