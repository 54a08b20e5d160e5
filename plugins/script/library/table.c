/* The table library. Lua's own loops over any range with no check, and its sort picks pivots by
 * the clock. */
#include "library/library.h"
#include "library/order.h"

#include <limits.h>

enum { LIST = 1 }; /* the first argument of all but pack */

static lua_Integer list_length(lua_State *lua) {
    luaL_checktype(lua, LIST, LUA_TTABLE);
    return luaL_len(lua, LIST);
}

static void push_element(lua_State *lua, lua_Integer position) {
    sandbox_charge(lua, 1);
    lua_geti(lua, LIST, position);
}

/* As memmove: the ranges may overlap. Positions wrap round, as Lua's integers do. */
static void copy_range(lua_State *lua, lua_Unsigned from, lua_Unsigned count, int target,
                       lua_Unsigned to) {
    const bool backward = to - from < count;
    for (lua_Unsigned done = 0; done < count; done++) {
        const lua_Unsigned offset = backward ? count - 1 - done : done;
        push_element(lua, (lua_Integer)(from + offset));
        lua_seti(lua, target, (lua_Integer)(to + offset));
    }
}

static int insert(lua_State *lua) {
    const lua_Unsigned length = (lua_Unsigned)list_length(lua);
    const int count = lua_gettop(lua);
    if (count != 2 && count != 3)
        sandbox_raise(lua, "wrong number of arguments to 'insert'");
    const lua_Unsigned position = count == 3 ? (lua_Unsigned)luaL_checkinteger(lua, 2) : length + 1;
    luaL_argcheck(lua, position - 1 <= length, 2, "position out of bounds");
    copy_range(lua, position, length + 1 - position, LIST, position + 1);
    lua_seti(lua, LIST, (lua_Integer)position);
    return 0;
}

static int remove_element(lua_State *lua) {
    const lua_Integer length = list_length(lua), position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (lua_Unsigned)position - 1 <= (lua_Unsigned)length, 2,
                  "position out of bounds");
    push_element(lua, position);
    if (position < length)
        copy_range(lua, (lua_Unsigned)position + 1, (lua_Unsigned)length - (lua_Unsigned)position,
                   LIST, (lua_Unsigned)position);
    lua_pushnil(lua);
    lua_seti(lua, LIST, position < length ? length : position);
    return 1;
}

static int move(lua_State *lua) {
    const int target = lua_isnoneornil(lua, 5) ? LIST : 5;
    luaL_checktype(lua, LIST, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    const lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    const lua_Integer to = luaL_checkinteger(lua, 4);
    if (first <= last) {
        const lua_Unsigned count = (lua_Unsigned)last - (lua_Unsigned)first + 1;
        luaL_argcheck(lua, count, 3, "too many elements to move");
        copy_range(lua, (lua_Unsigned)first, count, target, (lua_Unsigned)to);
    }
    lua_pushvalue(lua, target);
    return 1;
}

static int concatenate(lua_State *lua) {
    const lua_Integer length = list_length(lua);
    size_t separator_size;
    const char *separator = luaL_optlstring(lua, 2, "", &separator_size);
    const lua_Integer first = luaL_optinteger(lua, 3, 1), last = luaL_optinteger(lua, 4, length);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer position = first; position <= last; position++) {
        push_element(lua, position);
        if (!lua_isstring(lua, -1))
            sandbox_raise(lua, "invalid value (at index %lld) in table for 'concat'", position);
        luaL_addvalue(&text);
        if (position == last)
            break;
        luaL_addlstring(&text, separator, separator_size);
    }
    luaL_pushresult(&text);
    return 1;
}

static int pack(lua_State *lua) {
    const int count = lua_gettop(lua);
    lua_createtable(lua, count, 1);
    lua_pushinteger(lua, count);
    lua_setfield(lua, -2, "n");
    lua_insert(lua, 1);
    for (int position = count; position; position--)
        lua_rawseti(lua, 1, position);
    return 1;
}

static int unpack(lua_State *lua) {
    const lua_Integer length = list_length(lua);
    const lua_Integer first = luaL_optinteger(lua, 2, 1), last = luaL_optinteger(lua, 3, length);
    if (first > last)
        return 0;
    const lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    if (span >= INT_MAX || !lua_checkstack(lua, (int)span + 1))
        sandbox_raise(lua, "too many results to unpack");
    for (int offset = 0; offset <= (int)span; offset++)
        push_element(lua, first + offset);
    return (int)span + 1;
}

enum { COMPARISON = 2 };

static bool less(lua_State *lua) {
    if (lua_isnil(lua, COMPARISON))
        return lua_compare(lua, -2, -1, LUA_OPLT);
    lua_pushvalue(lua, COMPARISON);
    lua_pushvalue(lua, -3);
    lua_pushvalue(lua, -3);
    lua_call(lua, 2, 1);
    const bool answer = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return answer;
}

static int sort(lua_State *lua) {
    const lua_Integer length = list_length(lua);
    if (!lua_isnoneornil(lua, COMPARISON))
        luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    if (length < 2)
        return 0;
    lua_settop(lua, COMPARISON);
    lua_newtable(lua);
    copy_range(lua, 1, (lua_Unsigned)length, COMPARISON + 1, 1);
    order_sort(lua, length, less);
    for (lua_Integer position = 1; position <= length; position++) {
        sandbox_charge(lua, 1);
        lua_rawgeti(lua, -1, position);
        lua_seti(lua, LIST, position);
    }
    return 0;
}

const library_entry table_entries[] = {{.name = "concat", .function = concatenate},
                                       {.name = "insert", .function = insert},
                                       {.name = "move", .function = move},
                                       {.name = "pack", .function = pack},
                                       {.name = "remove", .function = remove_element},
                                       {.name = "sort", .function = sort},
                                       {.name = "unpack", .function = unpack},
                                       {0}};
