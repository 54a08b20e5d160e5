/* A host's life, and the outline of its poll. */
#include "server/server.h"

#include <formats/error.h>
#include <formats/text.h>
#include <stdlib.h>

#define DEFAULT_PLACE "127.0.0.1:0"

/* Seconds between the host's own edits of one gesture, which every guest is sent: under a frame. */
static const double SERIES_INTERVAL = 1.0 / 90;
/* Seconds for which a host that is finishing waits for a guest who answers but does not arrive. */
static const double LONGEST_FINISH = 60;
/* Seconds: a little over a step at the usual rate. */
static const double LONGEST_DOZE = 0.02;
enum { LEAST_TRANSFER = 8 * LARGEST_PACKET }; /* bytes */

static void note_version(server *self) {
    self->version = world_version(self->world);
    self->loads = world_run(self->world).loads;
}

static bool listen_at(server *self, const cairn_room_options *options, cairn_error *error) {
    cairn_room *room = self->room;
    const char *place = options->listen ? options->listen : DEFAULT_PLACE;
    if (options->line) {
        snprintf(self->place, sizeof self->place, "%s", place);
        return true;
    }
    room->socket = udp_listen(self->world->host, place, error);
    if (!room->socket)
        return false;
    room->network.line = udp_line(room->socket);
    room->status.reach = udp_describe(room->socket, self->place, sizeof self->place);
    return true;
}

bool server_open(cairn_room *room, const cairn_room_options *options, cairn_error *error) {
    if (options->role > CAIRN_ROLE_WATCH)
        return error_set(error, "there is no role %d", (int)options->role);
    server *self = room->server = calloc(1, sizeof *self);
    if (!self)
        return error_out_of_memory(error);
    self->room = room;
    self->world = &room->world;
    if (!listen_at(self, options, error) ||
        !reference_keys_read(&self->references, self->world, error))
        return false;
    self->now = self->step_at = room_clock(room);
    if (options->autosave &&
        !autosave_open(&self->saved, self->world, options->autosave, self->now, error))
        return false;
    note_version(self);
    room->status.is_host = true;
    room->status.new_role = options->role;
    room->requests.series_interval = SERIES_INTERVAL;
    room->requests.is_local = true;
    room_set_phase(room, CAIRN_ROOM_LIVE, 1);
    gate_change_invite(self);
    if (options->name)
        room_hear(room, &(message){MESSAGE_PLAYER, .flags = IS_READY,
                                   .name = text_bytes(*options->name ? options->name : "Host")});
    else
        self->world->replica->spare_steps(self->world->recorder, true);
    return true;
}

void server_close(server *self) {
    if (!self)
        return;
    cairn_room *room = self->room;
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++) {
        seat *own = &self->seats[number];
        if (own->line)
            connection_bid_farewell(&own->line->wire, &room->network, self->now,
                                    "the host has left");
        seat_unlink(self, number);
        buffer_release(&own->provisional_ids);
    }
    for (uint32_t place = 0; place < MOST_LINKS; place++)
        if (self->links[place])
            link_close(self, self->links[place]);
    autosave_close(&self->saved, self->world, self->now);
    self->world->replica->spare_steps(self->world->recorder, false);
    ledger_release(&self->built_history);
    ledger_release(&self->run_history);
    arena_release(&self->references.memory);
    free(self);
}

/* An id or a name from the old world would mean something else in the new one. */
static void forget_old_world(server *self) {
    self->steps_owed = 0;
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++) {
        player *subject = &self->room->players[number];
        buffer_release(&self->seats[number].provisional_ids);
        if (number && subject->is_there)
            self->seats[number].outdated = UINT64_MAX;
        if (subject->machine) {
            subject->machine = 0;
            seat_announce(self, number);
        }
    }
}

