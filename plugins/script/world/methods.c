/* The methods that every kind of handle has. */
#include "world/methods.h"

#include "world/command.h"
#include "world/values.h"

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
    cairn_command command = command_on(CAIRN_OP_SET, handle_check(lua));
    command_begin(lua);
    command.values = check_record(lua, 2);
    command_apply(lua, &command);
    return 0;
}

static int remove_object(lua_State *lua) {
    const cairn_command command = command_on(CAIRN_OP_REMOVE, handle_check(lua));
    command_begin(lua);
    command_apply(lua, &command);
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

void methods_define(lua_State *lua) {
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
