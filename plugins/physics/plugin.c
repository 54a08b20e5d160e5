#include "plugin.h"

#include "commands/commands.h"
#include "dynamics/dynamics.h"
#include "readout.h"
#include "storage/storage.h"
#include "text/inspect.h"
#include "text/read.h"
#include "text/write.h"

#include <formats/error.h>

/* One call's arguments, and whether it did its work. */
typedef struct call {
    cairn_world *world;
    cairn_error *error;
    union {
        struct {
            const cairn_world_source *source;
            const cairn_value *text;
        };
        const cairn_chunk_sink *chunks;
        const cairn_sink *sink;
    };
    bool succeeded;
} call;

static bool perform(void (*work)(void *context), call call) {
    return world_enter(call.world, work, &call, call.error) && call.succeeded;
}

static bool refuse_output(cairn_error *error) {
    return error_set(error, "the output could not be written");
}

static bool describe(const cairn_sink *json) {
    json_writer writer;
    json_writer_start(&writer, json, JSON_LINES);
    bool is_whole = write_description(&writer);
    return json_writer_finish(&writer) && is_whole;
}

static void close_world(cairn_world *world) {
    if (!world)
        return;
    dynamics_close(world);
    heap_close(&world->heap);
    world->heap.host->release(world->heap.host, world);
}

static void fill_model(void *context) {
    call *call = context;
    cairn_world *world = call->world;
    const cairn_world_source *source = call->source;
    model_start(&world->model);
    call->succeeded = dynamics_open(world, source->simd, call->error) &&
                      (source->text.size ? read_world(world, call->text, call->error)
                                         : !source->chunk_count ||
                                               storage_load(world, source->chunks,
                                                            source->chunk_count, call->error));
    shapes_sweep(&world->heap, &world->model.shapes);
}

static cairn_world *open_model(const cairn_host *host, const cairn_world_source *source,
                               cairn_error *error) {
    arena memory = {0};
    cairn_value text = VALUE_NULL;
    if (source->text.size && !read_parse_world(&memory, source->text, &text, error)) {
        arena_release(&memory);
        return NULL;
    }
    cairn_world *world = host->allocate(host, sizeof *world);
    if (world)
        *world = (cairn_world){.heap.host = host};
    if (!(world ? perform(fill_model, (call){world, error, .source = source, .text = &text})
                : error_out_of_memory(error))) {
        close_world(world);
        world = NULL;
    }
    arena_release(&memory);
    return world;
}

static void fill_cache(void *context) {
    call *call = context;
    call->succeeded =
        dynamics_load(call->world, call->source->chunks, call->source->chunk_count, call->error);
}

/* A cache that does not fit costs only the cache. Reading it has left its mark on the world, which
 * is therefore opened afresh. */
static cairn_world *open_world(const cairn_host *host, const cairn_world_source *source,
                               cairn_error *error) {
    const cairn_world_source empty = {.size = sizeof empty};
    source = source ? source : &empty;
    cairn_world *world = open_model(host, source, error);
    cairn_error cause;
    if (!world || source->text.size || !source->chunk_count ||
        perform(fill_cache, (call){world, &cause, .source = source}))
        return world;

    bool is_spent = world->spent;
    close_world(world);
    if (is_spent) {
        error_set(error, "%s", cause.message);
        return NULL;
    }
    error_set(&cause, "%s, and is dropped; the run may not resume bit for bit", cause.message);
    host->log(host, CAIRN_LOG_WARNING, cause.message);
    return open_model(host, source, error);
}

static void emit_chunks(void *context) {
    call *call = context;
    call->succeeded = storage_save(call->world, call->chunks) || refuse_output(call->error);
}

static bool save(cairn_world *world, const cairn_chunk_sink *chunks, cairn_error *error) {
    return perform(emit_chunks, (call){world, error, .chunks = chunks});
}

static void emit_text(void *context) {
    call *call = context;
    json_writer writer;
    json_writer_start(&writer, call->sink, JSON_LINES);
    write_world(&writer, call->world);
    call->succeeded = json_writer_finish(&writer) || refuse_output(call->error);
}

static bool write_text(cairn_world *world, const cairn_sink *text, cairn_error *error) {
    return perform(emit_text, (call){world, error, .sink = text});
}

static void advance(void *context) {
    call *call = context;
    call->succeeded = dynamics_admit_step(call->world, call->error);
    if (call->succeeded)
        dynamics_step(call->world);
}

static bool step(cairn_world *world, cairn_error *error) {
    return perform(advance, (call){.world = world, .error = error});
}

const cairn_physics physics_table = {
    .size = sizeof physics_table,
    .describe = describe,
    .open = open_world,
    .close = close_world,
    .save = save,
    .write_text = write_text,
    .apply = commands_apply_json,
    .step = step,
    .status = readout_status,
    .hash = readout_hash,
    .list = readout_list,
    .find = readout_find,
    .name = readout_name,
    .inspect = inspect_as_json,
    .read_parts = readout_parts,
    .read_part = readout_part,
    .read_shape = readout_shape,
    .read_constraints = readout_constraints,
    .read_constraint = readout_constraint,
    .events = readout_events,
    .read_constraint_detail = readout_constraint_detail,
};
