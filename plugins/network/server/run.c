/* The shared run: its clock and its controls. */
#include "server/server.h"

#include <formats/error.h>
#include <formats/text.h>

/* Seconds that the world may fall behind the clock. Beyond that it runs slow, and does not race to
 * make up for it afterwards. */
static const double LONGEST_LAG = 0.25;
static const double MOST_STEPS_AT_ONCE = 1e6;

static void forget_history(server *self, ledger *history) {
    ledger_release(history);
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++)
        seat_update_labels(self, number);
}

/* Each recorder takes checkpoints and searches for failures by its own clock. So where the host's
 * has halted, the guests are told the outcome, and those who have another take a checkpoint. */
static void publish_halt(server *self, const char *cause) {
    cairn_run_control control = server_is_running(self) ? CAIRN_CONTROL_PAUSE : CAIRN_CONTROL_STOP;
    self->steps_owed = 0;
    self->tidy_at = 0;
    events_publish(self, &(message){MESSAGE_RUN, .flags = ENDS_GESTURES, .number = control});
    events_check(self, true);
    seats_tell(self, &(message){MESSAGE_HALTED, .text = text_bytes(cause)});
    forget_history(self, &self->run_history);
}

static bool take_control(server *self, message event, cairn_error *error) {
    cairn_recorder_status before = world_run(self->world);
    bool done = world_take_event(self->world, &event, error);
    cairn_recorder_status after = world_run(self->world);
    bool was_running = before.state != CAIRN_RUN_STOPPED,
         is_running = after.state != CAIRN_RUN_STOPPED;
    bool has_jumped = was_running && (!is_running || after.now != before.now);
    if (!done && (has_jumped || after.halt.count != before.halt.count))
        publish_halt(self, error->message);
    if (!done)
        return false;
    if (has_jumped || was_running != is_running)
        event.flags = ENDS_GESTURES;
    if (event.number == CAIRN_CONTROL_SEEK)
        event.amount = (double)after.now;
    events_publish(self, &event);
    if (has_jumped) /* a guest who came late has not the past to go back to */
        events_check(self, true);
    if (was_running && event.number == CAIRN_CONTROL_STOP_KEEPING_RESULT)
        ledger_release(&self->built_history);
    if (event.flags) {
        forget_history(self, &self->run_history);
        self->tidy_at = 0;
    }
    if (before.state != CAIRN_RUN_PLAYING)
        self->step_at = self->now;
    return true;
}

bool run_control(server *self, cairn_run_control control, double amount, cairn_error *error) {
    message event = {MESSAGE_RUN, .number = control, .amount = amount};
    if (control == CAIRN_CONTROL_STEP)
        event.number = CAIRN_CONTROL_PAUSE;
    if (control == CAIRN_CONTROL_STOP_KEEPING_RESULT)
        machines_let_go(self);
    if (!take_control(self, event, error))
        return false;
    if (control == CAIRN_CONTROL_SPEED)
        self->step_at = self->now;
    else if (control == CAIRN_CONTROL_STEP)
        self->steps_owed =
            (uint64_t)fmin((double)self->steps_owed + fmax(amount, 0), MOST_STEPS_AT_ONCE);
    else
        self->steps_owed = 0;
    /* An edit of the world as built is safe already, but a result that is kept is not. */
    self->saved.has_edit |= control == CAIRN_CONTROL_STOP_KEEPING_RESULT;
    cairn_error cause;
    if (control == CAIRN_CONTROL_PAUSE &&
        !self->world->timeline->check(self->world->recorder, &cause))
        publish_halt(self, cause.message);
    return true;
}

static bool step_is_due(server *self) {
    if (self->room->status.phase != CAIRN_ROOM_LIVE)
        return false;
    if (self->steps_owed) {
        self->steps_owed--;
        self->room->due = 0;
        return true;
    }
    if (world_run(self->world).state != CAIRN_RUN_PLAYING)
        return false;
    bool is_due = self->step_at <= self->now;
    if (is_due)
        self->step_at = fmax(self->step_at, self->now - LONGEST_LAG) +
                        1 / (world_status(self->world).rate * self->room->status.speed);
    room_wake_at(self->room, self->step_at);
    return is_due;
}

bool run_step(server *self) {
    if (!step_is_due(self))
        return false;
    machines_tidy(self);
    uint32_t stopped_scripts = self->world->view->stopped_scripts;
    uint64_t halts = world_run(self->world).halt.count;
    message event = {.type = MESSAGE_STEP};
    cairn_error error;
    if (!world_take_event(self->world, &event, &error)) {
        publish_halt(self, error.message);
        return false;
    }
    /* Where the clock stops a script depends on the machine, so the host's world settles it. */
    bool stopped_script = self->world->view->stopped_scripts != stopped_scripts;
    cairn_recorder_status run = world_run(self->world);
    bool has_halted = run.halt.count != halts;
    event.number = stopped_script || has_halted ? 0 : world_step_hash(self->world);
    events_publish(self, &event);
    if (has_halted)
        publish_halt(self, run.halt.cause.message);
    else if (stopped_script)
        events_check(self, true);
    if (self->room->after_step)
        self->room->after_step(self->room->context);
    return true;
}
