#include "world/values.h"

#include "library/order.h"
#include "world/command.h"

#include <formats/text.h>
#include <math.h>

enum { DEPTH_LIMIT = 32 }; /* world text nests a few levels; a table that holds itself has no end */

static cairn_value pop_value(lua_State *lua, int depth);

static const char *check_text(lua_State *lua, int index) {
    cairn_bytes text;
    text.data = lua_tolstring(lua, index, &text.size);
    sandbox_charge(lua, text.size);
    if (strlen(text.data) != text.size || !text_is_utf8(text))
        sandbox_raise(lua, "text for the world must be UTF-8 with no zero byte");
    return text.data;
}

/* Reads the table's values for `count` keys, whose list it takes off the top of the stack. */
static cairn_value read_entries(lua_State *lua, int table, lua_Integer count, bool named,
                                int depth) {
    cairn_value container = named ? EMPTY_RECORD : EMPTY_LIST;
    for (lua_Integer i = 1; i <= count; i++) {
        const int type = lua_rawgeti(lua, -1, i);
        if (named && type != LUA_TSTRING)
            sandbox_raise(lua, "expected a table of named values, such as {mass = 2}");
        if (!named && (type != LUA_TNUMBER || lua_tointeger(lua, -1) != i))
            sandbox_raise(lua, "a list for the world cannot have gaps or named values");
        const char *key = named ? check_text(lua, -1) : NULL;
        lua_rawget(lua, table);
        value_add(&link_of(lua)->command_memory, &container, key, pop_value(lua, depth + 1));
    }
    lua_pop(lua, 1);
    return container;
}

static cairn_value read_table(lua_State *lua, int depth) {
    if (depth > DEPTH_LIMIT)
        sandbox_raise(lua, "a table for the world nests too deeply, or holds itself");
    const int table = lua_gettop(lua);
    const lua_Integer count = order_push_keys(lua, table);
    const bool named = lua_rawgeti(lua, -1, 1) == LUA_TSTRING;
    lua_pop(lua, 1);
    return read_entries(lua, table, count, named, depth);
}

static cairn_value pop_value(lua_State *lua, int depth) {
    const handle *object = handle_test(lua, -1);
    const int type = lua_type(lua, -1);
    cairn_value value = VALUE_NULL;
    sandbox_charge(lua, VALUE_COST);
    if (object)
        value = VALUE_INTEGER(object->id);
    else if (lua_isinteger(lua, -1))
        value = VALUE_INTEGER(lua_tointeger(lua, -1));
    else if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))
        value = VALUE_NUMBER(lua_tonumber(lua, -1));
    else if (type == LUA_TSTRING)
        value = VALUE_TEXT(check_text(lua, -1));
    else if (type == LUA_TBOOLEAN)
        value = VALUE_BOOLEAN(lua_toboolean(lua, -1));
    else if (type == LUA_TTABLE)
        value = read_table(lua, depth);
    else if (type != LUA_TLIGHTUSERDATA)
        sandbox_raise(lua, "the world cannot take a %s",
                      type == LUA_TNUMBER ? "number that is not finite" : lua_typename(lua, type));
    lua_pop(lua, 1);
    return value;
}

cairn_value check_record(lua_State *lua, int index) {
    luaL_checktype(lua, index, LUA_TTABLE);
    return read_entries(lua, index, order_push_keys(lua, index), true, 0);
}

static void push_value(lua_State *lua, const cairn_value *value) {
    luaL_checkstack(lua, 3, NULL);
    if (!value_is(value, CAIRN_VALUE_RECORD) && !value_is(value, CAIRN_VALUE_LIST)) {
        push_scalar(lua, value);
        return;
    }
    lua_newtable(lua);
    FOR_EACH_VALUE (item, value) {
        push_value(lua, item);
        if (value->type == CAIRN_VALUE_RECORD)
            lua_setfield(lua, -2, item->key);
        else
            lua_rawseti(lua, -2, item - value->items + 1);
    }
}

void push_scalar(lua_State *lua, const cairn_value *value) {
    if (value_is(value, CAIRN_VALUE_INTEGER))
        lua_pushinteger(lua, value->integer);
    else if (value_is_number(value))
        lua_pushnumber(lua, value->number);
    else if (value_is(value, CAIRN_VALUE_BOOLEAN))
        lua_pushboolean(lua, value->boolean);
    else
        lua_pushstring(lua, value_text(value)); /* nil unless it is a string */
}

void push_inspection(lua_State *lua, cairn_kind kind, cairn_id id, const char *key) {
    world_link *link = link_of(lua);
    const cairn_sink sink = buffer_sink(&link->scratch);
    cairn_error error;
    buffer_clear(&link->scratch);
    sandbox_charge(lua, COMMAND_COST);
    if (!link->world->physics->inspect(link->world->world, kind, id, &sink, &error))
        sandbox_raise(lua, "%s", error.message);
    sandbox_charge(lua, link->scratch.size);
    arena_release(&link->inspection_memory);
    cairn_value object;
    if (!json_read(&link->inspection_memory, buffer_bytes(&link->scratch), &object, &error))
        sandbox_raise(lua, "%s", error.message);
    push_value(lua, key ? value_get(&object, key) : &object);
}

void check_vector(lua_State *lua, int index, double vector[3]) {
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = luaL_checknumber(lua, index + axis);
        luaL_argcheck(lua, isfinite(vector[axis]), index + axis, "number is not finite");
    }
}

int push_doubles(lua_State *lua, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        lua_pushnumber(lua, numbers[i]);
    return count;
}

int push_floats(lua_State *lua, const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        lua_pushnumber(lua, numbers[i]);
    return count;
}

static void set_vector(lua_State *lua, const char *key, const double vector[3]) {
    lua_createtable(lua, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, vector[axis]);
        lua_rawseti(lua, -2, axis + 1);
    }
    lua_setfield(lua, -2, key);
}

void set_point_and_normal(lua_State *lua, const double point[3], const float normal[3]) {
    set_vector(lua, "point", point);
    set_vector(lua, "normal", (double[]){normal[0], normal[1], normal[2]});
}
