/* The methods of parts, constraints and forces. */
#ifndef SCRIPT_METHODS_H
#define SCRIPT_METHODS_H

#include "library/library.h"

/* Gives each kind of handle its metatable. */
void methods_define(lua_State *lua);

extern const library_entry part_entries[], constraint_entries[];

#endif
