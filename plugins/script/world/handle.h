/* Parts, constraints and forces as Lua values. There is one value an object, so handles compare
 * with == and serve as keys. A handle holds only an id, and so outlives saves and swaps. */
#ifndef SCRIPT_HANDLE_H
#define SCRIPT_HANDLE_H

#include "sandbox/sandbox.h"

#include <cairn/physics.h>

#define HANDLE_KINDS 3 /* CAIRN_PART, CAIRN_CONSTRAINT and CAIRN_FORCE */

typedef struct handle {
    cairn_id id;
    cairn_kind kind;
} handle;

/* As in commands: "part", "constraint" and "force". */
extern const char *const handle_kind_names[HANDLE_KINDS];

/* Pushes nil for id zero. */
void handle_push(lua_State *lua, handle object);
/* NULL for any other value. */
const handle *handle_test(lua_State *lua, int index);
/* These two take a method's first argument, and raise for any other value. */
handle handle_check(lua_State *lua);
handle handle_check_kind(lua_State *lua, cairn_kind kind);

bool handle_exists(lua_State *lua, handle object);
_Noreturn void handle_raise_missing(lua_State *lua, handle object);

#endif