/* The host has loaded a file, swapped its physics, or in some other way gone round the room. */
static void follow_outside_change(server *self) {
    cairn_room *room = self->room;
    build before = room->own_build;
    if (before.library_hash != self->world->view->library_hash)
        room->own_build = build_identify(self->world);
    else if (self->loads != world_run(self->world).loads)
        forget_old_world(self);
    ledger_release(&self->built_history);
    ledger_release(&self->run_history);
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++) {
        seat_update_labels(self, number);
        if (room->own_build.fingerprint != before.fingerprint)
            seat_dismiss(self, number,
                         "the builds simulate differently: the host now has %s, and the guest %s",
                         room->own_build.name, self->seats[number].build_name);
    }
    self->ids = (id_source){0};
    self->tidy_at = 0;
    self->step_at = self->now;
    downloads_restart_all(self);
}

static void take_own_requests(server *self) {
    cairn_room *room = self->room;
    room_wake_at(room, outbox_send(&room->requests, self->now, 0, &self->seats[0].requests));
}

/* Requests come before each step, and however many there are, a step that is due is taken. */
static void advance(server *self) {
    double deadline = room_clock(self->room) + LONGEST_BATCH;
    do {
        take_own_requests(self);
        requests_serve(self, deadline);
    } while (run_step(self) && room_clock(self->room) < deadline);
    if (self->room->status.phase == CAIRN_ROOM_LIVE)
        machines_tidy(self);
    events_check_if_due(self);
}

static bool awaits_guests(const server *self) {
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++)
        if (self->seats[number].line && self->now - self->seats[number].heard_at < RECONNECT_AFTER)
            return self->now < self->finish_by;
    return false;
}

/* Requests apply only just before a step, so a host whose next step is near gains nothing by waking
 * for each datagram and each guest's timer. A transfer does, since its window waits for answers. */
static void plan_sleep(server *self) {
    cairn_room *room = self->room;
    room->may_doze = room->due > 0 && room->status.phase == CAIRN_ROOM_LIVE &&
                     world_run(self->world).state == CAIRN_RUN_PLAYING &&
                     self->step_at - self->now < LONGEST_DOZE;
    for (uint32_t number = 1; number < CAIRN_MOST_PLAYERS; number++) {
        const guest_link *each = self->seats[number].line;
        const channel *stream = each ? &each->wire.stream : NULL;
        if (stream && channel_backlog(stream) + stream->incoming.size > LEAST_TRANSFER)
            room->may_doze = false;
    }
    if (room->may_doze)
        room->due = self->step_at;
}

void server_poll(server *self) {
    cairn_room *room = self->room;
    self->now = room_clock(room);
    if (self->version != world_version(self->world))
        follow_outside_change(self);
    gate_receive(self);
    message own;
    if (room_presence_is_due(room, self->now, &own))
        room_hear(room, &own);
    advance(self);
    downloads_serve(self);
    autosave_commit(&self->saved, self->world, self->now);
    guests_serve(self);
    note_version(self);
    room->status.input_step = world_status(self->world).step;
    if (room->status.phase == CAIRN_ROOM_FINISHING && !awaits_guests(self))
        room_end(room, NULL);
    plan_sleep(self);
}

void server_set_role(server *self, uint32_t number, cairn_role role) {
    cairn_room *room = self->room;
    if (role > CAIRN_ROLE_WATCH || number >= CAIRN_MOST_PLAYERS)
        return;
    player *subject = &room->players[number];
    if (!number) {
        room->status.new_role = role;
        room->status.revision++;
    } else if (subject->is_there) {
        subject->role = role;
        subject->machine = role == CAIRN_ROLE_WATCH ? 0 : subject->machine;
        self->seats[number].has_built |= role == CAIRN_ROLE_BUILD;
        seat_announce(self, number);
    }
}

void server_finish(server *self) {
    if (self->room->status.phase != CAIRN_ROOM_LIVE)
        return;
    room_set_phase(self->room, CAIRN_ROOM_FINISHING, 0);
    self->finish_by = room_clock(self->room) + LONGEST_FINISH;
    self->room->due = 0;
    events_check(self, false);
    events_publish(self, &(message){.type = MESSAGE_END});
    self->is_unchecked = false;
}
