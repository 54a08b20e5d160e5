/* Recording and undoing a program's commands; and snapshots, which take a recording back too. */
#include "sim.h"

#include "formats/error.h"
#include "system/files.h"

#include <string.h>

static bool hear(void *context, const cairn_command *command, const cairn_command *inverse) {
    call_record *recording = context;
    byte_buffer *stream = &recording->stream;
    const size_t size = stream->size;
    const cairn_sink sink = buffer_sink(stream);
    undo_entry entry = {0};
    entry.inverse.command = command_copy(&entry.inverse.memory, inverse);
    if (entry.inverse.memory.failed || !command_write_line(command, recording->steps, &sink) ||
        !buffer_append_text(stream, "\n")) {
        undo_entry_release(&entry);
        stream->size = size;
        stream->failed = false;
        return false;
    }
    if (recording->undoing)
        *recording->undoing = entry;
    else
        undo_stack_push(&recording->history, &entry);
    return true;
}

void recording_listen(cairn_sim *sim) {
    const cairn_listener listener = {&sim->recording, hear};
    sim->engine.calls->listen(sim->engine.world, sim->recording.is_on ? &listener : NULL);
}

void recording_release(call_record *recording) {
    buffer_release(&recording->stream);
    undo_stack_release(&recording->history);
    memset(recording, 0, sizeof *recording);
}

void cairn_start_recording(cairn_sim *sim) {
    recording_release(&sim->recording);
    sim->recording.is_on = true;
    recording_listen(sim);
}

void cairn_stop_recording(cairn_sim *sim) {
    recording_release(&sim->recording);
    recording_listen(sim);
}

static bool require_recording(cairn_sim *sim) {
    return sim->recording.is_on || error_set(&sim->error, "nothing is being recorded");
}

bool cairn_save_recording(cairn_sim *sim, const char *path) {
    return sim_check(sim, require_recording(sim) &&
                              file_write(path, buffer_bytes(&sim->recording.stream), &sim->error));
}

/* An entry holds what reverses it, and afterwards what reverses that. */
static bool reverse(cairn_sim *sim, bool undo) {
    undo_stack *history = &sim->recording.history;
    undo_entry *entry = undo_stack_next(history, undo), opposite = {0};
    if (!entry)
        return error_set(&sim->error, "there is nothing to %s", undo ? "undo" : "redo");
    sim->recording.undoing = &opposite;
    bool done =
        sim->engine.commands->apply(sim->engine.world, &entry->inverse.command, NULL, &sim->error);
    sim->recording.undoing = NULL;
    if (!done)
        return false;
    undo_entry_release(entry);
    entry->inverse = opposite.inverse;
    history->done = undo ? history->done - 1 : history->done + 1;
    return true;
}

bool cairn_undo(cairn_sim *sim) {
    return sim_check(sim, require_recording(sim) && reverse(sim, true));
}

bool cairn_redo(cairn_sim *sim) {
    return sim_check(sim, require_recording(sim) && reverse(sim, false));
}

bool cairn_take_snapshot(cairn_sim *sim, uint32_t number) {
    const binding *engine = &sim->engine;
    call_record *recording = &sim->recording;
    if (!sim_require(sim, engine->snapshots, "snapshots") ||
        !sim_check(sim, engine->snapshots->take(engine->world, number, &sim->error)))
        return false;
    recording->marks[number] =
        (struct recording_mark){recording->is_on, recording->stream.size, recording->steps};
    return true;
}

/* The stream no longer leads to the snapshots that were taken after this one. */
static void cut_back(call_record *recording, struct recording_mark mark) {
    recording->stream.size = mark.size;
    recording->steps = mark.steps;
    undo_stack_release(&recording->history);
    for (size_t i = 0; i < CAIRN_MOST_SNAPSHOTS; i++)
        recording->marks[i].is_set &= recording->marks[i].size <= mark.size;
}

bool cairn_restore_snapshot(cairn_sim *sim, uint32_t number) {
    const binding *engine = &sim->engine;
    call_record *recording = &sim->recording;
    if (!sim_require(sim, engine->snapshots, "snapshots") ||
        !sim_check(sim, engine->snapshots->restore(engine->world, number, &sim->error)))
        return false;
    if (recording->marks[number].is_set)
        cut_back(recording, recording->marks[number]);
    else if (recording->is_on)
        cairn_stop_recording(sim);
    return true;
}

void cairn_forget_snapshot(cairn_sim *sim, uint32_t number) {
    if (sim->engine.snapshots)
        sim->engine.snapshots->forget(sim->engine.world, number);
}
