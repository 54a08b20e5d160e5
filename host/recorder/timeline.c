/* Stepping and seeking in a run, as <cairn/timeline.h> describes them. */
#include "formats/error.h"
#include "host.h"
#include "recorder/recorder.h"
#include "swap/library.h"
#include "swap/swap.h"
#include "system/clock.h"

#include <ctype.h>
#include <inttypes.h>

/* A hash takes about 30 ns a part. A world of more parts than this is hashed only every so many
 * steps, which keeps the cost near 30 µs a step. */
enum { PARTS_HASHED_PER_STEP = 1000 };

/* Halts */

static void halt(cairn_recorder *self, cairn_halt_reason reason, cairn_id part,
                 const cairn_error *cause) {
    cairn_recorder_status *status = &self->status;
    status->state = CAIRN_RUN_PAUSED;
    status->halt = (cairn_halt){reason, *cause, part, status->halt.count + 1};
    *status->halt.cause.message = (char)toupper((unsigned char)*cause->message);
}

/* An inexact replay stays so until the recording is replaced or the world matches it again. */
static void forget_halted_step(cairn_recorder *self) {
    if (self->status.halt.reason != CAIRN_HALT_INEXACT)
        self->status.halt.reason = CAIRN_HALT_NONE;
}

static bool end_run(cairn_recorder *self, cairn_error *error) {
    cairn_error second;
    if (!run_stop(self, false, &second))
        self->status.state = CAIRN_RUN_PAUSED;
    return error_prefix(error, "the run has ended");
}

/* Cuts the recording back to the world, which the simulation has put back to an earlier step.
 * Returns that step. */
static uint64_t follow_world_back(cairn_recorder *self) {
    size_t cursor = self->tape.cursor;
    uint64_t step = simulation_status(self->simulation).step;
    recorder_note_load(self);
    recording_end_at(&self->tape, step);
    if (self->tape.cursor != cursor)
        undo_stack_release(&self->run_history);
    return step;
}

/* These two return false, and the error says what became of the run and why. */

static bool halt_at_failure(cairn_recorder *self, cairn_error *error) {
    cairn_simulation_failure failure = *self->view->failure;
    if (!simulation_return_to_good(self->simulation, error))
        return end_run(self, error);
    uint64_t step = follow_world_back(self);
    halt(self, CAIRN_HALT_FAILED, failure.part, &failure.message);
    return error_set(error,
                     "Paused on step %" PRIu64
                     ", the last good one. %s. Change the world or the physics, and play on.",
                     step, self->status.halt.cause.message);
}

static bool halt_at_refusal(cairn_recorder *self, cairn_error *error) {
    if (self->view->is_lost)
        return end_run(self, error);
    uint64_t step = follow_world_back(self);
    halt(self, CAIRN_HALT_REFUSED, 0, error);
    return error_set(error, "Paused on step %" PRIu64 ", where the world can still be saved. %s",
                     step, self->status.halt.cause.message);
}

/* A mismatch pauses the run, so that nothing recorded is replaced before the user knows. */
static void compare_with_recording(cairn_recorder *self, uint64_t recorded_hash) {
    if (recorder_hash(self) == recorded_hash) {
        self->status.halt.reason = CAIRN_HALT_NONE;
    } else if (self->status.halt.reason != CAIRN_HALT_INEXACT) {
        cairn_error cause;
        error_set(&cause,
                  "This replay differs from the recording: the physics plugin \"%s\" or a script "
                  "does not resume exactly. Playing on from here replaces the rest of the "
                  "recording.",
                  self->view->plugin->name);
        halt(self, CAIRN_HALT_INEXACT, 0, &cause);
    }
}

static void warn_of_inexact_replay(const cairn_recorder *self) {
    if (self->status.halt.reason == CAIRN_HALT_INEXACT)
        host_log(self->simulation->host, CAIRN_LOG_WARNING, "%s", self->status.halt.cause.message);
}

static bool check(cairn_recorder *self, cairn_error *error) {
    return !recorder_is_running(self) || !simulation_find_failure(self->simulation) ||
           halt_at_failure(self, error);
}

static bool stop(cairn_recorder *self, bool keep, cairn_error *error) {
    return (!keep || check(self, error)) && run_stop(self, keep, error);
}

/* Steps */

/* The first step after a checkpoint is always hashed, since an inexact resumption shows there. */
static bool hash_is_due(const recording *tape, uint64_t part_count) {
    const checkpoint *start = recording_segment(tape, tape->now);
    return start && (tape->now - start->moment) % (1 + part_count / PARTS_HASHED_PER_STEP) == 0;
}

