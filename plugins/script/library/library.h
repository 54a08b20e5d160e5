/* The standard library as scripts see it: Lua's own functions where they are safe, repeatable and
 * bounded, and ours in place of the rest. */
#ifndef SCRIPT_LIBRARY_H
#define SCRIPT_LIBRARY_H

#include "sandbox/sandbox.h"

/* The registry's tables of each library by name, and of a copy of each as it was made. */
#define LIBRARIES "libraries"
#define PRISTINE_LIBRARIES "pristine libraries"

/* A list of these ends with a NULL name. Each argument and result counts as one instruction. */
typedef struct library_entry {
    const char *name;
    lua_CFunction function; /* NULL takes Lua's own value of that name */
    uint16_t cost;          /* instructions, for the call itself */
    bool scans;             /* it reads the whole of its string arguments */
    /* For a function that serves several entries, which reads these through library_running. */
    int variant;
    double (*real)(double);
} library_entry;

/* Gives an empty state its globals. */
void library_open_standard(lua_State *lua);

/* Pushes the library called `name`, after it makes or extends it. `stock` opens Lua's own. */
void library_define(lua_State *lua, const char *name, const library_entry *entries,
                    lua_CFunction stock);

/* Notes what every library holds, before the script can change any. */
void library_seal(lua_State *lua);

const library_entry *library_running(lua_State *lua);

/* Calls Lua's own function of the running entry's name, on the present stack. */
int library_call_stock(lua_State *lua);

/* As luaL_tolstring, but never shows an address. */
void library_push_text(lua_State *lua, int index);

extern const library_entry base_entries[], coroutine_entries[], math_entries[], string_entries[],
    table_entries[], utf8_entries[], guard_entries[];

#endif
