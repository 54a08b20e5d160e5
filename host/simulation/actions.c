/* Steps and commands, with the records that lead back from them: the trail in memory, and the
 * journal on disk. Both start from the same checkpoint, which is renewed only from a good world. */
#include "formats/error.h"
#include "host.h"
#include "recovery/journal.h"
#include "simulation/sections.h"
#include "simulation/simulation.h"
#include "system/clock.h"

/* With a journal, somebody may be waiting for a replay. A new checkpoint is then due when one would
 * take this many seconds, or this many times as long as a checkpoint does if that is longer. */
#define LONGEST_REPLAY 2.0
#define REPLAY_TO_CHECKPOINT_RATIO 30.0
/* A checkpoint is also due once the commands since the last one take this many bytes. */
#define LARGEST_RECORD (UINT64_C(16) << 20)
/* Seconds between attempts at a checkpoint, while the disk is full or the world cannot be saved. */
#define RETRY_INTERVAL 5.0

static bool is_checkpoint_due(const cairn_simulation *simulation) {
    if (simulation->view.failure)
        return false;
    bool is_replay_long =
        simulation->journal && simulation->replay_seconds > LONGEST_REPLAY &&
        simulation->replay_seconds > REPLAY_TO_CHECKPOINT_RATIO * simulation->checkpoint_seconds;
    return (simulation->is_checkpoint_due || is_replay_long ||
            journal_needs_checkpoint(simulation) || !trail_is_whole(&simulation->trail) ||
            trail_command_bytes(&simulation->trail) > LARGEST_RECORD) &&
           clock_seconds() >= simulation->next_checkpoint;
}

/* If this fails, the trail and the journal both go on from their previous checkpoint. */
static bool renew_checkpoint(cairn_simulation *simulation, cairn_error *error) {
    byte_buffer world = {0};
    double start = clock_seconds();
    bool done = simulation_make_checkpoint(simulation, &world, error);
    if (done) {
        trail_restart(&simulation->trail, buffer_bytes(&world), simulation->view.library);
        journal_start_from(simulation, buffer_bytes(&world), true);
        simulation->is_checkpoint_due = false;
        simulation->replay_seconds = 0;
    }
    buffer_release(&world);
    double end = clock_seconds();
    simulation->checkpoint_seconds = end - start;
    bool is_whole =
        done && trail_is_whole(&simulation->trail) && !journal_needs_checkpoint(simulation);
    simulation->next_checkpoint = is_whole ? 0 : end + RETRY_INTERVAL;
    return done;
}

/* Takes a checkpoint if one is due, and returns the start time for end_action. */
static double begin_action(cairn_simulation *simulation) {
    cairn_error error;
    if (is_checkpoint_due(simulation) && !renew_checkpoint(simulation, &error) &&
        !simulation->view.failure)
        host_log(simulation->host, CAIRN_LOG_WARNING, "the last checkpoint is kept: %s",
                 error.message);
    journal_enter_plugin(simulation);
    return clock_seconds();
}

static void end_action(cairn_simulation *simulation, double start) {
    journal_leave_plugin(simulation);
    simulation->is_known_finite = false;
    simulation->replay_seconds += clock_seconds() - start;
}

bool simulation_apply(cairn_simulation *simulation, const cairn_command *command,
                      const cairn_command_sink *inverse, cairn_error *error) {
    if (!command_check(command, error))
        return false;
    double start = begin_action(simulation);
    journal_begin_command(simulation, command);
    bool done = simulation_route(simulation, command, inverse, error);
    journal_end_command(simulation, done);
    end_action(simulation, start);
    if (done)
        trail_add_command(&simulation->trail, command);
    return done;
}

bool simulation_apply_json(cairn_simulation *simulation, cairn_bytes text,
                           const cairn_sink *inverse, cairn_error *error) {
    kept_command parsed = {0};
    cairn_command_sink encoder = command_encoder(inverse);
    bool done = command_parse(&parsed.memory, text, &parsed.command, error) &&
                simulation_apply(simulation, &parsed.command, inverse ? &encoder : NULL, error);
    arena_release(&parsed.memory);
    return done;
}

bool simulation_write_section(cairn_simulation *simulation, const char *name, cairn_bytes content,
                              cairn_error *error) {
    cairn_command command = section_command(name, content);
    return simulation_apply(simulation, &command, NULL, error);
}

/* Loads the last good world: on `library`, or on the one in use if that is NULL. Unless it fails,
 * `old` then holds the trail that led to the failure. */
