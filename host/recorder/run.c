/* The world as built, and the runs that begin from it and return to it. */
#include "formats/error.h"
#include "host.h"
#include "recorder/recorder.h"
#include "recovery/journal.h"
#include "recovery/recover.h"

/* Takes `built`, which is empty when there is no run. The journal follows the running world, so it
 * needs a copy of the world as built too. */
static void replace_built(cairn_recorder *self, byte_buffer built) {
    cairn_error error;
    buffer_release(&self->built);
    self->built = built;
    self->status.state = built.size ? CAIRN_RUN_PAUSED : CAIRN_RUN_STOPPED;
    if (!journal_keep_original(self->simulation, buffer_bytes(&built), &error))
        host_log(self->simulation->host, CAIRN_LOG_WARNING, "Autosave: %s", error.message);
}

bool run_play(cairn_recorder *self, bool playing, cairn_error *error) {
    if (!recorder_is_running(self)) {
        byte_buffer built = {0};
        if (!recorder_take_checkpoint(self, &built, error)) {
            buffer_release(&built);
            return false;
        }
        replace_built(self, built);
    }
    self->status.state = playing ? CAIRN_RUN_PLAYING : CAIRN_RUN_PAUSED;
    return true;
}

void run_forget_timeline(cairn_recorder *self) {
    self->status.halt.reason = CAIRN_HALT_NONE;
    self->status.changes++;
    self->checkpoint_retry = 0;
    recording_clear(&self->tape);
    undo_stack_release(&self->run_history);
    run_edits_release(&self->run_edits);
}

/* Leaves the world as it is. */
static void forget_run(cairn_recorder *self) {
    if (!recorder_is_running(self))
        return;
    run_forget_timeline(self);
    replace_built(self, (byte_buffer){0});
}

bool run_stop(cairn_recorder *self, bool keep, cairn_error *error) {
    if (!recorder_is_running(self))
        return true;
    if (keep) {
        undo_stack_push(&self->edits, &(undo_entry){"Keep result", .world = self->built});
        self->built = (byte_buffer){0};
    } else if (!recorder_restore(self, &self->built, NULL, error)) {
        return error_prefix(error, "cannot return to the world as built");
    }
    forget_run(self);
    return true;
}

static void forget_past(cairn_recorder *self) {
    forget_run(self);
    undo_stack_release(&self->edits);
    recorder_note_load(self);
}

static bool load(cairn_recorder *self, const cairn_simulation_source *source, cairn_error *error) {
    if (!simulation_load(self->simulation, source, error))
        return false;
    forget_past(self);
    return true;
}

static bool recover(cairn_recorder *self, const cairn_recovery *recovery, cairn_error *error) {
    byte_buffer built = {0};
    cairn_sink sink = buffer_sink(&built);
    if (!recovery_read_original(recovery, &sink, error) ||
        !recovery_replay(self->simulation, recovery, error)) {
        buffer_release(&built);
        return false;
    }
    forget_past(self);
    replace_built(self, built);
    return true;
}

static bool save(cairn_recorder *self, const char *path, cairn_error *error) {
    if (!recorder_is_running(self))
        return simulation_save(self->simulation, path, error);
    return simulation_save_checkpoint(self->simulation, buffer_bytes(&self->built), path, error);
}

static bool apply(cairn_recorder *self, const cairn_command *command, cairn_error *error) {
    return recorder_apply(self, command, NULL, error);
}

const cairn_recorders recorder_table = {
    .size = sizeof(cairn_recorders),
    .open = recorder_open,
    .close = recorder_close,
    .status = recorder_status,
    .load = load,
    .recover = recover,
    .save = save,
    .apply = apply,
};
