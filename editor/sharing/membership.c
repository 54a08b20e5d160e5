#include "sharing/membership.h"

#include "runner/playback.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/shared.h>
#include <formats/text.h>
#include <stdio.h>

enum { KEPT_CHAT_LINES = 200 };

/* The snapshot's piece */

static void dispose_snapshot(void *piece) {
    arena_release(&((room_snapshot *)piece)->memory);
}

static const void *copy_list(arena *memory, const byte_buffer *list) {
    return list->size ? arena_copy(memory, buffer_bytes(list)) : NULL;
}

static void publish(membership *self) {
    room_snapshot *piece = shared_create(sizeof *piece, dispose_snapshot);
    if (!piece)
        return;
    arena *memory = &piece->memory;
    byte_buffer players = {.memory = memory};
    LIST_READ(&players, cairn_player, self->network->read_players, self->room);
    FOR_EACH_IN (cairn_player, player, &players) {
        player->name = arena_copy(memory, text_bytes(player->name));
        if (player->presence.size)
            player->presence.data = arena_copy(memory, player->presence);
    }
    piece->status = self->status;
    piece->players = LIST_ITEMS(&players, cairn_player);
    piece->player_count = LIST_COUNT(&players, cairn_player);
    piece->chat = copy_list(memory, &self->chat);
    piece->chat_count = LIST_COUNT(&self->chat, chat_line);
    piece->chat_total = self->chat_total;
    piece->lags = self->prediction.lags;
    piece->added = copy_list(memory, &self->added);
    piece->added_count = LIST_COUNT(&self->added, item);
    piece->additions = self->additions;
    self->has_news = memory->failed;
    shared_release(memory->failed ? piece : self->sim->room);
    if (!self->has_news)
        self->sim->room = piece;
    self->sim->room_changes++;
}

/* News */

static void take_answer(membership *self, const cairn_news *news) {
    size_t count = LIST_COUNT(&self->requests, open_request);
    const open_request *first = LIST_ITEMS(&self->requests, open_request);
    const open_request *asked = find_id(first, count, sizeof *first, news->ticket);
    if (!asked)
        return;
    if (news->kind == CAIRN_NEWS_REFUSED) {
        self->prediction.is_wrong = true;
        if (*asked->label)
            host_log(self->sim->tables.host, CAIRN_LOG_ERROR, "%s: %s", asked->label, news->text);
    } else if (news->inverse) {
        buffer_clear(&self->added);
        context_list_added(self->sim, news->inverse, &self->added);
        self->has_added = true;
    }
    if (news->ticket == self->playing)
        self->playing = 0;
    LIST_ERASE(&self->requests, open_request, (size_t)(asked - first), 1);
}

static void take_chat(membership *self, const cairn_news *news) {
    chat_line line = {.player = news->player};
    snprintf(line.name, sizeof line.name, "%s", news->name);
    snprintf(line.text, sizeof line.text, "%s", news->text);
    if (LIST_COUNT(&self->chat, chat_line) == KEPT_CHAT_LINES)
        LIST_ERASE(&self->chat, chat_line, 0, 1);
    self->chat_total += LIST_ADD(&self->chat, line);
    self->has_news = true;
}

static void take_news(membership *self, const cairn_news *news) {
    const cairn_host *host = self->sim->tables.host;
    switch (news->kind) {
    case CAIRN_NEWS_CHAT:
        take_chat(self, news);
        break;
    case CAIRN_NEWS_JOINED:
        if (news->player != self->status.player)
            host_log(host, CAIRN_LOG_INFO, "\"%s\" has joined.", news->name);
        break;
    case CAIRN_NEWS_LEFT:
        host_log(host, CAIRN_LOG_INFO, "\"%s\" is gone: %s", news->name, news->text);
        break;
    case CAIRN_NEWS_DIVERGED:
        host_log(host, CAIRN_LOG_WARNING, "The world of \"%s\" had diverged, and is mended: %s",
                 news->name, news->text);
        break;
    case CAIRN_NEWS_HALTED:
        host_log(host, CAIRN_LOG_WARNING, "%s", news->text);
        break;
    default:
        take_answer(self, news);
    }
}

