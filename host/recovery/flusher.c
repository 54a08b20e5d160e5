#include "recovery/flusher.h"

#include "recovery/folder.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/threads.h"

#include <stdlib.h>

/* Seconds between flushes, which is the most work that a power cut can lose. */
#define FLUSH_INTERVAL 1.0

struct flusher {
    const char *folder;
    cairn_thread *thread;
    cairn_monitor *monitor; /* guards the rest */
    uint64_t generation;
    bool is_due, is_stopping;
};

/* The checkpoint before the newest stays too: a library that has since crashed may have written the
 * newest. */
static void flush(const char *folder, uint64_t generation) {
    file_flush(journal_file(folder, DOCUMENT_FILE).text);
    file_flush(journal_file(folder, ORIGINAL_FILE).text);
    if (!file_flush(generation_file(folder, generation, CHECKPOINT_EXTENSION).text) ||
        !file_flush(generation_file(folder, generation, STREAM_EXTENSION).text))
        return;
    file_flush(folder);
    uint64_t old = generation_before(folder, generation);
    while ((old = generation_before(folder, old)))
        generation_remove(folder, old);
}

static void run(void *context) {
    flusher *self = context;
    double earliest = 0;
    monitor_lock(self->monitor);
    while (!self->is_stopping) {
        double wait = earliest - clock_seconds();
        if (!self->is_due || wait > 0) {
            monitor_wait(self->monitor, self->is_due ? wait : -1);
            continue;
        }
        self->is_due = false;
        uint64_t generation = self->generation;
        monitor_unlock(self->monitor);
        flush(self->folder, generation);
        earliest = clock_seconds() + FLUSH_INTERVAL;
        monitor_lock(self->monitor);
    }
    monitor_unlock(self->monitor);
}

void flusher_notify(flusher *thread, uint64_t generation) {
    monitor_lock(thread->monitor);
    if (!thread->is_due)
        monitor_notify(thread->monitor);
    thread->is_due = true;
    thread->generation = generation;
    monitor_unlock(thread->monitor);
}

flusher *flusher_start(const char *folder) {
    flusher *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (flusher){.folder = folder, .monitor = monitor_create()};
    if (self->monitor && (self->thread = thread_start("cairn journal", run, self)))
        return self;
    monitor_destroy(self->monitor);
    free(self);
    return NULL;
}

void flusher_stop(flusher *thread) {
    if (!thread)
        return;
    monitor_lock(thread->monitor);
    thread->is_stopping = true;
    monitor_notify(thread->monitor);
    monitor_unlock(thread->monitor);
    thread_join(thread->thread);
    monitor_destroy(thread->monitor);
    free(thread);
}
