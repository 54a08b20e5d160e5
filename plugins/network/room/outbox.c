#include "room/outbox.h"

#include <formats/list.h>

/* Seconds after which a request that a limit holds back is tried again. */
static const double RETRY_INTERVAL = 0.01;

static request *request_at(const outbox *self, size_t index) {
    return &LIST_ITEMS(&self->requests, request)[index];
}

static size_t request_count(const outbox *self) {
    return LIST_COUNT(&self->requests, request);
}

void outbox_release(outbox *self) {
    FOR_EACH_IN (request, each, &self->requests)
        arena_release(&each->memory);
    buffer_release(&self->requests);
}

static void end_request(outbox *self, size_t index, cairn_news outcome, news_queue *news) {
    outcome.ticket = request_at(self, index)->ticket;
    news_add(news, outcome);
    arena_release(&request_at(self, index)->memory);
    LIST_ERASE(&self->requests, request, index, 1);
}

/* The first of the requests at the end that are not yet sent and all belong to series. Only those
 * may wait or be superseded, since any other request may rely on what came before it. */
static size_t start_of_series(const outbox *self) {
    size_t index = request_count(self);
    while (index > self->sent && request_at(self, index - 1)->series)
        index--;
    return index;
}

cairn_ticket outbox_add(outbox *self, request *made, const char *refusal, news_queue *news) {
    made->ticket = ++self->tickets;
    if (refusal || made->memory.failed) {
        if (refusal)
            news_add(news, (cairn_news){.kind = CAIRN_NEWS_REFUSED, made->ticket, .text = refusal});
        arena_release(&made->memory);
        return refusal ? made->ticket : 0;
    }
    for (size_t i = start_of_series(self); made->series && i < request_count(self); i++) {
        const request *old = request_at(self, i);
        if (old->series == made->series && old->content.type == made->content.type) {
            end_request(self, i, (cairn_news){.kind = CAIRN_NEWS_SUPERSEDED}, news);
            break;
        }
    }
    if (LIST_ADD(&self->requests, *made))
        return made->ticket;
    self->requests.failed = false;
    arena_release(&made->memory);
    return 0;
}

static rate_limit half_of(rate_limit limit) {
    return (rate_limit){limit.per_second / 2, limit.burst / 2};
}

double outbox_send(outbox *self, double now, uint64_t step, byte_buffer *stream) {
    double series_due = self->series_sent_at + self->series_interval;
    size_t end = now >= series_due ? request_count(self) : start_of_series(self);
    for (; self->sent < end; self->sent++) {
        request *next = request_at(self, self->sent);
        double size = self->is_local ? 0 : (double)next->content.data.size + MESSAGE_MARGIN;
        if (self->sent == MOST_UNANSWERED ||
            !bucket_has(&self->bytes, half_of(BYTE_RATE), size, now) ||
            !bucket_take(&self->messages, half_of(MESSAGE_RATE), 1, now))
            return now + RETRY_INTERVAL;
        bucket_take(&self->bytes, half_of(BYTE_RATE), size, now);
        next->content.step = step;
        message_write(&next->content, stream);
        self->series_sent_at = next->series ? now : self->series_sent_at;
    }
    return self->sent < request_count(self) ? series_due : INFINITY;
}

bool outbox_answer(outbox *self, const char *refusal, const cairn_command *inverse,
                   news_queue *news) {
    if (!self->sent)
        return false;
    cairn_news_kind kind = *refusal ? CAIRN_NEWS_REFUSED : CAIRN_NEWS_ACCEPTED;
    end_request(self, 0, (cairn_news){.kind = kind, .text = refusal, .inverse = inverse}, news);
    self->sent--;
    self->answered++;
    return true;
}

void outbox_refuse_all(outbox *self, const char *refusal, news_queue *news) {
    FOR_EACH_IN (request, each, &self->requests)
        news_add(news, (cairn_news){.kind = CAIRN_NEWS_REFUSED, each->ticket, .text = refusal});
    outbox_release(self);
    self->sent = 0;
}

size_t outbox_read(const outbox *self, uint64_t step, cairn_pending *pending, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < request_count(self); i++) {
        const request *each = request_at(self, i);
        if (each->command && count < capacity)
            pending[count] = (cairn_pending){
                each->ticket, i < self->sent ? each->content.step : step, each->content.serial,
                each->content.type == MESSAGE_EDIT, each->command};
        count += each->command != NULL;
    }
    return count;
}
