/* The table of <cairn/network.h>. */
#include "client/client.h"
#include "server/server.h"
#include "world/drivers.h"

#include <formats/error.h>
#include <sodium.h>
#include <stdlib.h>

/* Seconds between the polls of a caller who cannot wait on the socket, and of one who can. */
static const double POLL_INTERVAL = 0.004, LONGEST_WAIT = 0.25;

/* The world goes on with one player, whom nobody else's keys or machines are to hinder. */
static void let_go_of_world(const cairn_room *room) {
    const shared_world *world = &room->world;
    if (!(room->status.is_host || room->status.checkpoints) ||
        world_run(world).state == CAIRN_RUN_STOPPED)
        return;
    command_list commands = {0};
    cairn_error error;
    drivers_plan(world, (driver[CAIRN_MOST_PLAYERS]){0}, &commands);
    cairn_command group = command_group(commands.commands, commands.count);
    if (commands.count)
        world->recorders->apply(world->recorder, &group, &error);
    arena_release(&commands.memory);
}

static void close_room(cairn_room *room) {
    if (!room)
        return;
    server_close(room->server);
    client_close(room->client);
    let_go_of_world(room);
    udp_close(room->socket);
    outbox_release(&room->requests);
    news_release(&room->news);
    arena_release(&room->gesture_inverse.memory);
    free(room);
}

typedef bool side_opener(cairn_room *room, const cairn_room_options *options, cairn_error *error);

static cairn_room *open_room(const cairn_host *host, const cairn_room_options *given,
                             side_opener *open_side, cairn_error *error) {
    cairn_room_options options = {0};
    memcpy(&options, given, given->size < sizeof options ? given->size : sizeof options);
    if (sodium_init() < 0) {
        error_set(error, "libsodium cannot start");
        return NULL;
    }
    cairn_room *room = calloc(1, sizeof *room);
    if (!room) {
        error_out_of_memory(error);
        return NULL;
    }
    room->after_step = options.after_step;
    room->context = options.context;
    room->status.speed = 1;
    if (options.line)
        room->network.line = *options.line;
    if (world_attach(&room->world, host, options.simulation, options.recorder, error)) {
        room->own_build = build_identify(&room->world);
        if (open_side(room, &options, error))
            return room;
    }
    close_room(room);
    return NULL;
}

static cairn_room *host_room(const cairn_host *host, const cairn_room_options *options,
                             cairn_error *error) {
    return open_room(host, options, server_open, error);
}

static cairn_room *join_room(const cairn_host *host, const cairn_room_options *options,
                             cairn_error *error) {
    return open_room(host, options, client_open, error);
}

static double poll_room(cairn_room *room) {
    room->due = room_clock(room) + LONGEST_WAIT;
    if (room->server)
        server_poll(room->server);
    else
        client_poll(room->client);
    return fmin(fmax(room->due - room_clock(room), 0), POLL_INTERVAL);
}

static void wait_for_work(cairn_room *room, double seconds) {
    if (room->socket)
        udp_wait(room->socket, fmin(seconds, room->due - room_clock(room)), !room->may_doze);
}

static void read_status(const cairn_room *room, cairn_room_status *status) {
    cairn_room_status whole = room->status;
    whole.size = status->size;
    whole.bytes_sent = room->network.bytes_sent;
    whole.bytes_received = room->network.bytes_received;
    memcpy(status, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
}

static size_t read_players(const cairn_room *room, cairn_player *players, size_t capacity) {
    size_t count = 0;
    for (uint32_t number = 0; number < CAIRN_MOST_PLAYERS; number++) {
        const player *each = &room->players[number];
        const presence *shown = number == room->status.player ? &room->own_presence : &each->shown;
        if (each->is_there && count < capacity)
            players[count] =
                (cairn_player){number,         each->name,    each->role,
                               each->is_ready, each->machine, {shown->bytes, shown->size}};
        count += each->is_there;
    }
    return count;
}

static bool next_news(cairn_room *room, cairn_news *news) {
    return news_take(&room->news, news);
}

static size_t read_pending(const cairn_room *room, cairn_pending *pending, size_t capacity) {
    return outbox_read(&room->requests, room->status.input_step, pending, capacity);
}

static const cairn_command *gesture_inverse(const cairn_room *room, uint64_t gesture) {
    return gesture && gesture == room->gesture ? &room->gesture_inverse.command : NULL;
}

static void set_presence(cairn_room *room, cairn_bytes bytes) {
    presence *own = &room->own_presence;
    size_t size = bytes.size < sizeof own->bytes ? bytes.size : sizeof own->bytes;
    if (size == own->size && (!size || !memcmp(own->bytes, bytes.data, size)))
        return;
    if (size)
        memcpy(own->bytes, bytes.data, size);
    own->size = size;
    own->serial++;
}

static void set_role(cairn_room *room, uint32_t number, cairn_role role) {
    if (room->server)
        server_set_role(room->server, number, role);
}

static void remove_player(cairn_room *room, uint32_t number) {
    if (room->server)
        seat_dismiss(room->server, number, "the host removed the player");
}

static void change_invite(cairn_room *room) {
    if (room->server)
        gate_change_invite(room->server);
}

static void finish(cairn_room *room) {
    if (room->server)
        server_finish(room->server);
}

static const cairn_network network_table = {
    .size = sizeof network_table,
    .host = host_room,
    .join = join_room,
    .close = close_room,
    .poll = poll_room,
    .wait = wait_for_work,
    .status = read_status,
    .read_players = read_players,
    .next_news = next_news,
    .edit = room_edit,
    .cancel_gesture = room_cancel_gesture,
    .send = room_send,
    .undo = room_undo,
    .redo = room_redo,
    .control = room_control,
    .take_machine = room_take_machine,
    .chat = room_chat,
    .read_pending = read_pending,
    .gesture_inverse = gesture_inverse,
    .set_presence = set_presence,
    .set_role = set_role,
    .remove_player = remove_player,
    .change_invite = change_invite,
    .finish = finish,
};

DEFINE_PLUGIN("network", "Cairn network", {CAIRN_NETWORK, &network_table});
