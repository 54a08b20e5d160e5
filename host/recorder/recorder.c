/* What every change to a recorded world goes through: commands, checkpoints and loads. */
#include "recorder/recorder.h"

#include "host.h"
#include "swap/library.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>

static const size_t DEFAULT_TIMELINE_BYTES = (size_t)256 << 20;

/* A checkpoint is due once a second has been simulated and the steps since the last one have taken
 * this many times as long as it did, which bounds both its share of the time and a seek's wait. */
static const double STEPPING_PER_CHECKPOINT = 5, SPARING_STEPPING_PER_CHECKPOINT = 50;
/* Simulated seconds after which one is due anyway, so that the oldest past can be dropped. */
static const double LONGEST_SEGMENT = 20;

cairn_recorder *recorder_open(cairn_simulation *simulation, size_t timeline_bytes) {
    cairn_recorder *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (cairn_recorder){.simulation = simulation,
                             .view = &simulation->view,
                             .tape.cap = timeline_bytes ? timeline_bytes : DEFAULT_TIMELINE_BYTES};
    recorder_note_load(self);
    return self;
}

void recorder_close(cairn_recorder *self) {
    if (!self)
        return;
    recording_clear(&self->tape);
    undo_stack_release(&self->edits);
    undo_stack_release(&self->run_history);
    run_edits_release(&self->run_edits);
    buffer_release(&self->built);
    free(self);
}

void recorder_status(const cairn_recorder *self, cairn_recorder_status *status) {
    cairn_recorder_status whole = self->status;
    whole.size = status->size;
    whole.first = recording_first(&self->tape);
    whole.now = self->tape.now;
    whole.last = self->tape.last;
    whole.is_live = recording_is_live(&self->tape);
    whole.timeline_bytes = self->tape.bytes;
    whole.built_version = undo_stack_version(&self->edits);
    whole.edits = self->run_edits.done;
    memcpy(status, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
}

void recorder_note_load(cairn_recorder *self) {
    self->status.loads++;
    self->status.revision++;
    self->status.changes++;
}

bool recorder_restore(cairn_recorder *self, const byte_buffer *world, cairn_library *library,
                      cairn_error *error) {
    cairn_simulation_source source = {
        .size = sizeof source, .bytes = buffer_bytes(world), .library = library};
    if (!simulation_load(self->simulation, &source, error))
        return false;
    recorder_note_load(self);
    return true;
}

bool recorder_take_checkpoint(cairn_recorder *self, byte_buffer *world, cairn_error *error) {
    double start = clock_seconds();
    bool taken = simulation_make_checkpoint(self->simulation, world, error);
    if (taken) {
        if (!recording_add_checkpoint(&self->tape, buffer_bytes(world), recorder_hash(self),
                                      self->view->library,
                                      simulation_status(self->simulation).rate))
            recording_clear(&self->tape);
        self->replay_seconds = 0;
    }
    self->checkpoint_seconds = clock_seconds() - start;
    return taken;
}

static bool start_segment(cairn_recorder *self, cairn_error *error) {
    byte_buffer world = {0};
    bool started = recorder_take_checkpoint(self, &world, error);
    buffer_release(&world);
    return started;
}

void recorder_continue_segment(cairn_recorder *self) {
    const checkpoint *start = recording_segment(&self->tape, self->tape.now);
    bool diverged = self->status.halt.reason == CAIRN_HALT_INEXACT;
    cairn_error error;
    self->status.halt.reason = CAIRN_HALT_NONE;
    if ((!start || start->library != self->view->library || diverged) &&
        !start_segment(self, &error))
        recording_clear(&self->tape);
}

static bool checkpoint_is_due(const cairn_recorder *self) {
    const recording *tape = &self->tape;
    const checkpoint *start = recording_segment(tape, tape->now);
    if (!start || tape->now != tape->last || tape->now < self->checkpoint_retry)
        return false;
    double span = (double)(tape->now - start->moment) / simulation_status(self->simulation).rate;
    double ratio = self->spares_steps ? SPARING_STEPPING_PER_CHECKPOINT : STEPPING_PER_CHECKPOINT;
    /* Where a checkpoint alters the run, the clock has no say in when it is taken. */
    return span >= LONGEST_SEGMENT || (span >= 1 && !start->library->resumes_inexactly &&
                                       self->replay_seconds >= ratio * self->checkpoint_seconds);
}

void recorder_renew_checkpoint(cairn_recorder *self) {
    cairn_error error;
    if (self->view->failure || !checkpoint_is_due(self) || start_segment(self, &error))
        return;
    /* The checkpoint's own search may have found a failure, which the caller reports. */
    if (self->view->failure)
        return;
    self->checkpoint_retry =
        self->tape.now + (uint64_t)(LONGEST_SEGMENT * simulation_status(self->simulation).rate);
    host_log(self->simulation->host, CAIRN_LOG_WARNING,
             "The timeline keeps its last checkpoint: %s", error.message);
}

bool recorder_apply(cairn_recorder *self, const cairn_command *command, kept_command *inverse,
                    cairn_error *error) {
    cairn_command_sink keeper = command_keeper(inverse);
    if (!simulation_apply(self->simulation, command, inverse ? &keeper : NULL, error))
        return false;
    self->status.changes++;
    if (recorder_is_running(self)) {
        run_edits_end_at(&self->run_edits, self->tape.now);
        if (!recording_add_command(&self->tape, command))
            recording_clear(&self->tape);
        recorder_continue_segment(self);
    }
    return true;
}
