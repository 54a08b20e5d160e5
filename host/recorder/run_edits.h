/* The edits that a run has had, as they were made. They outlast a rewind, which the run's undo
 * history does not, since the recording still holds them. Zero is an empty list. */
#ifndef HOST_RECORDER_RUN_EDITS_H
#define HOST_RECORDER_RUN_EDITS_H

#include "formats/command.h"

#include <cairn/history.h>

typedef struct run_edit_list {
    byte_buffer entries;
    size_t done; /* the entries from here on have been undone */
} run_edit_list;

/* Forgets what has been undone. False if memory runs out. */
bool run_edits_add(run_edit_list *list, const char *label, uint64_t moment,
                   const cairn_command *command);
void run_edits_undo(run_edit_list *list);
void run_edits_redo(run_edit_list *list, uint64_t moment);
/* Forgets those that were made after a moment. */
void run_edits_end_at(run_edit_list *list, uint64_t moment);
/* As cairn_history.read_run_edits. */
size_t run_edits_read(const run_edit_list *list, cairn_history_entry *edits, size_t capacity);
/* When the edit at that place in what run_edits_read gives was made. */
uint64_t run_edits_moment(const run_edit_list *list, size_t index);
void run_edits_release(run_edit_list *list);

#endif
