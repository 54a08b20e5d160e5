/* Takes the host's events in their order, checks the outcome, and starts again from a checkpoint
 * when that is wrong or too slow. */
#include "client/client.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/text.h>

void follower_reset(follower *self) {
    buffer_release(&self->events);
    buffer_release(&self->download);
    *self = (follower){.is_stale = true, .newest_step = INFINITY};
}

bool follower_hear(client *self, const message *content) {
    follower *past = &self->past;
    if (content->type == MESSAGE_PIECE)
        return content->data.size <= past->download_size - past->download.size &&
               buffer_append(&past->download, content->data.data, content->data.size);
    if (content->type == MESSAGE_CHECKPOINT) {
        if (!content->number || content->number > LARGEST_CHECKPOINT)
            return false;
        buffer_clear(&past->download);
        past->download_size = content->number;
        past->checkpoints++;
        past->is_stale = true;
    }
    past->steps += content->type == MESSAGE_STEP;
    past->has_new_step |= content->type == MESSAGE_STEP;
    buffer_append(&past->events, &self->now, sizeof self->now);
    message_write(content, &past->events);
    return !past->events.failed && past->events.size - past->next <= LARGEST_CHECKPOINT;
}

/* The next event, and the offset past it; or zero if there is none. */
static size_t peek(const follower *past, message *event) {
    byte_reader events = {past->events.data, past->events.size, .offset = past->next};
    take_bytes(&events, sizeof(double));
    return message_read(&events, SIZE_MAX, event) == MESSAGE_WHOLE ? events.offset : 0;
}

static void move_past(follower *past, const message *event, size_t end) {
    past->next = end;
    past->steps -= event->type == MESSAGE_STEP;
    past->checkpoints -= event->type == MESSAGE_CHECKPOINT;
}

/* `what` is NULL where the world is just behind, or could not be expected to keep up. */
static void fall_out(client *self, const char *what, bool can_go_on) {
    follower *past = &self->past;
    past->found.can_compare &= can_go_on;
    if (past->is_stale)
        return;
    if (what)
        divergence_note(&past->found, self->world, what);
    past->found.can_compare = what && can_go_on;
    past->is_stale = true;
    connection_write(&self->wire, &(message){MESSAGE_BEHIND, .flags = what ? HAS_DIVERGED : 0});
}

/* Where the clock stops a script depends on the machine, and the host's world settles it. */
static bool has_stopped_script(const client *self) {
    return self->world->view->stopped_scripts != self->past.stopped_scripts;
}

static bool take_check(client *self, const message *event) {
    follower *past = &self->past;
    short_checksum own, hosts;
    if (event->data.size != sizeof hosts)
        return false;
    memcpy(&hosts, event->data.data, sizeof hosts);
    cairn_error what;
    if (past->is_stale)
        return true;
    if (!world_checksum(self->world, event->flags & IS_BRIEF, &own, &what) ||
        divergence_name_aspects(&own, &hosts, &what)) {
        fall_out(self, event->flags & MAY_DIFFER || has_stopped_script(self) ? NULL : what.message,
                 true);
        return true;
    }
    if (!(event->flags & IS_BRIEF))
        past->found.good_step = world_status(self->world).step;
    past->stopped_scripts = self->world->view->stopped_scripts;
    /* This recorder may have paused by itself where the host's did not. */
    if (world_run(self->world).state != CAIRN_RUN_STOPPED)
        self->world->timeline->play(self->world->recorder, event->flags & IS_PLAYING, &what);
    return true;
}

static bool take_change(client *self, const message *event) {
    cairn_error error;
    bool taken = world_take_event(self->world, event, &error);
    if (!taken) {
        error_prefix(&error, "it refused what the host's took");
        fall_out(self, event->type == MESSAGE_RUN ? NULL : error.message, false);
    }
    if (event->type != MESSAGE_STEP)
        return room_note_event(self->room, event, taken);
    uint64_t hash = taken && event->number ? world_step_hash(self->world) : 0;
    if (hash && hash != event->number)
        fall_out(self, has_stopped_script(self) ? NULL : "the parts' motion first differed", true);
    if (taken && !self->past.is_stale && self->room->after_step)
        self->room->after_step(self->room->context);
    return true;
}