static bool load_last_good(cairn_simulation *simulation, cairn_library *library, handover_form form,
                           trail *old, cairn_error *error) {
    byte_buffer world = {0};
    cairn_simulation *scratch = simulation_open_last_good(simulation, error);
    bool done = scratch && (!library || simulation_change_library(scratch, library, form, error)) &&
                simulation_make_checkpoint(scratch, &world, error);
    simulation_release(scratch);

    *old = simulation->trail;
    simulation->trail = (trail){0};
    cairn_simulation_source source = {
        .size = sizeof source, .bytes = buffer_bytes(&world), .library = library};
    done = done && simulation_load(simulation, &source, error);
    buffer_release(&world);
    if (!done)
        simulation->trail = *old;
    return done || error_prefix(error, "cannot go back to the last good step");
}

static void repeat_edit(cairn_simulation *simulation, const cairn_command *command) {
    cairn_error refusal;
    if (!simulation_apply(simulation, command, NULL, &refusal))
        host_log(simulation->host, CAIRN_LOG_WARNING, "an edit is lost: %s", refusal.message);
}

static bool go_back(cairn_simulation *simulation, bool keeps_edits, cairn_error *error) {
    trail old;
    uint64_t good = simulation_good_length(simulation);
    if (!load_last_good(simulation, NULL, HANDOVER_CHUNKS, &old, error))
        return false;
    for (uint64_t i = good; keeps_edits && i < old.length; i++)
        if (trail_action(&old, i))
            repeat_edit(simulation, trail_action(&old, i));
    trail_release(&old);
    return true;
}

bool simulation_return_to_good(cairn_simulation *simulation, cairn_error *error) {
    return !simulation_find_failure(simulation) || go_back(simulation, false, error);
}

bool simulation_return_with_edits(cairn_simulation *simulation, cairn_error *error) {
    return !simulation_find_failure(simulation) || go_back(simulation, true, error);
}

/* When physics refuses a step its world is unchanged, but scripts and rules have already run and
 * must be undone. After any other failure the physics world is unusable, and is freed first because
 * going back needs its memory. */
static void undo_step(cairn_simulation *simulation, bool was_refused) {
    if (!was_refused)
        simulation_discard_physics(simulation);
    cairn_error cause;
    if (go_back(simulation, true, &cause))
        return;
    simulation->view.is_lost = !was_refused;
    simulation->is_checkpoint_due = true; /* the records lack what the scripts did */
    host_log(simulation->host, CAIRN_LOG_ERROR, "%s", cause.message);
}

bool simulation_step(cairn_simulation *simulation, cairn_error *error) {
    double start = begin_action(simulation);
    uint64_t refused = simulation_status(simulation).refused_steps;
    bool has_logic = simulation->app.scripts || simulation->app.rules;
    bool stepped = simulation_advance(simulation, error);
    end_action(simulation, start);
    if (stepped) {
        trail_add_step(&simulation->trail);
        journal_add_step(simulation);
        simulation_watch_for_failure(simulation);
        return true;
    }
    bool was_refused = simulation_status(simulation).refused_steps != refused;
    if (has_logic || !was_refused)
        undo_step(simulation, was_refused);
    return false;
}

bool simulation_redo_on_library(cairn_simulation *simulation, cairn_library *library,
                                handover_form form, cairn_error *error) {
    trail old;
    uint64_t good = simulation_good_length(simulation);
    if (!load_last_good(simulation, library, form, &old, error))
        return false;
    cairn_error refusal;
    bool is_stepping = true;
    for (uint64_t i = good; !simulation->view.is_lost && i < old.length; i++) {
        const cairn_command *command = trail_action(&old, i);
        if (command)
            repeat_edit(simulation, command);
        else if (is_stepping && !(is_stepping = simulation_step(simulation, &refusal)))
            host_log(simulation->host, CAIRN_LOG_ERROR, "%s", refusal.message);
    }
    trail_release(&old);
    return true;
}

bool simulation_keep_journal(cairn_simulation *simulation, const char *document,
                             cairn_error *error) {
    if (!simulation->journal) {
        bool is_current = trail_is_whole(&simulation->trail) && !simulation->trail.length &&
                          !simulation->is_checkpoint_due;
        if (!is_current && simulation_find_failure(simulation))
            return error_set(error, "%s", simulation->failure.message.message);
        if (!(is_current || renew_checkpoint(simulation, error)) ||
            !(trail_is_whole(&simulation->trail) || error_out_of_memory(error)) ||
            !journal_open(simulation, buffer_bytes(&simulation->trail.start), error))
            return false;
    }
    return journal_name_document(simulation, document, error);
}
