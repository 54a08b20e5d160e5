#include "world/entities.h"

#include "world/command.h"
#include "world/values.h"

#include <formats/plugin.h>

/* Bytes of an entity's text that count as one instruction, when it is read or copied. */
enum { BYTES_AN_INSTRUCTION = 8 };

static const cairn_script_world *check_scene(lua_State *lua) {
    const cairn_script_world *world = link_of(lua)->world;
    if (!OFFERS(cairn_script_world, world, scene))
        sandbox_raise(lua, "this program gives scripts no scene");
    return world;
}

/* The entity that the first argument stands for, or zero. */
static cairn_id find_entity(lua_State *lua) {
    const cairn_script_world *world = check_scene(lua);
    if (handle_test(lua, 1)) {
        const cairn_id part = handle_check_kind(lua, CAIRN_PART).id;
        return world->scenes->find_by_part(world->scene, part,
                                           world->physics->name(world->world, part));
    }
    if (lua_type(lua, 1) != LUA_TNUMBER)
        return world->scenes->find(world->scene, CAIRN_ENTITY, luaL_checkstring(lua, 1));
    const cairn_id id = (cairn_id)luaL_checkinteger(lua, 1);
    return world->scenes->read_entity(world->scene, id, &(cairn_entity_info){0}) ? id : 0;
}

static cairn_id check_entity(lua_State *lua) {
    const cairn_id id = find_entity(lua);
    if (!id)
        sandbox_raise(lua, "there is no entity for %s", luaL_tolstring(lua, 1, NULL));
    return id;
}

/* By way of its text, so that a script sees the same numbers before and after a load. The result
 * lasts until the next inspection. */
static cairn_value inspect_entity(lua_State *lua, cairn_id id) {
    world_link *link = link_of(lua);
    const cairn_sink sink = buffer_sink(&link->scratch);
    cairn_value entity;
    cairn_error error;
    buffer_clear(&link->scratch);
    arena_release(&link->inspection_memory);
    if (!link->world->scenes->inspect(link->world->scene, CAIRN_ENTITY, id, &sink, &error) ||
        !json_read(&link->inspection_memory, buffer_bytes(&link->scratch), &entity, &error))
        sandbox_raise(lua, "%s", error.message);
    sandbox_charge(lua, COMMAND_COST + link->scratch.size / BYTES_AN_INSTRUCTION);
    return entity;
}

int entity_get(lua_State *lua) {
    const cairn_id id = find_entity(lua);
    const char *key = luaL_optstring(lua, 2, NULL);
    const cairn_value entity = id ? inspect_entity(lua, id) : VALUE_NULL;
    push_tree(lua, key ? value_get(&entity, key) : &entity);
    return 1;
}

int entity_list(lua_State *lua) {
    const cairn_script_world *world = check_scene(lua);
    const size_t count = world->scenes->read_entities(world->scene, NULL, 0);
    sandbox_charge(lua, count * READ_COST);
    cairn_entity_info *entities = lua_newuserdatauv(lua, count * sizeof *entities, 0);
    world->scenes->read_entities(world->scene, entities, count);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(lua, (lua_Integer)entities[i].id);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

int entity_add(lua_State *lua) {
    const cairn_script_world *world = check_scene(lua);
    cairn_scene_status status = {.size = sizeof status};
    world->scenes->status(world->scene, &status);
    command_begin(lua);
    const cairn_value values = check_record(lua, 1);
    const cairn_value *chosen = value_find(&values, "id");
    command_apply(lua, &(cairn_command){CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY, .values = values});
    lua_pushinteger(lua,
                    chosen ? (lua_Integer)value_number(chosen) : (lua_Integer)status.next_entity);
    return 1;
}

/* Whether the keys of `values`, and those of the components in it, all hold what they ask for. */
static bool holds_already(const cairn_value *own, const cairn_value *values, bool are_components) {
    FOR_EACH_VALUE (wanted, values) {
        const cairn_value *old = value_get(own, wanted->key);
        const bool merges = are_components && old && wanted->type == CAIRN_VALUE_RECORD;
        if (!(merges ? value_is(old, CAIRN_VALUE_RECORD) && holds_already(old, wanted, false)
                     : value_equal(old, wanted)))
            return false;
    }
    return true;
}

/* Each change has the picture prepared anew, so one that changes nothing is not sent: a script may
 * then set a score on every step. A part with no entity gets one. */
int entity_set(lua_State *lua) {
    const handle *part = handle_test(lua, 1);
    const cairn_id id = part ? find_entity(lua) : check_entity(lua);
    command_begin(lua);
    cairn_value values = check_record(lua, 2);
    if (part && !id) {
        value_set(&link_of(lua)->command_memory, &values, "part", VALUE_INTEGER(part->id));
        command_apply(lua, &(cairn_command){CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY, .values = values});
        return 0;
    }
    const cairn_value entity = inspect_entity(lua, id);
    if (!holds_already(&entity, &values, true))
        command_apply(lua,
                      &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY, id, .values = values});
    return 0;
}

int entity_remove(lua_State *lua) {
    const cairn_id id = check_entity(lua);
    command_begin(lua);
    command_apply(lua, &(cairn_command){CAIRN_OP_REMOVE, CAIRN_SUBJECT_ENTITY, .id = id});
    return 0;
}