static bool take(client *self, const message *event) {
    switch (event->type) {
    case MESSAGE_CHECK:
        return take_check(self, event);
    case MESSAGE_ANSWER:
        return room_hear(self->room, event);
    case MESSAGE_END:
        if (!self->past.is_stale)
            room_end(self->room, NULL);
        return true;
    default:
        return take_change(self, event);
    }
}

/* The checkpoint holds the outcome of every event before it, but their answers are still due. */
static bool skip_to_checkpoint(client *self) {
    follower *past = &self->past;
    message event;
    for (size_t end; past->checkpoints && (end = peek(past, &event));) {
        move_past(past, &event, end);
        if (event.type == MESSAGE_CHECKPOINT) {
            event = (message){MESSAGE_RUN, .number = CAIRN_CONTROL_SPEED, .amount = event.amount};
            past->found.can_compare &= !past->checkpoints;
        }
        if (!(event.type == MESSAGE_ANSWER ? room_hear(self->room, &event)
                                           : room_note_event(self->room, &event, false)))
            return false;
    }
    return true;
}

static void report_divergence(client *self, const byte_buffer *parts) {
    divergence *found = &self->past.found;
    cairn_room *room = self->room;
    if (found->can_compare)
        divergence_compare_parts(found, self->world, parts);
    cairn_bytes report = text_bytes(found->report.message);
    room->status.repairs++;
    room_tell(room, CAIRN_NEWS_DIVERGED, room->status.player, report);
    connection_write(&self->wire, &(message){MESSAGE_REPORT, .text = report});
}

static void load_checkpoint(client *self) {
    follower *past = &self->past;
    const cairn_simulation_view *view = self->world->view;
    byte_buffer parts = {0};
    cairn_error error;
    if (past->found.can_compare)
        LIST_READ(&parts, cairn_part_state, view->physics->read_parts, view->world,
                  CAIRN_PART_ANY_MOTION);
    if (self->world->replica->read(self->world->recorder, buffer_bytes(&past->download), &error)) {
        if (has_diverged(&past->found))
            report_divergence(self, &parts);
        past->found = (divergence){.good_step = world_status(self->world).step};
        past->stopped_scripts = view->stopped_scripts;
        past->is_stale = false;
        past->worst_lag = pace_lag(self);
        self->room->status.checkpoints++;
        connection_write(&self->wire, &(message){.type = MESSAGE_READY});
    } else {
        cairn_error clean;
        error_prefix(&error, "the host's world does not open");
        message_clean_text(text_bytes(error.message), clean.message, sizeof clean.message);
        room_end(self->room, clean.message);
    }
    buffer_release(&parts);
    buffer_release(&past->download);
    past->download_size = 0;
}

/* Takes the next event, or the checkpoint. False if there is nothing to do for now. */
static bool take_next(client *self, bool *is_sense) {
    follower *past = &self->past;
    message event;
    size_t end = peek(past, &event);
    if (!end)
        return false;
    if (past->is_stale && (!past->found.can_compare || event.type == MESSAGE_CHECKPOINT)) {
        if (!past->checkpoints || past->download.size < past->download_size)
            return false;
        *is_sense = skip_to_checkpoint(self);
        if (*is_sense)
            load_checkpoint(self);
        return true;
    }
    if (event.type == MESSAGE_STEP && !pace_step_is_due(self))
        return false;
    move_past(past, &event, end);
    *is_sense = take(self, &event);
    return true;
}

bool follower_advance(client *self) {
    follower *past = &self->past;
    if (past->version != world_version(self->world))
        fall_out(self, "this program changed it without asking the host", false);
    double deadline = room_clock(self->room) + LONGEST_BATCH;
    bool is_sense = true;
    while (is_sense && !room_has_ended(self->room) && take_next(self, &is_sense))
        if (room_clock(self->room) >= deadline) {
            self->room->due = 0;
            break;
        }
    if (past->next > past->events.size / 2) {
        list_erase(&past->events, 0, past->next);
        past->next = 0;
    }
    past->version = world_version(self->world);
    if (!pace_review(self))
        fall_out(self, NULL, false);
    return is_sense;
}
