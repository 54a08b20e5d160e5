/* The program's log, kept for the Log panel, and its newest entries shown over the 3D view. */
#ifndef EDITOR_SHELL_NOTICES_H
#define EDITOR_SHELL_NOTICES_H

#include "gui/gui.h"
#include "shell/request.h"
#include "shell/stale_notices.h"

#include <cairn/program.h>

enum { NOTICE_LIMIT = 500 };

typedef struct notice {
    cairn_log_entry entry;
    uint64_t repeats;
    double hidden_at; /* by services_clock */
    notice_origin origin;
} notice;

typedef struct notices {
    notice ring[NOTICE_LIMIT];
    size_t first, count;
    uint64_t last_read;
    run_count runs;
} notices;

/* Oldest first. */
static inline notice *notices_at(notices *kept, size_t index) {
    return &kept->ring[(kept->first + index) % NOTICE_LIMIT];
}

/* True if the log had anything new. */
bool notices_poll(shell *self);
/* Logs an error that comes back each frame, unless it is the newest entry already. */
void notices_report_once(shell *self, const char *message);
void notices_draw(shell *self, gui_box room);
/* Seconds until one is hidden; infinite if none is shown. */
double notices_next_change(shell *self);
gui_color notice_color(const notice *shown);

#endif
