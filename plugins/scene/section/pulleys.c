#include "pulleys.h"

#include <formats/json_reader.h>
#include <formats/list.h>
#include <formats/shared.h>
#include <formats/value.h>

static pulley read_pulley(const cairn_physics *physics, cairn_world *world, cairn_id id,
                          arena *memory) {
    static const char *const keys[] = {"over_a", "over_b"};
    byte_buffer text = {.memory = memory};
    cairn_sink sink = buffer_sink(&text);
    cairn_value object = VALUE_NULL;
    cairn_error ignored;
    if (physics->inspect(world, CAIRN_CONSTRAINT, id, &sink, &ignored))
        json_read(memory, buffer_bytes(&text), &object, NULL);
    pulley found = {.id = id};
    for (size_t end = 0; end < COUNT_OF(keys); end++)
        for (size_t axis = 0; axis < 3; axis++)
            found.over[end][axis] = value_number(value_at(value_get(&object, keys[end]), axis));
    return found;
}

bool pulleys_find(const pulleys **known, const cairn_physics *physics, cairn_world *world) {
    arena memory = {0};
    byte_buffer states = {.memory = &memory}, found = {.memory = &memory};
    LIST_READ(&states, cairn_constraint_state, physics->read_constraints, world);
    FOR_EACH_IN (cairn_constraint_state, state, &states) {
        if (strcmp(state->type, "pulley") != 0)
            continue;
        pulley next = read_pulley(physics, world, state->id, &memory);
        LIST_ADD(&found, next);
    }
    pulleys *made =
        found.size && !memory.failed ? shared_create(sizeof *made + found.size, NULL) : NULL;
    bool done = made || (!found.size && !memory.failed);
    if (made) {
        made->count = LIST_COUNT(&found, pulley);
        memcpy(made->items, found.data, found.size);
    }
    if (done) {
        shared_release(*known);
        *known = made;
    }
    arena_release(&memory);
    return done;
}
