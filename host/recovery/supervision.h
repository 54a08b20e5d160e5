/* What a supervised editor and its parent share. It outlives each crash. Every function accepts
 * NULL, which stands for a process that has no supervisor. */
#ifndef HOST_RECOVERY_SUPERVISION_H
#define HOST_RECOVERY_SUPERVISION_H

#include "swap/library.h"
#include "system/crash.h"

#define REMEMBERED_LIBRARIES 8

typedef struct supervision {
    /* The editor's. While `depth` is above zero it is inside a plugin, and `heartbeat` must move on
     * within `extra_seconds` seconds, beyond the supervisor's own allowance. */
    _Atomic uint32_t depth, heartbeat, extra_seconds;
    _Atomic int thread;
    char folder[CAIRN_PATH_CAPACITY];     /* of its journal, or empty */
    char recovering[CAIRN_PATH_CAPACITY]; /* the journal that it is replaying, or empty */
    char closed[CAIRN_PATH_CAPACITY]; /* a journal with edits, to be removed if the editor ends well
                                       */
    library_file libraries[REMEMBERED_LIBRARIES]; /* those swapped in, with the one in use last */
    uint32_t library_count;
    crash_record crash;

    /* The supervisor's, for an editor that it starts again. */
    char abandoned[CAIRN_PATH_CAPACITY]; /* the folder to recover, or empty */
    cairn_error reason;
    bool suspects_editor_plugins; /* a crash has come from outside the physics */
    uint64_t blamed;              /* the hash of the library that was in use */
} supervision;

void supervision_enter_plugin(supervision *shared);
void supervision_leave_plugin(supervision *shared);
void supervision_note_library(supervision *shared, const library_file *file);

/* NULL and zero unless the editor has been started again. */
const library_file *supervision_last_good(const supervision *shared);
uint64_t supervision_blamed(const supervision *shared);

#endif
