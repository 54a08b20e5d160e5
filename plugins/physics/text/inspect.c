#include "text/inspect.h"

#include "model/objects.h"
#include "text/write.h"

#include <formats/error.h>

typedef struct inspection {
    cairn_world *world;
    cairn_kind kind;
    cairn_id id;
    const cairn_value_sink *sink;
    cairn_error *error;
    bool succeeded;
} inspection;

static void hand_out(void *context) {
    inspection *call = context;
    cairn_world *world = call->world;
    bool is_table = call->kind > CAIRN_FORCE;
    uint32_t slot =
        is_table ? 0 : object_require_id(&world->model, call->kind, call->id, call->error);
    if (slot == NONE)
        return;
    arena memory = world_scratch_arena(world);
    cairn_value value = is_table ? table_value(&memory, world, call->kind)
                                 : object_value(&memory, world, call->kind, slot);
    call->succeeded = call->sink->take(call->sink->context, &value) ||
                      error_set(call->error, "the output could not be written");
}

bool inspect_as_value(cairn_world *world, cairn_kind kind, cairn_id id,
                      const cairn_value_sink *value, cairn_error *error) {
    if ((unsigned)kind > CAIRN_SHAPES)
        return error_set(error, "there is no kind %d", (int)kind);
    inspection call = {world, kind, id, value, error, false};
    return world_enter(world, hand_out, &call, error) && call.succeeded;
}

static bool write_json(void *json, const cairn_value *value) {
    json_writer writer;
    json_writer_start(&writer, json, JSON_ONE_LINE);
    value_write(&writer, value);
    return json_writer_finish(&writer);
}

bool inspect_as_json(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_sink *json,
                     cairn_error *error) {
    return inspect_as_value(world, kind, id, &(cairn_value_sink){(void *)json, write_json}, error);
}
