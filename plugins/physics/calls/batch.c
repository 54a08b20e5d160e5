#include "calls/batch.h"

#include "commands/commands.h"

#include <formats/error.h>

static void perform(void *context) {
    batch *batch = context;
    _Alignas(void *) char first_bytes[1024]; /* enough for most calls */
    batch->memory = world_scratch_arena(batch->world);
    arena_start_in(&batch->memory, first_bytes, sizeof first_bytes);
    cairn_command command;
    if (batch->count == 1) {
        if (!batch->make(batch, 0, &command))
            return;
    } else {
        cairn_command *members = arena_allocate(&batch->memory, batch->count * sizeof *members);
        for (size_t i = 0; i < batch->count; i++) {
            if (!batch->make(batch, i, &members[i])) {
                error_prefix(batch->error, "commands[%zu]", i);
                return;
            }
        }
        command = command_group(members, batch->count);
    }
    batch->succeeded = commands_perform(batch->world, &command, NULL, batch->error);
}

bool batch_apply(batch batch) {
    if (batch.count > MOST_OBJECTS)
        return error_set(batch.error, "the count is %zu, and the limit is %d", batch.count,
                         MOST_OBJECTS);
    return !batch.count ||
           (world_enter(batch.world, perform, &batch, batch.error) && batch.succeeded);
}
