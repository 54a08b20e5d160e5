/* The saved memory may be a stranger's, so every number and name in it is checked. */
#include "library/library.h"
#include "saving/census.h"
#include "world/handle.h"
#include "world/values.h"

#include <formats/base64.h>
#include <formats/text.h>
#include <stdlib.h>

/* The tables that a restore works with, by their places on the stack. */
enum { BUILTINS = 1, FIXTURE_LIST, TEXTS, OBJECTS };

static _Noreturn void refuse(lua_State *lua, const char *what) {
    sandbox_raise(lua, "its saved memory is damaged: %s", what);
}

static void push_numbered(lua_State *lua, int list, const cairn_value *number) {
    if (value_integer(number) < 1 || lua_rawgeti(lua, list, value_integer(number)) == LUA_TNIL)
        refuse(lua, "a number refers to nothing");
}

static void push_base64(lua_State *lua, const char *text) {
    byte_buffer *decoded = &link_of(lua)->scratch;
    cairn_error error;
    buffer_clear(decoded);
    if (!base64_decode(text_bytes(text), decoded, &error))
        refuse(lua, error.message);
    lua_pushlstring(lua, (const char *)decoded->data, decoded->size);
}

static void push_tagged(lua_State *lua, const char *tag, const cairn_value *value) {
    const char *text = value_text(value);
    for (cairn_kind kind = CAIRN_PART; kind < HANDLE_KINDS; kind++) {
        if (!strcmp(tag, handle_kind_names[kind])) {
            handle_push(lua, (handle){(cairn_id)value_integer(value), kind});
            return;
        }
    }
    if (!strcmp(tag, "object"))
        push_numbered(lua, OBJECTS, value);
    else if (!strcmp(tag, "text"))
        push_numbered(lua, TEXTS, value);
    else if (!strcmp(tag, "float"))
        lua_pushnumber(lua, text ? strtod(text, NULL) : value_number(value));
    else if (!strcmp(tag, "integer") && text)
        lua_pushinteger(lua, strtoll(text, NULL, 10));
    else if (!strcmp(tag, "base64") && text)
        push_base64(lua, text);
    else if (strcmp(tag, "builtin") != 0 || !text || lua_getfield(lua, BUILTINS, text) == LUA_TNIL)
        refuse(lua, "a value is of no known kind");
}

static void push_value(lua_State *lua, const cairn_value *value) {
    sandbox_charge(lua, 1);
    if (value_is(value, CAIRN_VALUE_RECORD) && value->count == 1)
        push_tagged(lua, value->items->key, value->items);
    else if (value_is(value, CAIRN_VALUE_RECORD) || value_is(value, CAIRN_VALUE_LIST))
        refuse(lua, "a value is of no known kind");
    else
        push_scalar(lua, value);
}

/* Takes the object off the top of the stack, and gives it one share of what was saved. */
typedef void filler(lua_State *lua, const cairn_value *saved);

static void give_metatable(lua_State *lua, const cairn_value *saved) {
    if (lua_istable(lua, -1)) {
        push_value(lua, value_get(saved, "metatable"));
        if (!lua_isnil(lua, -1) && !lua_istable(lua, -1))
            refuse(lua, "a metatable is not a table");
        sandbox_set_metatable(lua, -2);
    }
    lua_pop(lua, 1);
}

static void give_contents(lua_State *lua, const cairn_value *saved) {
    const int object = lua_gettop(lua);
    if (lua_istable(lua, object)) {
        const cairn_value *entries = value_get(saved, "entries");
        for (size_t i = 0; i < value_count(entries); i += 2, lua_settop(lua, object)) {
            push_value(lua, value_at(entries, i));
            push_value(lua, value_at(entries, i + 1));
            if (!lua_isnil(lua, -2)) /* else the key could not be saved */
                lua_rawset(lua, object);
        }
    } else if (is_lua_function(lua, object)) {
        const cairn_value *upvalues = value_get(saved, "upvalues");
        for (size_t i = 0; i < value_count(upvalues); i++) {
            push_value(lua, value_at(upvalues, i));
            if (!lua_setupvalue(lua, object, (int)i + 1))
                refuse(lua, "a function has too many upvalues");
        }
    }
    lua_pop(lua, 1);
}

static void fill_all(lua_State *lua, const cairn_value *saved, filler *fill) {
    FOR_EACH_VALUE (library, value_get(saved, "libraries")) {
        if (!library->key || lua_getfield(lua, BUILTINS, library->key) != LUA_TTABLE)
            refuse(lua, "it names an unknown library");
        fill(lua, library);
    }
    lua_Integer number = 0;
    FOR_EACH_VALUE (object, value_get(saved, "objects")) {
        lua_rawgeti(lua, OBJECTS, ++number);
        fill(lua, object);
    }
}

/* Undoes what the top level did to the libraries, the globals among them. */
static void reset_libraries(lua_State *lua) {
    enum { COPIES = OBJECTS + 1, NAME, COPY, LIBRARY };
    sandbox_push_registry(lua, PRISTINE_LIBRARIES, NULL);
    for (lua_pushnil(lua); lua_next(lua, COPIES); lua_settop(lua, NAME)) {
        lua_getfield(lua, BUILTINS, lua_tostring(lua, NAME));
        lua_pushnil(lua);
        lua_setmetatable(lua, LIBRARY);
        for (lua_pushnil(lua); lua_next(lua, LIBRARY); lua_rawset(lua, LIBRARY)) {
            lua_copy(lua, -2, -1);
            lua_pushnil(lua);
        }
        for (lua_pushnil(lua); lua_next(lua, COPY);)
            lua_setfield(lua, LIBRARY, lua_tostring(lua, -2));
    }
    lua_pop(lua, 1);
}

static void push_fixtures(lua_State *lua, const cairn_value *saved) {
    sandbox_push_registry(lua, FIXTURES, "v");
    lua_rawgeti(lua, -1, 0);
    if (lua_tointeger(lua, -1) != value_integer(value_get(saved, "fixtures")))
        sandbox_raise(lua, "its top level made other functions than before the save; move what "
                           "depends on the world into on_start");
    lua_pop(lua, 1);
}

/* Pushes TEXTS, and OBJECTS with every table still empty. */
static void push_lists(lua_State *lua, const cairn_value *saved) {
    lua_Integer text_count = 0, object_count = 0;
    lua_newtable(lua);
    lua_newtable(lua);
    FOR_EACH_VALUE (member, value_get(saved, "texts")) {
        push_value(lua, member);
        lua_rawseti(lua, TEXTS, ++text_count);
    }
    FOR_EACH_VALUE (member, value_get(saved, "objects")) {
        const cairn_value *fixture = value_get(member, "fixture");
        if (fixture)
            push_numbered(lua, FIXTURE_LIST, fixture);
        else
            lua_newtable(lua);
        lua_rawseti(lua, OBJECTS, ++object_count);
    }
}

void memory_restore(lua_State *lua, const cairn_value *saved) {
    const char *random = value_text(value_get(saved, "random"));
    if (!random)
        refuse(lua, "it has no \"random\"");
    sandbox_of(lua)->random = strtoull(random, NULL, 16);

    lua_settop(lua, 0);
    census_push_builtins(lua);
    push_fixtures(lua, saved);
    push_lists(lua, saved);
    reset_libraries(lua);
    /* Metatables go first, while they are empty: one may have gained a __gc since it was set. */
    fill_all(lua, saved, give_metatable);
    fill_all(lua, saved, give_contents);
}
