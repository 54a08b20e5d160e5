/* A script's memory as JSON: every value that its globals reach, with sharing and cycles.
 *
 * Code is never saved, since loading a stranger's bytecode is not safe. Instead the script's top
 * level runs again, and the functions that it leaves behind, its *fixtures*, are known by the order
 * in which it made them. Their upvalues and all tables are then put back as they were saved.
 * docs/scripting.md gives the layout.
 */
#ifndef SCRIPT_SAVING_H
#define SCRIPT_SAVING_H

#include "sandbox/sandbox.h"

#include <formats/value.h>

/* Call it as soon as the top level has run. */
void memory_note_fixtures(lua_State *lua);

/* Writes members of the object that `writer` has open. Returns false if the script holds something
 * that a load will not bring back as it is: a coroutine, or a function that is not a fixture. */
bool memory_save(lua_State *lua, json_writer *writer);

/* Call it after memory_note_fixtures. Raises if `saved` does not fit the script. */
void memory_restore(lua_State *lua, const cairn_value *saved);

#endif
