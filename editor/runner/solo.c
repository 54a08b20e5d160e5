/* The authority of an editor that is alone: its recorder, or the replay that it watches until the
 * first command takes over. */
#include "runner/context.h"

#include <formats/list.h>

static bool edit(simulation_context *sim, const char *label, uint64_t gesture,
                 const cairn_command *command, cairn_error *error) {
    return sim->tables.history->edit(sim->recorder, label, gesture, command, error);
}

static bool cancel_gesture(simulation_context *sim, uint64_t gesture, cairn_error *error) {
    return sim->tables.history->cancel_gesture(sim->recorder, gesture, error);
}

static bool reopen_gesture(simulation_context *sim, uint64_t gesture, cairn_error *error) {
    return watching_take_over(sim, error) && cancel_gesture(sim, gesture, error);
}

static bool undo_or_redo(simulation_context *sim, bool undo, cairn_error *error) {
    return (undo ? sim->tables.history->undo : sim->tables.history->redo)(sim->recorder, error);
}

static cairn_history_entry peek(const simulation_context *sim, bool undo) {
    return sim->tables.history->peek(sim->recorder, undo);
}

static bool apply(simulation_context *sim, const cairn_command *command, cairn_error *error) {
    return watching_take_over(sim, error) &&
           sim->tables.recorders->apply(sim->recorder, command, error);
}

static bool control(simulation_context *sim, cairn_run_control wanted, double amount,
                    cairn_error *error) {
    switch (wanted) {
    case CAIRN_CONTROL_PLAY:
    case CAIRN_CONTROL_PAUSE:
        return watching_play(sim, wanted == CAIRN_CONTROL_PLAY, error);
    case CAIRN_CONTROL_STEP:
        return watching_step(sim, error);
    case CAIRN_CONTROL_SEEK:
        return watching_seek(sim, (uint64_t)amount, error);
    case CAIRN_CONTROL_SPEED:
        sim->speed = amount;
        return true;
    default:
        return watching_stop(sim, wanted == CAIRN_CONTROL_STOP_KEEPING_RESULT, error);
    }
}

static void read_keys(const simulation_context *sim, byte_buffer *held) {
    LIST_READ(held, cairn_held_key, sim->tables.scenes->read_player_keys, sim->view->scene);
}

static bool settle(simulation_context *sim, cairn_error *error) {
    (void)sim, (void)error;
    return true;
}

/* The history keeps a rehearsal's inverse, under a number that no drag reaches. */
static const uint64_t REHEARSAL = UINT64_MAX;

static bool rehearse(simulation_context *sim, const cairn_command *command, kept_command *inverse,
                     cairn_error *error) {
    (void)inverse;
    return edit(sim, "Rehearsal", REHEARSAL, command, error);
}

static bool take_back(simulation_context *sim, const kept_command *inverse, cairn_error *error) {
    (void)inverse;
    return cancel_gesture(sim, REHEARSAL, error);
}

const authority solo_authority = {edit,           cancel_gesture, undo_or_redo, peek,
                                  reopen_gesture, apply,          control,      read_keys,
                                  settle,         rehearse,       take_back};
