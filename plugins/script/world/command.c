#include "world/command.h"

#include <formats/plugin.h>
#include <stdlib.h>

/* Without this limit, a stranger's script could add objects until the machine's memory is gone. */
static const uint64_t OBJECT_LIMIT = 1000000;

cairn_world_status link_status(const world_link *link) {
    return physics_status(link->world->physics, link->world->world);
}

static uint64_t count_objects(lua_State *lua) {
    const cairn_script_world *world = link_of(lua)->world;
    const cairn_world_status status = link_status(link_of(lua));
    cairn_scene_status scene = {.size = sizeof scene};
    if (OFFERS(cairn_script_world, world, scene))
        world->scenes->status(world->scene, &scene);
    return status.part_count + status.constraint_count + status.force_count + scene.entity_count;
}

static bool apply_json(void *context, cairn_bytes command, const cairn_sink *inverse,
                       cairn_error *error) {
    const cairn_script_world *world = context;
    (void)inverse;
    return world->apply(world->context, command, error);
}

static bool send_to_world(const cairn_script_world *world, const cairn_command *command,
                          cairn_error *error) {
    if (OFFERS(cairn_script_world, world, apply_command))
        return world->apply_command(world->context, command, error);
    return command_apply_as_json(apply_json, (void *)world, command, NULL, error);
}

void command_remove_parts_from(const world_link *link, cairn_id first) {
    const cairn_script_world *world = link->world;
    const cairn_world_status status = link_status(link);
    if (status.next_id == first)
        return;
    size_t count = status.part_count;
    cairn_id *parts = calloc(count + 1, sizeof *parts);
    if (!parts)
        return;
    world->physics->list(world->world, CAIRN_PART, parts, count);
    for (; count && parts[count - 1] >= first; count--) {
        cairn_command removal = {CAIRN_OP_REMOVE, CAIRN_SUBJECT_PART, .id = parts[count - 1]};
        send_to_world(world, &removal, &(cairn_error){""});
    }
    free(parts);
}

void command_begin(lua_State *lua) {
    world_link *link = link_of(lua);
    if (link->at_top_level)
        sandbox_raise(lua, "a script's top level runs again at each load, so it cannot change the "
                           "world; do that in on_start");
    arena_release(&link->command_memory);
}

void command_apply(lua_State *lua, const cairn_command *command) {
    const world_link *link = link_of(lua);
    if (link->command_memory.failed)
        sandbox_stop(lua, "the machine is out of memory");
    sandbox_charge(lua, COMMAND_COST);

    const uint64_t before = count_objects(lua);
    cairn_error error;
    if (!send_to_world(link->world, command, &error))
        sandbox_raise(lua, "%s", error.message);
    const uint64_t after = count_objects(lua);
    if (after > before && after > OBJECT_LIMIT)
        sandbox_stop(lua, "it took the world past a million objects");
    if (after > before)
        sandbox_charge(lua, (after - before) * NEW_OBJECT_COST);
}
