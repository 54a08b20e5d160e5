/* What a script can reach. */
#ifndef SCRIPT_CENSUS_H
#define SCRIPT_CENSUS_H

#include "saving/saving.h"

/* The registry's weak list of fixtures. Its length, which holes would hide, is at index zero. */
#define FIXTURES "fixtures"

/* Pushes a table that maps each library and library function to its name, and back. */
void census_push_builtins(lua_State *lua);

/* Pushes a list of the tables, functions and coroutines that the libraries reach, the globals among
 * them, in the order of order.h. `builtins` indexes the table above, whose members are left out. */
lua_Integer census_push_objects(lua_State *lua, int builtins);

static inline bool is_lua_function(lua_State *lua, int index) {
    return lua_isfunction(lua, index) && !lua_iscfunction(lua, index);
}

#endif
