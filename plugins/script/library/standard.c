/* The list of the standard libraries that a script gets. */
#include "library/library.h"

#include <formats/array.h>
#include <lualib.h>

void library_open_standard(lua_State *lua) {
    static const struct {
        const char *name;
        const library_entry *entries;
        lua_CFunction stock;
    } libraries[] = {{"coroutine", coroutine_entries, luaopen_coroutine},
                     {"math", math_entries, luaopen_math},
                     {"string", string_entries, luaopen_string},
                     {"table", table_entries, NULL},
                     {"utf8", utf8_entries, luaopen_utf8}};

    /* Lua's base library fills the state's first globals, which these then replace. */
    library_define(lua, LUA_GNAME, base_entries, luaopen_base);
    const int globals = lua_gettop(lua);
    lua_pushvalue(lua, globals);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushvalue(lua, globals);
    lua_setfield(lua, globals, LUA_GNAME);
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        library_define(lua, libraries[i].name, libraries[i].entries, libraries[i].stock);
        lua_setfield(lua, globals, libraries[i].name);
    }
    library_define(lua, "guard", guard_entries, NULL);
    sandbox_set_metatable(lua, globals);

    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_getfield(lua, globals, "string");
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_settop(lua, globals - 1);
}
