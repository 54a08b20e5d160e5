#include "world/command.h"

#include <formats/text.h>
#include <inttypes.h>
#include <stdlib.h>

/* Without it, a stranger's script could spawn until the machine's memory is gone. */
static const uint64_t OBJECT_LIMIT = 1000000;

cairn_world_status read_status(lua_State *lua) {
    const cairn_script_world *world = link_of(lua)->world;
    cairn_world_status status = {.size = sizeof status};
    world->physics->status(world->world, &status);
    return status;
}

static uint64_t count_objects(lua_State *lua) {
    const cairn_world_status status = read_status(lua);
    return status.part_count + status.constraint_count + status.force_count;
}

void command_remove_parts_from(const world_link *link, cairn_id first) {
    const cairn_script_world *world = link->world;
    cairn_world_status status = {.size = sizeof status};
    world->physics->status(world->world, &status);
    if (status.next_id == first)
        return;
    size_t count = status.part_count;
    cairn_id *parts = calloc(count + 1, sizeof *parts);
    if (!parts)
        return;
    world->physics->list(world->world, CAIRN_PART, parts, count);
    for (; count && parts[count - 1] >= first; count--) {
        char command[64];
        cairn_error ignored;
        snprintf(command, sizeof command, "{\"op\": \"remove\", \"part\": %" PRIu64 "}",
                 parts[count - 1]);
        world->apply(world->context, text_bytes(command), &ignored);
    }
    free(parts);
}

void command_begin(lua_State *lua, json_writer *command) {
    world_link *link = link_of(lua);
    if (link->at_top_level)
        sandbox_raise(lua, "a script's top level runs again at each load, so it cannot change the "
                           "world; do that in on_start");
    buffer_clear(&link->scratch);
    const cairn_sink sink = buffer_sink(&link->scratch);
    json_writer_start(command, &sink, JSON_ONE_LINE);
    json_begin_object(command, JSON_ONE_LINE);
}

void command_begin_on(lua_State *lua, json_writer *command, const char *operation, handle target) {
    command_begin(lua, command);
    json_write_key(command, "op");
    json_write_string(command, operation);
    json_write_key(command, handle_kind_names[target.kind]);
    json_write_unsigned(command, target.id);
}

void command_finish(lua_State *lua, json_writer *command) {
    const world_link *link = link_of(lua);
    json_end_object(command);
    if (!json_writer_finish(command))
        sandbox_stop(lua, "the machine is out of memory");
    sandbox_charge(lua, COMMAND_COST + link->scratch.size);

    const uint64_t before = count_objects(lua);
    cairn_error error;
    if (!link->world->apply(link->world->context, buffer_bytes(&link->scratch), &error))
        sandbox_raise(lua, "%s", error.message);
    const uint64_t after = count_objects(lua);
    if (after > before && after > OBJECT_LIMIT)
        sandbox_stop(lua, "it took the world past a million objects");
    if (after > before)
        sandbox_charge(lua, (after - before) * NEW_OBJECT_COST);
}
