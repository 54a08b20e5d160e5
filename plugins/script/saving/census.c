#include "saving/census.h"

#include "library/library.h"
#include "library/order.h"

/* Takes a value and, above it, its name. */
static void name_builtin(lua_State *lua, int builtins) {
    lua_pushvalue(lua, -1);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, builtins);
    lua_rawset(lua, builtins);
}

void census_push_builtins(lua_State *lua) {
    lua_newtable(lua);
    const int builtins = lua_gettop(lua), libraries = builtins + 1, copies = builtins + 2;
    const int name = builtins + 3, copy = builtins + 4, key = builtins + 5;
    sandbox_push_registry(lua, LIBRARIES, NULL);
    sandbox_push_registry(lua, PRISTINE_LIBRARIES, NULL);
    for (lua_pushnil(lua); lua_next(lua, copies); lua_settop(lua, name)) {
        lua_getfield(lua, libraries, lua_tostring(lua, name));
        lua_pushvalue(lua, name);
        name_builtin(lua, builtins);
        for (lua_pushnil(lua); lua_next(lua, copy); lua_settop(lua, key)) {
            if (!lua_isfunction(lua, -1) && !lua_islightuserdata(lua, -1))
                continue;
            lua_pushfstring(lua, "%s.%s", lua_tostring(lua, name), lua_tostring(lua, key));
            name_builtin(lua, builtins);
        }
    }
    lua_settop(lua, builtins);
}

typedef struct census {
    int builtins, seen, queue; /* places on the stack */
    lua_Integer queued;
} census;

static bool holds_top(lua_State *lua, int table) {
    lua_pushvalue(lua, -1);
    const bool held = lua_rawget(lua, table) != LUA_TNIL;
    lua_pop(lua, 1);
    return held;
}

/* Takes the value off the top of the stack. */
static void meet(lua_State *lua, census *walk) {
    const bool is_object = lua_istable(lua, -1) || lua_isfunction(lua, -1) || lua_isthread(lua, -1);
    if (is_object && !holds_top(lua, walk->builtins) && !holds_top(lua, walk->seen)) {
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, walk->queue, ++walk->queued);
        lua_pushboolean(lua, true);
        lua_rawset(lua, walk->seen);
    } else {
        lua_pop(lua, 1);
    }
}

/* Takes the object off the top of the stack. */
static void meet_contents(lua_State *lua, census *walk) {
    const int object = lua_gettop(lua);
    if (lua_istable(lua, object)) {
        if (lua_getmetatable(lua, object))
            meet(lua, walk);
        for (lua_pushnil(lua); lua_next(lua, object);) {
            meet(lua, walk);
            lua_pushvalue(lua, -1);
            meet(lua, walk);
        }
    } else if (is_lua_function(lua, object)) {
        for (int upvalue = 1; lua_getupvalue(lua, object, upvalue); upvalue++)
            meet(lua, walk);
    }
    lua_pop(lua, 1);
}

lua_Integer census_push_objects(lua_State *lua, int builtins) {
    census walk = {.builtins = builtins, .seen = lua_gettop(lua) + 1, .queue = lua_gettop(lua) + 2};
    lua_newtable(lua);
    lua_newtable(lua);
    sandbox_push_registry(lua, LIBRARIES, NULL);
    for (lua_pushnil(lua); lua_next(lua, walk.queue + 1);)
        meet_contents(lua, &walk);
    for (lua_Integer next = 1; next <= walk.queued; next++) {
        lua_rawgeti(lua, walk.queue, next);
        meet_contents(lua, &walk);
    }
    lua_settop(lua, walk.seen);
    const lua_Integer count = order_push_keys(lua, walk.seen);
    lua_remove(lua, walk.seen);
    return count;
}

void memory_note_fixtures(lua_State *lua) {
    census_push_builtins(lua);
    const lua_Integer count = census_push_objects(lua, lua_gettop(lua));
    sandbox_push_registry(lua, FIXTURES, "v");
    lua_Integer fixture_count = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, -2, i) == LUA_TTABLE)
            lua_pop(lua, 1);
        else
            lua_rawseti(lua, -2, ++fixture_count);
    }
    lua_pushinteger(lua, fixture_count);
    lua_rawseti(lua, -2, 0);
    lua_pop(lua, 3);
}
