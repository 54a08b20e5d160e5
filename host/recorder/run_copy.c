#include "recorder/run_copy.h"

#include "formats/error.h"
#include "formats/list.h"
#include "host.h"
#include "replay/writer.h"
#include "swap/library.h"

#include <inttypes.h>

/* Copying */

static void log_nothing(const cairn_host *host, cairn_log_level level, const char *message) {
    (void)host, (void)level, (void)message;
}

/* Each name lies after its entry, as in the simulation's list. */
static bool copy_functions(run_copy *self, const cairn_simulation *original) {
    registered_function **link = &self->functions;
    for (const registered_function *entry = original->functions; entry; entry = entry->next) {
        size_t size = sizeof *entry + strlen(entry->name) + 1;
        *link = malloc(size);
        if (!*link)
            return false;
        memcpy(*link, entry, size);
        link = &(*link)->next;
        *link = NULL;
    }
    return true;
}

static bool copy_seams(run_copy *self, const recording *tape) {
    const checkpoint *first = LIST_ITEMS(&tape->checkpoints, checkpoint);
    FOR_EACH_IN (checkpoint, mark, &tape->checkpoints) {
        if (mark != first && checkpoint_is_seamless(mark))
            continue;
        checkpoint copy = {.moment = mark->moment - first->moment,
                           .cursor = mark->cursor - first->cursor,
                           .library = mark->library};
        if (!buffer_append(&copy.world, mark->world.data, mark->world.size) ||
            !LIST_ADD(&self->seams, copy)) {
            buffer_release(&copy.world);
            return false;
        }
        library_hold(copy.library);
    }
    return true;
}

static bool copy_commands_and_hashes(run_copy *self, const recording *tape) {
    const checkpoint *first = LIST_ITEMS(&tape->checkpoints, checkpoint);
    for (size_t index = first->cursor; index < LIST_COUNT(&tape->commands, recorded_command);
         index++) {
        const recorded_command *entry = &LIST_ITEMS(&tape->commands, recorded_command)[index];
        uint64_t moment = entry->moment - first->moment;
        command_list_add(&self->commands, &entry->command);
        LIST_ADD(&self->moments, moment);
    }
    recording rewound = *tape;
    for (rewound.now = first->moment; rewound.now < tape->last; rewound.now++) {
        const outcome *expected = recording_expected(&rewound);
        uint64_t hash = expected ? expected->hash : 0;
        LIST_ADD(&self->hashes, hash);
    }
    return !self->commands.memory.failed && !self->moments.failed && !self->hashes.failed;
}

bool run_copy_take(run_copy *self, const cairn_recorder *recorder, cairn_error *error) {
    const recording *tape = &recorder->tape;
    *self = (run_copy){.last = tape->last - recording_first(tape)};
    if (!self->last || !tape->checkpoints.size)
        return error_set(error, "there is no run to export: press Play first");
    self->host = recorder->simulation->host;
    self->quiet_host = *self->host;
    self->quiet_host.log = log_nothing;
    self->simd = recorder->simulation->simd;
    return (copy_functions(self, recorder->simulation) && copy_seams(self, tape) &&
            copy_commands_and_hashes(self, tape)) ||
           error_out_of_memory(error);
}

void run_copy_release(run_copy *self) {
    simulation_release(self->simulation);
    functions_release(self->functions);
    FOR_EACH_IN (checkpoint, seam, &self->seams) {
        buffer_release(&seam->world);
        library_drop(seam->library);
    }
    buffer_release(&self->seams);
    arena_release(&self->commands.memory);
    buffer_release(&self->moments);
    buffer_release(&self->hashes);
    *self = (run_copy){0};
}

/* Taking the steps again */

typedef struct rerun {
    run_copy *run;
    replay_writer writer;
    const checkpoint *next_seam;
    size_t next_command;
    bool has_diverged;
} rerun;

static bool step_to(rerun *self, uint64_t moment, cairn_error *error) {
    const cairn_simulation_view *view = &self->run->simulation->view;
    if (!simulation_advance(self->run->simulation, error))
        return error_prefix(error, "step %" PRIu64, moment);
    uint64_t recorded = LIST_ITEMS(&self->run->hashes, uint64_t)[moment - 1];
    if (!recorded || self->has_diverged || recorded == view->physics->hash(view->world))
        return true;
    self->has_diverged = true;
    host_log(self->run->host, CAIRN_LOG_WARNING,
             "From step %" PRIu64 " the export differs from the run: the physics plugin \"%s\" or "
             "a script does not repeat itself exactly.",
             moment, view->plugin->name);
    return true;
}

static bool open_simulation(run_copy *run, const cairn_simulation_source *source,
                            cairn_error *error) {
    run->simulation = simulation_open(&run->quiet_host, source, error);
    bool done = run->simulation;
    for (const registered_function *entry = run->functions; done && entry; entry = entry->next)
        done = entry->motion ? simulation_add_motion(run->simulation, entry->name, entry->motion,
                                                     entry->context, error)
                             : simulation_add_force(run->simulation, entry->name, entry->force,
                                                    entry->context, error);
    return done;
}

static bool cross_seam(rerun *self, cairn_error *error) {
    const checkpoint *seam = self->next_seam++;
    cairn_simulation_source source = {.size = sizeof source,
                                      .simd = self->run->simd,
                                      .bytes = buffer_bytes(&seam->world),
                                      .library = seam->library};
    self->next_command = seam->cursor;
    return self->run->simulation ? simulation_load(self->run->simulation, &source, error)
                                 : open_simulation(self->run, &source, error);
}

/* As in the timeline, a command that the world refuses is passed over. */
static void apply_commands(rerun *self, uint64_t moment) {
    const run_copy *run = self->run;
    for (; self->next_command < run->commands.count &&
           LIST_ITEMS(&run->moments, uint64_t)[self->next_command] <= moment;
         self->next_command++) {
        const cairn_command *command = &run->commands.commands[self->next_command];
        cairn_error refusal;
        if (simulation_route(run->simulation, command, NULL, &refusal))
            replay_writer_add_command(&self->writer, command);
    }
}

static bool record_moment(rerun *self, uint64_t moment, cairn_error *error) {
    bool is_seam =
        list_holds(&self->run->seams, self->next_seam) && self->next_seam->moment == moment;
    if (!(is_seam ? cross_seam(self, error) : step_to(self, moment, error)))
        return false;
    apply_commands(self, moment);
    return replay_writer_add_moment(&self->writer, self->run->simulation, is_seam, error);
}

bool run_copy_record(run_copy *self, const progress *watcher, byte_buffer *file,
                     cairn_error *error) {
    rerun again = {.run = self, .next_seam = LIST_ITEMS(&self->seams, checkpoint)};
    bool done = true;
    for (uint64_t moment = 0; done && moment <= self->last; moment++)
        done = progress_report(watcher, (double)moment / (double)self->last, error) &&
               record_moment(&again, moment, error);
    done = done && replay_writer_finish(&again.writer, self->simulation->view.plugin, file, error);
    replay_writer_release(&again.writer);
    return done;
}
