#include "world/handle.h"

#include "world/link.h"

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
