/* `cairn join`. */
#include "commands/commands.h"
#include "commands/party.h"
#include "formats/error.h"
#include "formats/list.h"
#include "host.h"
#include "system/terminal.h"

/* Seconds for which it sleeps at most, and so leaves a signal unanswered. */
static const double LONGEST_SLEEP = 0.1;

typedef struct guest {
    party shared;
    byte_buffer tickets; /* of the commands that have been sent, in their order, so ascending */
    bool was_refused;
} guest;

/* Keys and loads belong to a run. Anything else is an edit, which the server keeps through a kill.
 */
static cairn_ticket submit(const party *shared, const cairn_command *next) {
    bool is_edit = next->op != CAIRN_OP_KEY && next->op != CAIRN_OP_PUSH &&
                   next->op != CAIRN_OP_IMPULSE && next->op != CAIRN_OP_WAKE;
    return is_edit ? shared->network->edit(shared->room, "Command", 0, next)
                   : shared->network->send(shared->room, 0, next);
}

static void send_due_commands(guest *self) {
    session *run = &self->shared.run;
    for (; run->next_command < run->stream.count; run->next_command++) {
        const timed_command *next = &run->stream.commands[run->next_command];
        if (next->step > run->steps)
            break;
        cairn_ticket ticket = submit(&self->shared, &next->command);
        self->was_refused |= !ticket;
        LIST_ADD(&self->tickets, ticket);
    }
}

static void count_step(void *context) {
    guest *self = context;
    self->shared.run.steps++;
    send_due_commands(self);
}

static void report_refusal(guest *self, const cairn_news *outcome) {
    const session *run = &self->shared.run;
    const cairn_ticket *tickets = LIST_ITEMS(&self->tickets, cairn_ticket);
    const cairn_ticket *found =
        find_id(tickets, LIST_COUNT(&self->tickets, cairn_ticket), sizeof *found, outcome->ticket);
    cairn_error refusal;
    error_set(&refusal, "%s", outcome->text);
    if (found)
        stream_refuse_line(run->stream.commands[found - tickets].line, &refusal);
    host_log(run->host, CAIRN_LOG_ERROR, "%s: %s", run->stream.path, refusal.message);
    self->was_refused = true;
}

static bool play(guest *self, cairn_error *error) {
    party *shared = &self->shared;
    cairn_room_status status;
    do {
        shared->network->wait(shared->room, LONGEST_SLEEP);
        shared->network->poll(shared->room);
        status = party_status(shared);
        if (status.checkpoints && status.phase < CAIRN_ROOM_FINISHED)
            send_due_commands(self);
        for (cairn_news outcome; party_next_outcome(shared, &outcome);)
            if (outcome.kind == CAIRN_NEWS_REFUSED && status.phase != CAIRN_ROOM_FAILED)
                report_refusal(self, &outcome);
    } while (status.phase < CAIRN_ROOM_FINISHED && !terminal_was_interrupted());
    if (status.phase == CAIRN_ROOM_FAILED)
        return error_set(error, "%s", status.failure.message);
    const session *run = &shared->run;
    if (status.checkpoints && run->next_command < run->stream.count)
        host_log(run->host, CAIRN_LOG_WARNING,
                 "%s: the run ended before %zu of its commands were due", run->stream.path,
                 run->stream.count - run->next_command);
    return status.checkpoints ||
           error_set(error, "it was interrupted before the world had arrived");
}

exit_status command_join(const request *asked, cairn_error *error) {
    guest self = {0};
    party *shared = &self.shared;
    bool done = party_open(shared, asked, NULL, error);
    if (done) {
        cairn_room_options wanted = party_options(shared);
        wanted.invite = asked->operands[0];
        wanted.name = asked->import.name;
        wanted.after_step = count_step;
        wanted.context = &self;
        shared->room = shared->network->join(shared->run.host, &wanted, error);
        done = shared->room && play(&self, error) && party_deliver(shared, asked, error);
    }
    exit_status status = session_status(&shared->run, done);
    party_close(shared);
    buffer_release(&self.tickets);
    return status == STATUS_DONE && (self.was_refused || shared->has_halted) ? STATUS_BLEMISHED
                                                                             : status;
}
