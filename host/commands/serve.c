/* `cairn serve`. */
#include "commands/commands.h"
#include "commands/server_console.h"
#include "formats/error.h"
#include "formats/list.h"
#include "host.h"
#include "recorder/recorder.h"
#include "system/files.h"
#include "system/folders.h"
#include "system/paths.h"
#include "system/terminal.h"

#include <inttypes.h>
#include <xxhash.h>

/* Seconds for which it sleeps at most, and so leaves its console and signals unanswered. */
static const double LONGEST_SLEEP = 0.1;

typedef struct server {
    party shared;
    const request *asked;
    bool has_last_step, has_started;
    server_console console;

    char folder[CAIRN_PATH_CAPACITY], autosave[CAIRN_PATH_CAPACITY];
    int lock; /* on that folder; negative if there is no autosave */
} server;

/* An autosave belongs to a file and to its content: it does not override a file that has been
 * edited since, and two copies of one world do not share it. */
static bool find_autosave(server *self, cairn_error *error) {
    const char *world = self->asked->operands[0];
    char root[CAIRN_PATH_CAPACITY], whole[CAIRN_PATH_CAPACITY];
    if (!folder_find_within(CAIRN_FOLDER_STATE, "servers", root, error))
        return false;
    uint64_t content = known_files_find(&self->shared.run.simulation->files, world);
    if (!path_resolve(whole, world) ||
        !path_format(self->folder, "%s/%016" PRIx64, root,
                     (uint64_t)XXH3_64bits_withSeed(whole, strlen(whole), content)) ||
        !path_format(self->autosave, "%s/autosave", self->folder))
        return error_set(error, "%s: it is not a file, or its path is too long", world);
    if (!folder_make(self->folder, error))
        return false;
    self->lock = folder_lock(self->folder);
    return self->lock >= 0 || error_set(error, "another server has %s open", world);
}

static void count_step(void *context) {
    server *self = context;
    if (++self->shared.run.steps == self->asked->steps)
        self->shared.network->finish(self->shared.room);
}

static bool open_room(server *self, cairn_error *error) {
    party *shared = &self->shared;
    const cairn_host *host = shared->run.host;
    cairn_file_status status;
    if (!find_autosave(self, error))
        host_log(host, CAIRN_LOG_WARNING, "there is no autosave: %s", error->message);
    else if (file_status(self->autosave, &status))
        host_log(host, CAIRN_LOG_INFO,
                 "the world goes on from where its last server ended. To start from %s, remove %s",
                 self->asked->operands[0], self->autosave);
    cairn_room_options wanted = party_options(shared);
    wanted.listen = self->asked->listen;
    wanted.role = self->asked->role;
    wanted.autosave = self->lock >= 0 ? self->autosave : NULL;
    wanted.after_step = count_step;
    wanted.context = self;
    shared->room = shared->network->host(host, &wanted, error);
    if (!shared->room)
        return false;
    shared->network->control(shared->room, CAIRN_CONTROL_PAUSE, 0);
    return server_print_invite(shared, error);
}

static void start_if_all_are_there(server *self) {
    party *shared = &self->shared;
    cairn_player players[CAIRN_MOST_PLAYERS];
    size_t count = shared->network->read_players(shared->room, players, COUNT_OF(players)),
           ready = 0;
    FOR_EACH_OF (player, players, count)
        ready += player->is_ready;
    self->has_started = ready >= self->asked->wait;
    if (self->has_started && self->has_last_step && !self->asked->steps)
        shared->network->finish(shared->room);
    else if (self->has_started)
        shared->network->control(shared->room, CAIRN_CONTROL_PLAY, 0);
}

/* A run that halts would never reach its last step. One that has none waits for a player to mend
 * it. */
static void serve(server *self) {
    party *shared = &self->shared;
    while (party_status(shared).phase < CAIRN_ROOM_FINISHED) {
        shared->network->wait(shared->room, LONGEST_SLEEP);
        shared->network->poll(shared->room);
        for (cairn_news news; party_next_outcome(shared, &news);)
            if (news.kind == CAIRN_NEWS_REFUSED)
                host_log(shared->run.host, CAIRN_LOG_ERROR, "%s", news.text);
        if (!self->has_started)
            start_if_all_are_there(self);
        server_console_poll(&self->console, shared);
        if (terminal_was_interrupted() || (shared->has_halted && self->has_last_step))
            shared->network->finish(shared->room);
    }
}

/* The autosave goes once the world is in a file, or the run that was asked for is over. */
static void close_autosave(const server *self, bool is_done) {
    cairn_file_status status;
    if (self->lock < 0)
        return;
    bool is_over = self->has_last_step &&
                   (self->shared.run.steps == self->asked->steps || self->shared.has_halted);
    if ((is_done && (self->asked->save || is_over)) || !file_status(self->autosave, &status))
        folder_discard(self->folder);
    else if (is_done)
        host_log(self->shared.run.host, CAIRN_LOG_INFO,
                 "the world is kept in %s, and the next server of this file goes on from it",
                 self->autosave);
    folder_unlock(self->lock);
}

exit_status command_serve(const request *asked, cairn_error *error) {
    if (asked->wait >= CAIRN_MOST_PLAYERS) {
        error_set(error, "--wait: past the limit of %d players", CAIRN_MOST_PLAYERS - 1);
        return STATUS_USAGE;
    }
    server self = {.asked = asked, .has_last_step = asked->given & OPTION(STEPS), .lock = -1};
    party *shared = &self.shared;
    bool done = party_open(shared, asked, asked->operands[0], error) && open_room(&self, error);
    bool was_limited = false;
    if (done) {
        serve(&self);
        was_limited = shared->recorder->status.halt.reason == CAIRN_HALT_REFUSED;
        *error->message = 0;
        done = party_deliver(shared, asked, error);
    }
    exit_status status = session_status(&shared->run, done && !was_limited);
    close_autosave(&self, done);
    party_close(shared);
    buffer_release(&self.console.input);
    return status;
}