/* A step that has been recorded before is checked against that record instead. */
static void record_step(cairn_recorder *self) {
    cairn_world_status status = simulation_status(self->simulation);
    const outcome *expected = recording_expected(&self->tape);
    outcome result = {.step = status.step};
    if (expected && expected->hash)
        compare_with_recording(self, expected->hash);
    else if (!expected && hash_is_due(&self->tape, status.part_count))
        result.hash = recorder_hash(self);
    recording_add_step(&self->tape, result);
}

static bool step_and_replay(cairn_recorder *self, cairn_error *error) {
    double start = clock_seconds();
    if (!simulation_step(self->simulation, error))
        return false;
    self->status.step_seconds = clock_seconds() - start;
    self->replay_seconds += self->status.step_seconds;
    self->status.changes++;
    record_step(self);
    size_t cursor = self->tape.cursor;
    recording_replay_due(&self->tape, self->simulation);
    self->status.revision += self->tape.cursor != cursor;
    return true;
}

static void replay_commands_since(cairn_recorder *self, const checkpoint *start) {
    self->tape.now = start->moment;
    self->tape.cursor = start->cursor;
    recording_replay_due(&self->tape, self->simulation);
}

/* A library that does not resume exactly still repeats itself from a checkpoint. So each of its
 * segments is stepped from the checkpoint the first time too, and every replay is exact. */
static bool go_on_from_checkpoint(cairn_recorder *self, cairn_error *error) {
    const checkpoint *start = recording_segment(&self->tape, self->tape.now);
    if (!start || start->moment != self->tape.now || !start->library->resumes_inexactly)
        return true;
    if (!recorder_restore(self, &start->world, start->library, error))
        return false;
    replay_commands_since(self, start);
    return true;
}

static bool step(cairn_recorder *self, cairn_error *error) {
    if (!recorder_is_running(self) && !run_play(self, false, error))
        return false;
    recorder_continue_segment(self);
    if (!go_on_from_checkpoint(self, error) || !step_and_replay(self, error))
        return halt_at_refusal(self, error);
    recorder_renew_checkpoint(self);
    if (self->view->failure)
        return halt_at_failure(self, error);
    warn_of_inexact_replay(self);
    return true;
}

/* Seeking */

/* Each segment is replayed on the library that recorded it. */
static bool replay_to(cairn_recorder *self, const checkpoint *start, uint64_t moment,
                      cairn_error *error) {
    recording *tape = &self->tape;
    bool on_the_way =
        tape->now > start->moment && tape->now <= moment && start->library == self->view->library;
    if (!on_the_way) {
        if (!recorder_restore(self, &start->world, start->library, error))
            return false;
        compare_with_recording(self, start->hash);
        replay_commands_since(self, start);
    }
    while (tape->now < moment && !self->view->failure)
        if (!step_and_replay(self, error))
            return false;
    return true;
}

static bool move_to_library(cairn_recorder *self, cairn_library *library, cairn_error *error) {
    byte_buffer world = {0};
    bool moved = self->view->library == library ||
                 (simulation_make_checkpoint(self->simulation, &world, error) &&
                  recorder_restore(self, &world, library, error));
    buffer_release(&world);
    return moved;
}

static bool seek(cairn_recorder *self, uint64_t moment, cairn_error *error) {
    const recording *tape = &self->tape;
    uint64_t first = recording_first(tape);
    moment = moment < first ? first : moment > tape->last ? tape->last : moment;
    const checkpoint *start = recording_segment(tape, moment);
    if (!start)
        return true;
    self->status.state = CAIRN_RUN_PAUSED;
    if (moment == tape->now)
        return true;
    undo_stack_release(&self->run_history);
    forget_halted_step(self);

    cairn_library *newest = self->view->library;
    library_hold(newest);
    cairn_error halted;
    bool replayed = replay_to(self, start, moment, error);
    bool good = !replayed || check(self, &halted);
    bool arrived = replayed && move_to_library(self, newest, error);
    if (!arrived) {
        cairn_error second;
        recorder_restore(self, &self->built, newest, &second);
        end_run(self, error);
    } else if (!good) {
        *error = halted;
    }
    library_drop(newest);
    warn_of_inexact_replay(self);
    return arrived && good;
}

/* Hot swap */

static bool poll_swap(cairn_recorder *self, cairn_swap_news *news, cairn_error *error) {
    /* Otherwise the swap would take the failed steps again, and the recording would not know. */
    bool good = !(self->is_trying_swap || self->view->failure) || check(self, error);
    swap_poll(self->simulation, false, news);
    self->is_trying_swap = news->state == CAIRN_SWAP_TRYING;
    if (news->state == CAIRN_SWAP_DONE) {
        recorder_note_load(self);
        forget_halted_step(self);
    }
    return good;
}

const cairn_timeline timeline_table = {
    .size = sizeof(cairn_timeline),
    .play = run_play,
    .stop = stop,
    .step = step,
    .check = check,
    .seek = seek,
    .export_run = timeline_export,
    .poll_swap = poll_swap,
};
