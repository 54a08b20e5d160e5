/* The methods of a part. */
#include "world/command.h"
#include "world/json.h"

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
static int push_turned(lua_State *lua, double sign) {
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

static int to_world_axes(lua_State *lua) {
    return push_turned(lua, 1);
}

static int to_local_axes(lua_State *lua) {
    return push_turned(lua, -1);
}

static void write_vector(lua_State *lua, json_writer *command, const char *key, int index) {
    double vector[3];
    check_vector(lua, index, vector);
    json_write_key(command, key);
    json_write_doubles(command, vector, 3);
}

/* The arguments are the part, a vector and, if it acts off the centre of mass, a world point. */
static int apply(lua_State *lua, const char *operation, const char *quantity) {
    json_writer command;
    command_begin_on(lua, &command, operation, handle_check_kind(lua, CAIRN_PART));
    write_vector(lua, &command, quantity, 2);
    if (!lua_isnoneornil(lua, 5))
        write_vector(lua, &command, "at", 5);
    command_finish(lua, &command);
    return 0;
}

static int apply_force(lua_State *lua) {
    return apply(lua, "push", "force");
}

static int apply_torque(lua_State *lua) {
    return apply(lua, "push", "torque");
}

static int apply_impulse(lua_State *lua) {
    return apply(lua, "impulse", "impulse");
}

const library_entry part_entries[] = {
    {.name = "apply_force", .function = apply_force},
    {.name = "apply_impulse", .function = apply_impulse},
    {.name = "apply_torque", .function = apply_torque},
    {.name = "asleep", .function = asleep, .cost = READ_COST},
    {.name = "mass", .function = mass, .cost = READ_COST},
    {.name = "position", .function = position, .cost = READ_COST},
    {.name = "rotation", .function = rotation, .cost = READ_COST},
    {.name = "spin", .function = spin, .cost = READ_COST},
    {.name = "to_local_axes", .function = to_local_axes, .cost = READ_COST},
    {.name = "to_world_axes", .function = to_world_axes, .cost = READ_COST},
    {.name = "velocity", .function = velocity, .cost = READ_COST},
    {0}};
