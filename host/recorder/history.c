/* Edits, undo and redo, as <cairn/history.h> describes them. */
#include "formats/error.h"
#include "host.h"
#include "recorder/recorder.h"

#include <stdio.h>

static bool edit(cairn_recorder *self, const char *label, uint64_t gesture,
                 const cairn_command *command, cairn_error *error) {
    undo_entry entry = {.gesture = gesture};
    snprintf(entry.label, sizeof entry.label, "%s", label);
    if (!recorder_apply(self, command, &entry.inverse, error)) {
        undo_entry_release(&entry);
        return false;
    }
    if (recorder_is_running(self) &&
        !run_edits_add(&self->run_edits, label, self->tape.now, command))
        host_log(self->simulation->host, CAIRN_LOG_WARNING,
                 "Out of memory: \"%s\" cannot be kept after this run", entry.label);
    undo_stack_push(recorder_history(self), &entry);
    self->status.revision++;
    return true;
}

/* Reverses an entry, and leaves in it what reverses that in turn. */
static bool reverse(cairn_recorder *self, undo_entry *entry, cairn_error *error) {
    undo_entry opposite = *entry;
    opposite.inverse = (kept_command){0};
    opposite.world = (byte_buffer){0};
    bool reversed = entry->world.size
                        ? simulation_make_checkpoint(self->simulation, &opposite.world, error) &&
                              recorder_restore(self, &entry->world, NULL, error)
                        : recorder_apply(self, &entry->inverse.command, &opposite.inverse, error);
    undo_entry_release(reversed ? entry : &opposite);
    if (reversed)
        *entry = opposite;
    return reversed;
}

static bool undo_or_redo(cairn_recorder *self, bool undo, cairn_error *error) {
    undo_stack *stack = recorder_history(self);
    undo_entry *entry = undo_stack_next(stack, undo);
    if (!entry)
        return true;
    if (reverse(self, entry, error)) {
        stack->done = undo ? stack->done - 1 : stack->done + 1;
        if (undo)
            run_edits_undo(&self->run_edits);
        else
            run_edits_redo(&self->run_edits, self->tape.now);
        self->status.revision++;
        return true;
    }
    error_prefix(error, "cannot %s \"%s\"", undo ? "undo" : "redo", entry->label);
    /* A running world has moved on, and will never accept this entry. */
    if (recorder_is_running(self))
        undo_stack_cut(stack, undo);
    return false;
}

static bool undo(cairn_recorder *self, cairn_error *error) {
    return undo_or_redo(self, true, error);
}

static bool redo(cairn_recorder *self, cairn_error *error) {
    return undo_or_redo(self, false, error);
}

static bool cancel_gesture(cairn_recorder *self, uint64_t gesture, cairn_error *error) {
    const undo_entry *last = undo_stack_next(recorder_history(self), true);
    if (!gesture || !last || last->gesture != gesture)
        return true;
    if (!undo(self, error))
        return false;
    undo_stack_cut(recorder_history(self), false);
    return true;
}

static cairn_history_entry peek(cairn_recorder *self, bool backward) {
    const undo_entry *entry = undo_stack_next(recorder_history(self), backward);
    if (!entry)
        return (cairn_history_entry){0};
    return (cairn_history_entry){entry->label, entry->world.size ? NULL : &entry->inverse.command};
}

static size_t read_run_edits(cairn_recorder *self, cairn_history_entry *edits, size_t capacity) {
    return run_edits_read(&self->run_edits, edits, capacity);
}

const cairn_history history_table = {
    .size = sizeof(cairn_history),
    .edit = edit,
    .cancel_gesture = cancel_gesture,
    .undo = undo,
    .redo = redo,
    .peek = peek,
    .read_run_edits = read_run_edits,
};
