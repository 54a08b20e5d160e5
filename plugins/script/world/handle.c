/* Handles, and the methods that every kind has. */
#include "world/handle.h"

#include "world/command.h"
#include "world/json.h"

#include <inttypes.h>

const char *const handle_kind_names[HANDLE_KINDS] = {"part", "constraint", "force"};
static const char *const cache_names[HANDLE_KINDS] = {"parts", "constraints", "forces"};

void handle_push(lua_State *lua, handle object) {
    if (!object.id) {
        lua_pushnil(lua);
        return;
    }
    sandbox_push_registry(lua, cache_names[object.kind], "v");
    if (lua_rawgeti(lua, -1, (lua_Integer)object.id) == LUA_TNIL) {
        lua_pop(lua, 1);
        *(handle *)lua_newuserdatauv(lua, sizeof object, 0) = object;
        luaL_setmetatable(lua, handle_kind_names[object.kind]);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)object.id);
    }
    lua_remove(lua, -2);
}

/* No other userdata ever reaches a script. */
const handle *handle_test(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TUSERDATA ? lua_touserdata(lua, index) : NULL;
}

handle handle_check(lua_State *lua) {
    const handle *object = handle_test(lua, 1);
    if (!object)
        sandbox_raise(lua, "a method needs its object: call it with a colon, as in part:name()");
    return *object;
}

handle handle_check_kind(lua_State *lua, cairn_kind kind) {
    const handle object = handle_check(lua);
    luaL_argexpected(lua, object.kind == kind, 1, handle_kind_names[kind]);
    return object;
}

static bool discard(void *context, const void *data, size_t size) {
    (void)context, (void)data, (void)size;
    return true;
}

bool handle_exists(lua_State *lua, handle object) {
    const cairn_script_world *world = link_of(lua)->world;
    if (object.kind == CAIRN_PART)
        return world->physics->read_part(world->world, object.id, &(cairn_part_state){0});
    if (object.kind == CAIRN_CONSTRAINT)
        return world->physics->read_constraint(world->world, object.id,
                                               &(cairn_constraint_state){0});
    return world->physics->inspect(world->world, object.kind, object.id,
                                   &(cairn_sink){.write = discard}, &(cairn_error){{0}});
}

void handle_raise_missing(lua_State *lua, handle object) {
    sandbox_raise(lua, "%s %" PRIu64 " is no longer in the world", handle_kind_names[object.kind],
                  object.id);
}

static int id(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)handle_check(lua).id);
    return 1;
}

static const char *name_of(lua_State *lua, handle object) {
    const cairn_script_world *world = link_of(lua)->world;
    return world->physics->name(world->world, object.id);
}

static int name(lua_State *lua) {
    lua_pushstring(lua, name_of(lua, handle_check(lua)));
    return 1;
}

static int describe(lua_State *lua) {
    const handle object = handle_check(lua);
    const char *kind = handle_kind_names[object.kind], *text = name_of(lua, object);
    if (text)
        lua_pushfstring(lua, "%s '%s'", kind, text);
    else
        lua_pushfstring(lua, "%s %I", kind, (lua_Integer)object.id);
    return 1;
}

static int exists(lua_State *lua) {
    lua_pushboolean(lua, handle_exists(lua, handle_check(lua)));
    return 1;
}

static int get(lua_State *lua) {
    const handle object = handle_check(lua);
    push_inspection(lua, object.kind, object.id, luaL_optstring(lua, 2, NULL));
    return 1;
}

static int set(lua_State *lua) {
    json_writer command;
    command_begin_on(lua, &command, "set", handle_check(lua));
    json_write_key(&command, "values");
    write_lua_object(lua, 2, &command);
    command_finish(lua, &command);
    return 0;
}

static int remove_object(lua_State *lua) {
    json_writer command;
    command_begin_on(lua, &command, "remove", handle_check(lua));
    command_finish(lua, &command);
    return 0;
}

static const library_entry common_entries[] = {
    {.name = "exists", .function = exists, .cost = READ_COST},
    {.name = "get", .function = get},
    {.name = "id", .function = id},
    {.name = "name", .function = name, .cost = READ_COST},
    {.name = "remove", .function = remove_object},
    {.name = "set", .function = set},
    {0}};

void handle_open(lua_State *lua) {
    static const library_entry *const own_entries[HANDLE_KINDS] = {part_entries,
                                                                   constraint_entries};
    for (int kind = 0; kind < HANDLE_KINDS; kind++) {
        luaL_newmetatable(lua, handle_kind_names[kind]);
        if (own_entries[kind]) {
            library_define(lua, handle_kind_names[kind], own_entries[kind], NULL);
            lua_pop(lua, 1);
        }
        library_define(lua, handle_kind_names[kind], common_entries, NULL);
        lua_setfield(lua, -2, "__index");
        lua_pushcfunction(lua, describe);
        lua_setfield(lua, -2, "__tostring");
        lua_pushboolean(lua, false);
        lua_setfield(lua, -2, "__metatable");
        lua_pop(lua, 1);
    }
}
