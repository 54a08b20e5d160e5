/* The world's values as Lua's, and back. A table with names for keys is a record, any other table a
 * list, a handle its id, and world.null is null. An empty table is a list, except where only a
 * record will do. */
#ifndef SCRIPT_VALUES_H
#define SCRIPT_VALUES_H

#include "world/link.h"

#include <cairn/value.h>

/* The argument at `index`, which must be a table of named values. The result borrows the table's
 * strings, and lies in the link's `command_memory`. */
cairn_value check_record(lua_State *lua, int index);

/* Pushes a number, a boolean or a string; nil for anything else. */
void push_scalar(lua_State *lua, const cairn_value *value);
/* The same, with a table for a list or a record. */
void push_tree(lua_State *lua, const cairn_value *value);
/* Pushes an object's world text, or its member `key` unless that is NULL. */
void push_inspection(lua_State *lua, cairn_kind kind, cairn_id id, const char *key);

/* Three finite numbers, from the arguments that start at `index`. */
void check_vector(lua_State *lua, int index, double vector[3]);

/* These two push `count` numbers, and return it. */
int push_doubles(lua_State *lua, const double *numbers, int count);
int push_floats(lua_State *lua, const float *numbers, int count);

/* Gives the table on top of the stack a `point` and a `normal`, each a list of three. */
void set_point_and_normal(lua_State *lua, const double point[3], const float normal[3]);

#endif
