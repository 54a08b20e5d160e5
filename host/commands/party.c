#include "commands/party.h"

#include "commands/report.h"
#include "formats/error.h"
#include "formats/text.h"
#include "host.h"
#include "recorder/recorder.h"
#include "system/files.h"
#include "system/terminal.h"

bool party_open(party *self, const request *asked, const char *world, cairn_error *error) {
    request endless = *asked;
    endless.steps = UINT64_MAX;
    *self = (party){0};
    if (!session_open(&self->run, &endless, world, error) ||
        (asked->save && !file_check_writable(asked->save, error)))
        return false;
    terminal_catch_interrupts();
    self->network = host_require(self->run.host, CAIRN_NETWORK, error);
    self->recorder = self->network ? recorder_open(self->run.simulation, 0) : NULL;
    return self->network && (self->recorder || error_out_of_memory(error));
}

static void leave_room(party *self) {
    if (self->room)
        self->network->close(self->room);
    self->room = NULL;
}

void party_close(party *self) {
    leave_room(self);
    recorder_close(self->recorder);
    session_close(&self->run);
}

cairn_room_options party_options(const party *self) {
    return (cairn_room_options){.size = sizeof(cairn_room_options),
                                .simulation = self->run.simulation,
                                .recorder = self->recorder};
}

cairn_room_status party_status(const party *self) {
    cairn_room_status status = {.size = sizeof status};
    self->network->status(self->room, &status);
    return status;
}

bool party_next_outcome(party *self, cairn_news *news) {
    const cairn_host *host = self->run.host;
    for (*news = (cairn_news){.size = sizeof *news}; self->network->next_news(self->room, news);) {
        quotation name = text_quote(*news->name ? news->name : "the server");
        if (news->ticket)
            return true;
        if (news->kind == CAIRN_NEWS_CHAT)
            host_log(host, CAIRN_LOG_INFO, "%s says: %s", name.text, news->text);
        else if (news->kind == CAIRN_NEWS_JOINED)
            host_log(host, CAIRN_LOG_INFO, "%s has joined, as player %u", name.text, news->player);
        else if (news->kind == CAIRN_NEWS_LEFT)
            host_log(host, CAIRN_LOG_INFO, "%s is gone: %s", name.text, news->text);
        else if (news->kind == CAIRN_NEWS_DIVERGED)
            host_log(host, CAIRN_LOG_WARNING, "the world of %s had diverged, and is mended: %s",
                     name.text, news->text);
        else if (news->kind == CAIRN_NEWS_HALTED)
            host_log(host, CAIRN_LOG_ERROR, "%s", news->text);
        self->has_halted |= news->kind == CAIRN_NEWS_HALTED;
    }
    return false;
}

/* Either the report or the file is worth having even if the other fails. */
bool party_deliver(party *self, const request *asked, cairn_error *error) {
    bool is_reported = report_print(&self->run, &asked->only, false, error);
    leave_room(self);
    return (!asked->save || simulation_save(self->run.simulation, asked->save, error)) &&
           is_reported;
}
