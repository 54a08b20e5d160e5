/* Who changes the world when the editor asks: its own recorder, at once; or a room of players, when
 * the host has put the request in its turn. [the simulation's thread] */
#ifndef EDITOR_RUNNER_AUTHORITY_H
#define EDITOR_RUNNER_AUTHORITY_H

#include <cairn/history.h>
#include <cairn/network.h>
#include <formats/buffer.h>
#include <formats/command.h>

typedef struct simulation_context simulation_context;

/* A room refuses most requests later, and the log then says why. */
typedef struct authority {
    /* As in cairn_history. */
    bool (*edit)(simulation_context *sim, const char *label, uint64_t gesture,
                 const cairn_command *command, cairn_error *error);
    bool (*cancel_gesture)(simulation_context *sim, uint64_t gesture, cairn_error *error);
    bool (*undo_or_redo)(simulation_context *sim, bool undo, cairn_error *error);
    cairn_history_entry (*peek)(const simulation_context *sim, bool undo);
    /* Makes the context's view as it was before a gesture, whose next edit is about to be planned.
     */
    bool (*reopen_gesture)(simulation_context *sim, uint64_t gesture, cairn_error *error);

    /* A command that a run records, but that cannot be undone. */
    bool (*apply)(simulation_context *sim, const cairn_command *command, cairn_error *error);
    /* CAIRN_CONTROL_STEP takes one step. */
    bool (*control)(simulation_context *sim, cairn_run_control control, double amount,
                    cairn_error *error);
    /* Lists the cairn_held_key that this editor answers for, as they will be once the world has had
     * all that was asked. The user's own are those of player zero. */
    void (*read_keys)(const simulation_context *sim, byte_buffer *held);
    /* Waits until the context's view is the true world, with all that was asked. */
    bool (*settle)(simulation_context *sim, cairn_error *error);

    /* Shows in the context's view what an edit would do, until it is taken back. The same job must
     * do that, last first, and release the arena of `inverse`. */
    bool (*rehearse)(simulation_context *sim, const cairn_command *command, kept_command *inverse,
                     cairn_error *error);
    bool (*take_back)(simulation_context *sim, const kept_command *inverse, cairn_error *error);
} authority;

/* That of an editor which shares its world with nobody. */
extern const authority solo_authority;

#endif