/* The host's world is not the one in this editor's file, and must never be saved over it. That goes
 * for each checkpoint, since the host may have opened another world. A later one also starts the
 * history afresh, which would pass the players' work off as saved. */
static void note_checkpoint(simulation_context *sim, bool is_first) {
    if (is_first) {
        context_start_document(sim, "");
        return;
    }
    if (*sim->path)
        context_name_document(sim, "");
    sim->saved_version = NEVER_SAVED;
}

static void read_status(membership *self) {
    simulation_context *sim = self->sim;
    cairn_room_status before = self->status;
    self->network->status(self->room, &self->status);
    self->has_news |= self->status.revision != before.revision;
    sim->speed = self->status.speed;
    if (self->status.is_host || !self->status.checkpoints)
        return;
    snprintf(sim->grab_name, sizeof sim->grab_name, CAIRN_GUEST_GRAB_PREFIX "%u",
             self->status.player);
    if (self->status.checkpoints != before.checkpoints)
        note_checkpoint(sim, !before.checkpoints);
}

static bool has_pending_edit(const membership *self) {
    byte_buffer pending = {0};
    LIST_READ(&pending, cairn_pending, self->network->read_pending, self->room);
    bool found = false;
    FOR_EACH_IN (cairn_pending, request, &pending)
        found |= request->is_edit;
    buffer_release(&pending);
    return found;
}

void membership_poll(membership *self) {
    double idle = self->network->poll(self->room);
    self->next_poll = services_clock(&self->sim->tables) + idle;
    read_status(self);
    for (cairn_news news = {.size = sizeof news}; self->network->next_news(self->room, &news);)
        take_news(self, &news);
    self->sim->is_starting = self->playing != 0;

    bool lagged = self->prediction.lags;
    prediction_update(&self->prediction);
    if (self->has_added && prediction_is_current(&self->prediction) && !has_pending_edit(self)) {
        self->has_added = false;
        self->has_news = true;
        self->additions++;
    }
    if (self->has_news || lagged != self->prediction.lags)
        publish(self);
}

bool membership_follow(membership *self, cairn_ticket ticket, const char *label,
                       cairn_error *error) {
    open_request request = {.ticket = ticket};
    snprintf(request.label, sizeof request.label, "%s", label);
    if (!ticket || !LIST_ADD(&self->requests, request))
        return error_out_of_memory(error);
    prediction_take_requests(&self->prediction);
    self->next_poll = 0;
    return true;
}

/* Opening and closing */

static void after_step(void *context) {
    membership *self = context;
    self->prediction.true_steps++;
    playback_note_step(self->sim);
}

bool membership_open(simulation_context *sim, cairn_room_options options, cairn_error *error) {
    const cairn_host *host = sim->tables.host;
    const cairn_network *network = host->find_interface(host, CAIRN_NETWORK);
    if (!network)
        return error_set(error, "the network plugin did not load");
    membership *self = malloc(sizeof *self);
    if (!self)
        return error_out_of_memory(error);
    options.size = sizeof options;
    options.simulation = sim->simulation;
    options.recorder = sim->recorder;
    options.line = sim->line;
    options.after_step = after_step;
    options.context = self;
    cairn_room *room = (options.invite ? network->join : network->host)(host, &options, error);
    if (!room) {
        free(self);
        return false;
    }
    *self = (membership){sim,
                         network,
                         room,
                         .status.size = sizeof self->status,
                         .prediction = {.sim = sim, .network = network, .room = room},
                         .has_news = true};
    sim->sharing = self;
    sim->provisional_ids[ITEM_PART] = CAIRN_PROVISIONAL_OBJECT;
    sim->provisional_ids[ITEM_ENTITY] = CAIRN_PROVISIONAL_ENTITY;
    sim->provisional_ids[ITEM_RESOURCE] = CAIRN_PROVISIONAL_RESOURCE;
    membership_poll(self);
    return true;
}

void membership_close(simulation_context *sim) {
    membership *self = sim->sharing;
    if (!self)
        return;
    prediction_drop(&self->prediction);
    self->network->close(self->room);
    buffer_release(&self->requests);
    buffer_release(&self->chat);
    buffer_release(&self->added);
    free(self);
    shared_release(sim->room);
    context_be_alone(sim);
    sim->room_changes++;
}
