/* Undo and redo. The world as built has one history. A run has another, which ends with the run or
 * at a rewind. These functions work on whichever is current. Threads: as for the simulation. */
#ifndef CAIRN_HISTORY_H
#define CAIRN_HISTORY_H

#include "recorder.h"

#define CAIRN_HISTORY "cairn.history/1"

/* An edit that can be undone or redone. What it points to lasts until the world next changes. */
typedef struct cairn_history_entry {
    const char *label;
    /* What undoes or redoes it; NULL where a whole world does, as for a run that was kept. */
    const cairn_command *command;
} cairn_history_entry;

typedef struct cairn_history {
    uint32_t size;

    /* Applies a command as one edit, and forgets what could be redone. 63 bytes of `label` are
     * kept. `gesture` is zero, or the caller's number for a drag that may replace this edit. */
    bool (*edit)(cairn_recorder *recorder, const char *label, uint64_t gesture,
                 const cairn_command *command, cairn_error *error);
    /* Takes back the last edit if it belongs to the gesture, and leaves nothing to redo. A drag
     * calls this before each `edit`, so that it stays one entry. */
    bool (*cancel_gesture)(cairn_recorder *recorder, uint64_t gesture, cairn_error *error);

    /* Each does nothing if there is no such entry. */
    bool (*undo)(cairn_recorder *recorder, cairn_error *error);
    bool (*redo)(cairn_recorder *recorder, cairn_error *error);
    /* The entry that `undo`, or else `redo`, would take. Its label is NULL if there is none. */
    cairn_history_entry (*peek)(cairn_recorder *recorder, bool undo);

    /* The edits of this run that its recording holds and that have not been undone, oldest first,
     * each with the command that made it. Fills at most `capacity`, and returns how many there
     * are. Check CAIRN_HAS. */
    size_t (*read_run_edits)(cairn_recorder *recorder, cairn_history_entry *edits, size_t capacity);
} cairn_history;

#endif
