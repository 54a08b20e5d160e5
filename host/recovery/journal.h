/* Writing down what a simulation does, in the files that folder.h describes. Trouble with them is
 * logged, and never fails an edit or a step. For a simulation that keeps no journal, the calls that
 * return nothing do nothing. */
#ifndef HOST_RECOVERY_JOURNAL_H
#define HOST_RECOVERY_JOURNAL_H

#include <cairn/simulation.h>

typedef struct journal journal;

bool journal_keep(cairn_simulation *simulation, const char *document, cairn_error *error);
bool journal_keep_original(cairn_simulation *simulation, cairn_bytes checkpoint,
                           cairn_error *error);
/* Removes its files, or leaves that to the supervisor: an editor may be closing on an error.
 * Accepts NULL. */
void journal_close(journal *log);

/* `checkpoint` is the world that was loaded, or empty if that is not at hand. */
void journal_note_load(cairn_simulation *simulation, cairn_bytes checkpoint);
void journal_note_swap(cairn_simulation *simulation);
void journal_note_recovery(cairn_simulation *simulation);

void journal_begin_command(cairn_simulation *simulation, cairn_bytes command);
void journal_end_command(cairn_simulation *simulation, bool was_applied);
void journal_begin_step(cairn_simulation *simulation);
void journal_end_step(cairn_simulation *simulation, bool was_taken);

/* Round any other call that might hang. */
void journal_enter_plugin(cairn_simulation *simulation);
void journal_leave_plugin(cairn_simulation *simulation);

#endif
