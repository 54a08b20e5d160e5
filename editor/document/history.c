/* Undo and redo, and the selection that each leaves. */
#include "document/selecting.h"

typedef struct history_move {
    bool undo;
    item removed; /* the first of what an undo takes away */
} history_move;

static bool undo_or_redo(job *work, simulation_context *sim, cairn_error *error) {
    history_move *move = work->data;
    bool undo = move->undo;
    if (!sim->authority->peek(sim, undo).label)
        return true;
    if (undo) {
        findings_add_additions(work, sim, true, &(followed_edit){0});
        move->removed = findings_first(work);
        work->result = VALUE_NULL;
    }
    if (!sim->authority->undo_or_redo(sim, undo, error))
        return false;
    findings_add_additions(work, sim, !undo, &(followed_edit){0});
    return true;
}

static void finish_history_move(job *work) {
    document *self = work->context;
    item removed = ((const history_move *)work->data)->removed;
    const selection *before = past_selections_find(&self->past_selections, removed);
    if (work->succeeded && before &&
        (!self->selection.count || selection_has(&self->selection, removed))) {
        document_select(self, SELECT_ONLY, before->items, before->count);
        document_select(self, SELECT_ADD, &before->active, 1);
    }
    findings_select(work);
}

static void post_undo_or_redo(document *self, bool undo) {
    self->awaits_additions = true;
    runner_post_data(self->runner,
                     (job){.run = undo_or_redo, .finish = finish_history_move, .context = self},
                     &(history_move){.undo = undo}, sizeof(history_move));
}

void document_undo(document *self) {
    post_undo_or_redo(self, true);
}

void document_redo(document *self) {
    post_undo_or_redo(self, false);
}
