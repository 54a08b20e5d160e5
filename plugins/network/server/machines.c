/* The machines that players have taken. */
#include "server/server.h"
#include "world/drivers.h"

#include <formats/error.h>
#include <formats/log.h>
#include <formats/text.h>

static void list_drivers(const server *self, driver drivers[CAIRN_MOST_PLAYERS]) {
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++) {
        const player *each = &self->room->players[number];
        bool is_heard = seat_is_heard(self, number);
        drivers[number] = (driver){is_heard && each->role <= CAIRN_ROLE_DRIVE,
                                   is_heard && each->role == CAIRN_ROLE_BUILD, each->machine};
    }
}

bool machines_take(server *self, uint32_t number, cairn_id part, cairn_error *error) {
    const cairn_simulation_view *view = self->world->view;
    player *players = self->room->players;
    cairn_part_state state;
    if (!players[number].is_there)
        return error_set(error, "a server does not drive");
    if (part && !view->physics->read_part(view->world, part, &state))
        return error_set(error, "that part is gone");
    if (part && state.flags & CAIRN_PART_STATIC)
        return error_set(error, "that part cannot move, so it is no machine");
    driver drivers[CAIRN_MOST_PLAYERS];
    list_drivers(self, drivers);
    drivers[number].machine = 0;
    uint32_t owner = drivers_find(self->world, drivers, part);
    if (owner < CAIRN_MOST_PLAYERS)
        return error_set(error, "%s has taken that machine", players[owner].name);
    players[number].machine = part;
    seat_announce(self, number);
    return true;
}

static void impose(server *self, const driver *drivers) {
    command_list commands = {0};
    byte_buffer json = {0};
    cairn_sink sink = buffer_sink(&json);
    cairn_error error = {"out of memory"};
    drivers_plan(self->world, drivers, &commands);
    cairn_command group = command_group(commands.commands, commands.count);
    bool done = !commands.memory.failed && command_write(&group, &sink);
    message event = {MESSAGE_CHANGE, .data = buffer_bytes(&json)};
    if (done && commands.count && (done = world_take_event(self->world, &event, &error)))
        events_publish(self, &event);
    if (!done)
        host_log(self->world->host, CAIRN_LOG_WARNING,
                 "players' keys may drive the wrong machine: %s", error.message);
    buffer_release(&json);
    arena_release(&commands.memory);
}

void machines_tidy(server *self) {
    if (self->now < self->tidy_at)
        return;
    cairn_recorder_status run = world_run(self->world);
    const cairn_simulation_view *view = self->world->view;
    if (run.state != CAIRN_RUN_STOPPED && !run.is_live)
        return;
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++) {
        cairn_id *machine = &self->room->players[number].machine;
        cairn_part_state state;
        if (*machine && !view->physics->read_part(view->world, *machine, &state)) {
            *machine = 0;
            seat_announce(self, number);
        }
    }
    self->tidy_at = INFINITY;
    driver drivers[CAIRN_MOST_PLAYERS];
    list_drivers(self, drivers);
    if (run.state != CAIRN_RUN_STOPPED)
        impose(self, drivers);
}

void machines_let_go(server *self) {
    if (server_is_running(self))
        impose(self, (driver[CAIRN_MOST_PLAYERS]){0});
}
