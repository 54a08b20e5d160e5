/* The methods of a constraint. */
#include "world/command.h"
#include "world/methods.h"

#include <formats/plugin.h>

static cairn_constraint_state read_constraint(lua_State *lua) {
    const cairn_script_world *world = link_of(lua)->world;
    const handle constraint = handle_check_kind(lua, CAIRN_CONSTRAINT);
    cairn_constraint_state state;
    if (!world->physics->read_constraint(world->world, constraint.id, &state))
        handle_raise_missing(lua, constraint);
    return state;
}

static int coordinate(lua_State *lua) {
    const cairn_constraint_state state = read_constraint(lua);
    if (state.flags & CAIRN_CONSTRAINT_HAS_COORDINATE)
        lua_pushnumber(lua, state.coordinate);
    else
        lua_pushnil(lua);
    return 1;
}

static int length(lua_State *lua) {
    lua_pushnumber(lua, read_constraint(lua).length);
    return 1;
}

static int force(lua_State *lua) {
    lua_pushnumber(lua, read_constraint(lua).force);
    return 1;
}

enum { SPEED, TORQUE };

/* Gives nil where the physics plugin does not know them. */
static int read_detail(lua_State *lua) {
    const cairn_script_world *world = link_of(lua)->world;
    const cairn_physics *physics = world->physics;
    const cairn_id id = read_constraint(lua).id;
    cairn_constraint_detail detail = {.size = sizeof detail};
    if (OFFERS(cairn_physics, physics, read_constraint_detail) &&
        physics->read_constraint_detail(world->world, id, &detail))
        lua_pushnumber(lua, library_running(lua)->variant == TORQUE ? detail.torque : detail.speed);
    else
        lua_pushnil(lua);
    return 1;
}

static int broken(lua_State *lua) {
    lua_pushboolean(lua, (read_constraint(lua).flags & CAIRN_CONSTRAINT_BROKEN) != 0);
    return 1;
}

const library_entry constraint_entries[] = {
    {.name = "broken", .function = broken, .cost = READ_COST},
    {.name = "coordinate", .function = coordinate, .cost = READ_COST},
    {.name = "force", .function = force, .cost = READ_COST},
    {.name = "length", .function = length, .cost = READ_COST},
    {.name = "speed", .function = read_detail, .cost = READ_COST, .variant = SPEED},
    {.name = "torque", .function = read_detail, .cost = READ_COST, .variant = TORQUE},
    {0}};
