#include "sharing/room_controls.h"

#include "sharing/membership.h"
#include "sharing/sharing.h"

#include <formats/error.h>

/* The job's arguments are the player's name, and its data the address or the invite. */
static bool host(job *work, simulation_context *sim, cairn_error *error) {
    cairn_room_options options = {.name = value_text(&work->arguments), .listen = work->data};
    return sharing_open(sim, &options, error) || error_prefix(error, "Cannot host");
}

void runner_host(runner *self, const char *name, const char *listen) {
    runner_post_text(self, (job){.run = host, .arguments = VALUE_TEXT(name), .activity = "Hosting"},
                     listen);
}

static bool join(job *work, simulation_context *sim, cairn_error *error) {
    cairn_room_options options = {.name = value_text(&work->arguments), .invite = work->data};
    return sharing_open(sim, &options, error) || error_prefix(error, "Cannot join");
}

void runner_join(runner *self, const char *name, const char *invite) {
    runner_post_text(self, (job){.run = join, .arguments = VALUE_TEXT(name), .activity = "Joining"},
                     invite);
}

static bool leave(job *work, simulation_context *sim, cairn_error *error) {
    (void)work, (void)error;
    sharing_close(sim);
    return true;
}

void runner_leave(runner *self) {
    runner_post(self, &(job){.run = leave});
}

static bool chat(job *work, simulation_context *sim, cairn_error *error) {
    membership *in = sim->sharing;
    return !in || membership_follow(in, in->network->chat(in->room, work->data), "Chat", error);
}

void runner_chat(runner *self, const char *text) {
    runner_post_text(self, (job){.run = chat}, text);
}

static bool take_machine(job *work, simulation_context *sim, cairn_error *error) {
    membership *in = sim->sharing;
    return !in ||
           membership_follow(in, in->network->take_machine(in->room, value_id(&work->arguments)),
                             "Take the machine", error);
}

void runner_take_machine(runner *self, cairn_id part) {
    runner_post(self, &(job){.run = take_machine, .arguments = VALUE_INTEGER(part)});
}

static bool set_presence(job *work, simulation_context *sim, cairn_error *error) {
    (void)error;
    membership *in = sim->sharing;
    if (in)
        in->network->set_presence(in->room, (cairn_bytes){work->data, value_id(&work->arguments)});
    return true;
}

void runner_set_presence(runner *self, cairn_bytes presence) {
    job work = {
        .run = set_presence, .series = 1, .quiet = true, .arguments = VALUE_INTEGER(presence.size)};
    runner_post_data(self, work, presence.data, presence.size);
}

static bool set_role(job *work, simulation_context *sim, cairn_error *error) {
    (void)error;
    const cairn_player *wanted = work->data;
    if (sim->sharing)
        sim->sharing->network->set_role(sim->sharing->room, wanted->number, wanted->role);
    return true;
}

void runner_set_role(runner *self, uint32_t player, cairn_role role) {
    runner_post_data(self, (job){.run = set_role}, &(cairn_player){.number = player, .role = role},
                     sizeof(cairn_player));
}

static bool remove_player(job *work, simulation_context *sim, cairn_error *error) {
    (void)error;
    if (sim->sharing)
        sim->sharing->network->remove_player(sim->sharing->room, *(const uint32_t *)work->data);
    return true;
}

void runner_remove_player(runner *self, uint32_t player) {
    runner_post_data(self, (job){.run = remove_player}, &player, sizeof player);
}

static bool change_invite(job *work, simulation_context *sim, cairn_error *error) {
    (void)work, (void)error;
    if (sim->sharing)
        sim->sharing->network->change_invite(sim->sharing->room);
    return true;
}

void runner_change_invite(runner *self) {
    runner_post(self, &(job){.run = change_invite});
}
