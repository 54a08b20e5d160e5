#include "recovery/supervision.h"

#include "system/threads.h"

#include <string.h>

void supervision_enter_plugin(supervision *shared) {
    if (!shared)
        return;
    shared->thread = thread_id();
    shared->heartbeat++;
    shared->depth++;
}

void supervision_leave_plugin(supervision *shared) {
    if (shared)
        shared->depth--;
}

/* A library is listed once, so that stepping back never finds the one that crashed. */
void supervision_note_library(supervision *shared, const library_file *file) {
    if (!shared)
        return;
    library_file *libraries = shared->libraries;
    uint32_t leaving = 0;
    while (leaving < shared->library_count && libraries[leaving].hash != file->hash)
        leaving++;
    if (leaving == REMEMBERED_LIBRARIES)
        leaving = 1; /* the first one has run the longest: keep it */
    if (leaving < shared->library_count) {
        shared->library_count--;
        memmove(libraries + leaving, libraries + leaving + 1,
                (shared->library_count - leaving) * sizeof *libraries);
    }
    libraries[shared->library_count++] = *file;
}

const library_file *supervision_last_good(const supervision *shared) {
    bool has_one = shared && shared->abandoned[0] && shared->library_count;
    return has_one ? &shared->libraries[shared->library_count - 1] : NULL;
}

uint64_t supervision_blamed(const supervision *shared) {
    return shared ? shared->blamed : 0;
}
