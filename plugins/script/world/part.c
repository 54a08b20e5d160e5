/* The methods of a part. */
#include "world/command.h"
#include "world/methods.h"
#include "world/values.h"

static cairn_part_state read_part(lua_State *lua) {
    const cairn_script_world *world = link_of(lua)->world;
    const handle part = handle_check_kind(lua, CAIRN_PART);
    cairn_part_state state;
    if (!world->physics->read_part(world->world, part.id, &state))
        handle_raise_missing(lua, part);
    return state;
}

static int position(lua_State *lua) {
    return push_doubles(lua, read_part(lua).position, 3);
}

static int rotation(lua_State *lua) {
    return push_floats(lua, read_part(lua).rotation, 4);
}

static int velocity(lua_State *lua) {
    return push_floats(lua, read_part(lua).velocity, 3);
}

static int spin(lua_State *lua) {
    return push_floats(lua, read_part(lua).spin, 3);
}

static int mass(lua_State *lua) {
    lua_pushnumber(lua, read_part(lua).mass);
    return 1;
}

static int asleep(lua_State *lua) {
    lua_pushboolean(lua, (read_part(lua).flags & CAIRN_PART_ASLEEP) != 0);
    return 1;
}

/* v + 2 q x (q x v + w v), where the sign of w picks the rotation or its inverse. */
static int turn(lua_State *lua) {
    const double sign = library_running(lua)->variant;
    const cairn_part_state part = read_part(lua);
    const float *q = part.rotation;
    double vector[3], inner[3];
    check_vector(lua, 2, vector);
    for (int x = 0, y = 1, z = 2; x < 3; y = z, z = x++)
        inner[x] = q[y] * vector[z] - q[z] * vector[y] + sign * q[3] * vector[x];
    for (int x = 0, y = 1, z = 2; x < 3; y = z, z = x++)
        vector[x] += 2 * (q[y] * inner[z] - q[z] * inner[y]);
    return push_doubles(lua, vector, 3);
}

enum { FORCE, TORQUE, IMPULSE };

/* The arguments are the part, a vector and, if it acts off the centre of mass, a world point. */
static int apply_load(lua_State *lua) {
    const int load = library_running(lua)->variant;
    const cairn_op op = load == IMPULSE ? CAIRN_OP_IMPULSE : CAIRN_OP_PUSH;
    cairn_command command = command_on(op, handle_check_kind(lua, CAIRN_PART));
    command_begin(lua);
    check_vector(lua, 2, load == TORQUE ? command.load.torque : command.load.linear);
    if (!lua_isnoneornil(lua, 5)) {
        command.flags = CAIRN_COMMAND_AT;
        check_vector(lua, 5, command.load.at);
    }
    command_apply(lua, &command);
    return 0;
}

const library_entry part_entries[] = {
    {.name = "apply_force", .function = apply_load, .variant = FORCE},
    {.name = "apply_impulse", .function = apply_load, .variant = IMPULSE},
    {.name = "apply_torque", .function = apply_load, .variant = TORQUE},
    {.name = "asleep", .function = asleep, .cost = READ_COST},
    {.name = "mass", .function = mass, .cost = READ_COST},
    {.name = "position", .function = position, .cost = READ_COST},
    {.name = "rotation", .function = rotation, .cost = READ_COST},
    {.name = "spin", .function = spin, .cost = READ_COST},
    {.name = "to_local_axes", .function = turn, .cost = READ_COST, .variant = -1},
    {.name = "to_world_axes", .function = turn, .cost = READ_COST, .variant = 1},
    {.name = "velocity", .function = velocity, .cost = READ_COST},
    {0}};
