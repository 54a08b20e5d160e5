/* Writing down what a simulation does, in the files that folder.h describes. Trouble with them is
 * logged, and never fails an edit or a step. For a simulation that keeps no journal, the calls that
 * take no error do nothing. */
#ifndef HOST_RECOVERY_JOURNAL_H
#define HOST_RECOVERY_JOURNAL_H

#include <cairn/command.h>
#include <cairn/simulation.h>

typedef struct journal journal;

/* Here and below, `world` is the simulation's world as it is now, and is known to open. */
bool journal_open(cairn_simulation *simulation, cairn_bytes world, cairn_error *error);
/* Removes its files, or leaves that to the supervisor: an editor may be closing on an error.
 * Accepts NULL. */
void journal_close(journal *log);

/* `document` may be NULL. */
bool journal_name_document(cairn_simulation *simulation, const char *document, cairn_error *error);
bool journal_keep_original(cairn_simulation *simulation, cairn_bytes checkpoint,
                           cairn_error *error);

/* Whether its stream has grown too long, or no longer leads to the world. */
bool journal_needs_checkpoint(const cairn_simulation *simulation);
/* Starts a new generation with `world` as its checkpoint. `continues` says that replaying the
 * previous generation leads to that same world. */
void journal_start_from(cairn_simulation *simulation, cairn_bytes world, bool continues);

void journal_note_save(cairn_simulation *simulation);
void journal_note_swap(cairn_simulation *simulation);
void journal_note_recovery(cairn_simulation *simulation);

/* The line is written before the command is applied, so that a crash report holds it, and gets its
 * newline only afterwards, so that recovery passes over a command that crashed. */
void journal_begin_command(cairn_simulation *simulation, const cairn_command *command);
void journal_end_command(cairn_simulation *simulation, bool was_applied);
void journal_add_step(cairn_simulation *simulation);

/* Call these before and after any call into a plugin, so that the supervisor can detect a hang. */
void journal_enter_plugin(cairn_simulation *simulation);
void journal_leave_plugin(cairn_simulation *simulation);

#endif
