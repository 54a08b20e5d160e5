/* A document's life: its start, each frame's poll, and its end. */
#include "document/selecting.h"

#include <formats/error.h>
#include <stdlib.h>

document *document_create(const cairn_host *host, const runner_start *start, cairn_error *error) {
    document *self = calloc(1, sizeof *self);
    if (!self)
        error_out_of_memory(error);
    else if (services_find(&self->tables, host, error))
        self->runner = runner_open(&self->tables, start, error);
    if (self && self->runner)
        return self;
    free(self);
    return NULL;
}

void document_destroy(document *self) {
    if (!self)
        return;
    self->import.attempts++; /* so that one under way stops */
    runner_close(self->runner);
    import_state_release(&self->import);
    selection_release(&self->selection);
    past_selections_release(&self->past_selections);
    document_end_isolation(self);
    arena_release(&self->marks.memory);
    arena_release(&self->scratch);
    free(self);
}

static void follow_snapshot(document *self) {
    document_follow_selection(self);
    document_follow_isolation(self);
}

bool document_poll(document *self) {
    arena_release(&self->scratch);
    runner_poll(self->runner);
    uint64_t serial = document_snapshot(self)->serial;
    if (serial == self->serial)
        return false;
    self->serial = serial;
    follow_snapshot(self);
    return true;
}

bool document_settle(document *self, double seconds) {
    runner_settle(self->runner, seconds);
    follow_snapshot(self);
    return runner_settle(self->runner, seconds < 0 ? seconds : 0);
}
