#include "document/stopping.h"

#include "document/tuning.h"
#include "runner/playback.h"

#include <formats/error.h>
#include <formats/list.h>

static bool make_again(simulation_context *sim, const tuning *collected, const tuned_edit *made,
                       cairn_error *error) {
    arena memory = {0};
    draft plan = draft_start(sim, &memory);
    tuning_draft(&plan, collected, made);
    cairn_command whole = draft_whole(&plan);
    bool done =
        (!memory.failed || error_out_of_memory(error)) &&
        (!plan.commands.count || (sim->authority->edit(sim, made->label, 0, &whole, error) &&
                                  sim->authority->settle(sim, error)));
    draft_release(&plan);
    arena_release(&memory);
    return done;
}

static bool stop_and_keep_changes(job *work, simulation_context *sim, cairn_error *error) {
    if (!sim->authority->settle(sim, error))
        return false;
    tuning collected = tuning_collect(sim, &work->memory);
    if (work->memory.failed)
        return error_out_of_memory(error);
    if (!playback_stop(sim, false, error) || !sim->authority->settle(sim, error))
        return false;
    cairn_error refusal;
    FOR_EACH_IN (tuned_edit, made, &collected.edits)
        if (!make_again(sim, &collected, made, &refusal))
            host_log(sim->tables.host, CAIRN_LOG_WARNING,
                     "\"%s\" does not fit the world as built, and was not kept: %s", made->label,
                     refusal.message);
    return true;
}

void document_stop(document *self, stop_choice choice) {
    if (choice == STOP_KEEPING_CHANGES)
        runner_post(self->runner, &(job){.run = stop_and_keep_changes, .activity = "Stopping"});
    else
        runner_stop(self->runner, choice == STOP_KEEPING_RESULT);
}
