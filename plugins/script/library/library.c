#include "library/library.h"

enum { ENTRY_UPVALUE = 1, STOCK_UPVALUE };

const library_entry *library_running(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(ENTRY_UPVALUE));
}

int library_call_stock(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(STOCK_UPVALUE))(lua);
}

static int call_metered(lua_State *lua) {
    const library_entry *entry = library_running(lua);
    const int count = lua_gettop(lua);
    uint64_t bytes = 0;
    for (int i = 1; entry->scans && i <= count; i++)
        bytes += lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0;
    sandbox_charge(lua, entry->cost + (uint64_t)count + bytes / SANDBOX_BYTES_PER_UNIT);
    const int results = entry->function ? entry->function(lua) : library_call_stock(lua);
    sandbox_charge(lua, (uint64_t)results);
    return results;
}

void library_define(lua_State *lua, const char *name, const library_entry *entries,
                    lua_CFunction stock) {
    sandbox_push_registry(lua, LIBRARIES, NULL);
    luaL_getsubtable(lua, -1, name);
    lua_remove(lua, -2);
    const int library = lua_gettop(lua), original = library + 1;
    if (stock) {
        lua_pushcfunction(lua, stock);
        lua_call(lua, 0, 1);
    } else {
        lua_newtable(lua);
    }
    for (const library_entry *entry = entries; entry->name; entry++) {
        if (lua_getfield(lua, original, entry->name) == LUA_TFUNCTION || entry->function) {
            lua_pushlightuserdata(lua, (void *)entry);
            lua_insert(lua, -2);
            lua_pushcclosure(lua, call_metered, 2);
        }
        lua_setfield(lua, library, entry->name);
    }
    lua_settop(lua, library);
}

void library_seal(lua_State *lua) {
    sandbox_push_registry(lua, PRISTINE_LIBRARIES, NULL);
    sandbox_push_registry(lua, LIBRARIES, NULL);
    const int libraries = lua_gettop(lua), copies = libraries - 1;
    const int name = libraries + 1, library = libraries + 2, copy = libraries + 3;
    for (lua_pushnil(lua); lua_next(lua, libraries); lua_settop(lua, name)) {
        lua_newtable(lua);
        for (lua_pushnil(lua); lua_next(lua, library);)
            lua_setfield(lua, copy, lua_tostring(lua, -2));
        lua_setfield(lua, copies, lua_tostring(lua, name));
    }
    lua_pop(lua, 2);
}
