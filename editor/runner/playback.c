#include "runner/playback.h"

#include "runner/list.h"
#include "runner/messages.h"

#include <ctype.h>
#include <formats/error.h>
#include <inttypes.h>

/* A checkpoint is due once a second has been simulated and the steps since the last one have taken
 * this many times as long as it did, which bounds both its share of the time and a seek's wait. */
static const double STEPPING_PER_CHECKPOINT = 5;
/* Simulated seconds after which one is due anyway, so that the past can be let go of. */
static const double LONGEST_STRETCH = 20;

/* A hash takes about 30 ns a part. A world of more parts than this is hashed only every so many
 * steps, which keeps the cost near 30 µs a step. */
enum { PARTS_HASHED_PER_STEP = 1000 };

enum { MOST_HELD_KEYS = 64, MOST_WAITING_SAMPLES = 512 };

static uint64_t world_hash(const simulation_context *sim) {
    return sim->view->physics->hash(sim->view->world);
}

/* Checkpoints */

static void add_checkpoint(simulation_context *sim, cairn_bytes world) {
    if (!timeline_add_checkpoint(&sim->timeline, world, world_hash(sim), sim->view->library,
                                 context_status(sim).rate))
        timeline_clear(&sim->timeline);
    sim->replay_seconds = 0;
}

static bool take_checkpoint(simulation_context *sim, cairn_error *error) {
    byte_buffer world = {0};
    double start = services_clock(&sim->tables);
    bool taken = context_checkpoint(sim, &world, error);
    if (taken)
        add_checkpoint(sim, buffer_bytes(&world));
    sim->checkpoint_seconds = services_clock(&sim->tables) - start;
    buffer_release(&world);
    return taken;
}

/* What happens from here on must not be taken for the work of another library, or for the sequel of
 * a recording that the world has strayed from. A timeline that cannot be kept true starts again;
 * the run goes on. */
static void claim_stretch(simulation_context *sim) {
    const checkpoint *start = timeline_stretch(&sim->timeline, sim->timeline.now);
    bool strayed = sim->halt.reason == HALT_INEXACT;
    cairn_error error;
    sim->halt.reason = HALT_NONE;
    if ((!start || start->library != sim->view->library || strayed) &&
        !take_checkpoint(sim, &error))
        timeline_clear(&sim->timeline);
}

static bool checkpoint_is_due(const simulation_context *sim) {
    const timeline *line = &sim->timeline;
    const checkpoint *start = timeline_stretch(line, line->now);
    if (!start || line->now != line->last || line->now < sim->checkpoint_retry)
        return false;
    double span = (double)(line->now - start->moment) / context_status(sim).rate;
    return span >= LONGEST_STRETCH ||
           (span >= 1 && sim->replay_seconds >= STEPPING_PER_CHECKPOINT * sim->checkpoint_seconds);
}

/* If it fails, the timeline goes on from the last good one. */
static void renew_checkpoint(simulation_context *sim) {
    cairn_error error;
    if (sim->view->failure || !checkpoint_is_due(sim) || take_checkpoint(sim, &error) ||
        sim->view->failure)
        return;
    sim->checkpoint_retry =
        sim->timeline.now + (uint64_t)(LONGEST_STRETCH * context_status(sim).rate);
    host_log(sim->tables.host, CAIRN_LOG_WARNING, "The timeline keeps its last checkpoint: %s",
             error.message);
}

void playback_record(simulation_context *sim, cairn_bytes command) {
    if (!timeline_add_command(&sim->timeline, command))
        timeline_clear(&sim->timeline);
    claim_stretch(sim);
}

/* The user's input */

static void send_quietly(simulation_context *sim, json_t *command) {
    cairn_error refusal;
    context_send(sim, command, NULL, &refusal);
}

static json_t *key_command(const char *key, bool down) {
    return json_pack("{sssssb}", "op", "key", "key", key, "down", down);
}

/* Makes the world hold the keys and the part that the user does, and no others. */
static void send_input(simulation_context *sim) {
    const cairn_scenes *scenes = sim->tables.scenes;
    const cairn_simulation_view *view = sim->view;
    const char *held[MOST_HELD_KEYS], *key;
    json_t *commands = json_array(), *value;
    size_t count = scenes->read_held_keys(view->scene, held, COUNT_OF(held)), index;
    for (index = 0; index < count && index < COUNT_OF(held); index++)
        if (!json_object_get(sim->input.keys, held[index]))
            json_array_append_new(commands, key_command(held[index], false));
    json_object_foreach (sim->input.keys, key, value)
        if (!scenes->key_is_held(view->scene, key))
            json_array_append_new(commands, key_command(key, true));
    if (!sim->input.grabbing && view->physics->find(view->world, CAIRN_CONSTRAINT, GRAB_NAME))
        json_array_append_new(commands,
                              json_pack("{ssss}", "op", "remove", "constraint", GRAB_NAME));
    json_array_foreach (commands, index, value)
        send_quietly(sim, json_incref(value));
    json_decref(commands);
    sim->input.unsent = false;
}

void playback_key(simulation_context *sim, const char *key, bool down) {
    if (sim->state == RUN_STOPPED)
        return;
    if (down)
        json_object_set_new(sim->input.keys, key, json_true());
    else
        json_object_del(sim->input.keys, key);
    sim->input.unsent = true;
    /* A press takes over from a replay; a release, or a key held while paused, waits for its end.
     */
    if (sim->state == RUN_PLAYING && (down || timeline_is_live(&sim->timeline)))
        send_input(sim);
}

/* Play and Stop */

/* The journal follows the running world, so the one that was built needs keeping as well. */
static void safeguard_built(const simulation_context *sim) {
    cairn_error error;
    if (sim->keeps_journal &&
        !sim->tables.simulations->keep_original(sim->simulation, buffer_bytes(&sim->built), &error))
        host_log(sim->tables.host, CAIRN_LOG_WARNING, "Autosave: %s", error.message);
}

void playback_adopt(simulation_context *sim, byte_buffer *built) {
    sim->built = *built;
    *built = (byte_buffer){0};
    sim->state = RUN_PAUSED;
    sim->input.unsent = true;
    safeguard_built(sim);
}

bool playback_begin(simulation_context *sim, cairn_error *error) {
    if (sim->state != RUN_STOPPED)
        return true;
    byte_buffer built = {0};
    double start = services_clock(&sim->tables);
    bool begun = context_checkpoint(sim, &built, error);
    sim->checkpoint_seconds = services_clock(&sim->tables) - start;
    if (begun) {
        add_checkpoint(sim, buffer_bytes(&built));
        playback_adopt(sim, &built);
    }
    buffer_release(&built);
    return begun;
}

void playback_abandon(simulation_context *sim) {
    if (sim->state == RUN_STOPPED)
        return;
    sim->state = RUN_STOPPED;
    sim->input.grabbing = false;
    json_object_clear(sim->input.keys);
    sim->halt.reason = HALT_NONE;
    sim->checkpoint_retry = 0;
    timeline_clear(&sim->timeline);
    history_release(&sim->run_edits);
    buffer_release(&sim->built);
    safeguard_built(sim);
    sim->changes++;
}

bool playback_stop(simulation_context *sim, bool keep, cairn_error *error) {
    if (sim->state == RUN_STOPPED)
        return true;
    if (keep && !playback_check(sim, error))
        return false;
    if (!keep && !context_restore(sim, buffer_bytes(&sim->built), NULL, error))
        return error_prefix(error, "cannot return to the world as built");
    if (keep) {
        history_step step = {"Keep result", .is_checkpoint = true, .crossing = sim->built};
        sim->built = (byte_buffer){0};
        history_push(&sim->edits, &step);
    }
    playback_abandon(sim);
    if (keep)
        send_input(sim);
    return true;
}

/* Trouble */

static void halt(simulation_context *sim, halt_reason reason, cairn_id part,
                 const cairn_error *cause) {
    sim->state = RUN_PAUSED;
    sim->halt = (run_halt){reason, *cause, part, sim->halt.count + 1};
    *sim->halt.cause.message = (char)toupper((unsigned char)*cause->message);
}

static bool end_run(simulation_context *sim, cairn_error *error) {
    cairn_error second;
    if (!playback_stop(sim, false, &second))
        sim->state = RUN_PAUSED;
    return error_prefix(error, "the run has ended");
}

/* For a world that the host has put back to an earlier step. */
static void follow_world_back(simulation_context *sim) {
    size_t cursor = sim->timeline.cursor;
    context_note_load(sim);
    timeline_end_at(&sim->timeline, context_status(sim).step);
    if (sim->timeline.cursor != cursor)
        history_release(&sim->run_edits);
    sim->input.unsent = true;
}

/* The error says what became of the run, and why. */
static bool return_to_good(simulation_context *sim, cairn_error *error) {
    cairn_simulation_failure failure = *sim->view->failure;
    if (!sim->tables.simulations->return_to_good(sim->simulation, error))
        return end_run(sim, error);
    follow_world_back(sim);
    halt(sim, HALT_FAILED, failure.part, &failure.message);
    return error_set(error,
                     MESSAGE_RUN_HALTED
                     "%" PRIu64
                     ", the last good one. %s. Change the world or the physics, and play on.",
                     context_status(sim).step, sim->halt.cause.message);
}

static bool stay_before_step(simulation_context *sim, cairn_error *error) {
    if (sim->view->is_lost)
        return end_run(sim, error);
    follow_world_back(sim);
    halt(sim, HALT_REFUSED, 0, error);
    return error_set(error,
                     MESSAGE_RUN_HALTED "%" PRIu64 ", where the world can still be saved. %s",
                     context_status(sim).step, sim->halt.cause.message);
}

/* The run pauses, so that nothing recorded is replaced before the user knows. */
static void note_replay(simulation_context *sim, bool exact) {
    if (exact) {
        sim->halt.reason = HALT_NONE;
        return;
    }
    if (sim->halt.reason == HALT_INEXACT)
        return;
    cairn_error cause;
    error_set(&cause,
              "This replay differs from the recording: the physics plugin \"%s\" or a script does "
              "not resume exactly. Playing on from here replaces the rest of the recording.",
              sim->view->plugin->name);
    halt(sim, HALT_INEXACT, 0, &cause);
}

static void warn_of_inexact_replay(const simulation_context *sim) {
    if (sim->halt.reason == HALT_INEXACT)
        host_log(sim->tables.host, CAIRN_LOG_WARNING, "%s", sim->halt.cause.message);
}

bool playback_check(simulation_context *sim, cairn_error *error) {
    return sim->state == RUN_STOPPED || !sim->tables.simulations->find_failure(sim->simulation) ||
           return_to_good(sim, error);
}

/* Steps */

static void take_sample(simulation_context *sim) {
    const cairn_simulation_view *view = sim->view;
    cairn_world_status status = context_status(sim);
    sample next = {.step = status.step, .time = status.time, .step_seconds = sim->step_seconds};
    cairn_counter counters[SNAPSHOT_COUNTERS];
    size_t count =
        view->debug ? view->debug->read_counters(view->world, counters, COUNT_OF(counters)) : 0;
    for (size_t index = 0; index < count && index < COUNT_OF(counters); index++)
        next.counters[index] = counters[index].value;
    FOR_EACH (item, watched, &sim->watched) {
        if (watched->kind == ITEM_PART && !next.part.id)
            view->physics->read_part(view->world, watched->id, &next.part);
        if (watched->kind == ITEM_CONSTRAINT && !next.constraint.id)
            view->physics->read_constraint(view->world, watched->id, &next.constraint);
    }
    if (LIST_COUNT(&sim->samples, sample) == MOST_WAITING_SAMPLES)
        LIST_ERASE(&sim->samples, sample, 0, MOST_WAITING_SAMPLES / 2);
    LIST_ADD(&sim->samples, next);
}

/* The first step after a checkpoint is always hashed, since an inexact resumption shows there. */
static bool hash_is_due(const timeline *line, uint64_t part_count) {
    const checkpoint *start = timeline_stretch(line, line->now);
    return start && (line->now - start->moment) % (1 + part_count / PARTS_HASHED_PER_STEP) == 0;
}

/* Or checks it, if it has been recorded before. */
static void record_step(simulation_context *sim) {
    timeline *line = &sim->timeline;
    cairn_world_status status = context_status(sim);
    const outcome *expected = timeline_expected(line);
    outcome result = {.step = status.step};
    if (expected && expected->hash)
        note_replay(sim, world_hash(sim) == expected->hash);
    else if (!expected && hash_is_due(line, status.part_count))
        result.hash = world_hash(sim);
    timeline_add_step(line, result);
}

static bool step_and_replay(simulation_context *sim, cairn_error *error) {
    timeline *line = &sim->timeline;
    double start = services_clock(&sim->tables);
    if (!sim->tables.simulations->step(sim->simulation, error))
        return false;
    sim->step_seconds = services_clock(&sim->tables) - start;
    sim->replay_seconds += sim->step_seconds;
    sim->changes++;
    record_step(sim);
    size_t cursor = line->cursor;
    timeline_replay_due(line, sim->simulation);
    sim->revision += line->cursor != cursor;
    return true;
}

bool playback_advance(simulation_context *sim, cairn_error *error) {
    claim_stretch(sim);
    if (sim->input.unsent && timeline_is_live(&sim->timeline))
        send_input(sim);
    if (!step_and_replay(sim, error))
        return stay_before_step(sim, error);
    renew_checkpoint(sim);
    if (sim->view->failure)
        return return_to_good(sim, error);
    warn_of_inexact_replay(sim);
    if (sim->sampling)
        take_sample(sim);
    return true;
}

/* Seeking */

static bool replay_to(simulation_context *sim, const checkpoint *start, uint64_t moment,
                      cairn_error *error) {
    timeline *line = &sim->timeline;
    bool on_the_way =
        line->now > start->moment && line->now <= moment && start->library == sim->view->library;
    if (!on_the_way) {
        if (!context_restore(sim, buffer_bytes(&start->world), start->library, error))
            return false;
        note_replay(sim, world_hash(sim) == start->hash);
        line->now = start->moment;
        line->cursor = start->cursor;
        timeline_replay_due(line, sim->simulation);
    }
    while (line->now < moment && !sim->view->failure)
        if (!step_and_replay(sim, error))
            return false;
    return true;
}

static bool hand_over(simulation_context *sim, cairn_library *library, cairn_error *error) {
    byte_buffer world = {0};
    bool handed = sim->view->library == library ||
                  (context_checkpoint(sim, &world, error) &&
                   context_restore(sim, buffer_bytes(&world), library, error));
    buffer_release(&world);
    return handed;
}

bool playback_seek(simulation_context *sim, uint64_t moment, cairn_error *error) {
    const timeline *line = &sim->timeline;
    uint64_t first = timeline_first(line);
    moment = moment < first ? first : moment > line->last ? line->last : moment;
    const checkpoint *start = timeline_stretch(line, moment);
    if (!start)
        return true;
    sim->state = RUN_PAUSED;
    if (moment == line->now)
        return true;
    history_release(&sim->run_edits);
    sim->input.unsent = true;
    if (sim->halt.reason != HALT_INEXACT)
        sim->halt.reason = HALT_NONE;

    cairn_library *newest = sim->view->library;
    sim->tables.simulations->hold_library(newest);
    cairn_error halted;
    bool replayed = replay_to(sim, start, moment, error);
    bool good = !replayed || playback_check(sim, &halted);
    bool arrived = replayed && hand_over(sim, newest, error);
    if (!arrived) {
        cairn_error second;
        context_restore(sim, buffer_bytes(&sim->built), newest, &second);
        end_run(sim, error);
    } else if (!good) {
        *error = halted;
    }
    sim->tables.simulations->drop_library(newest);
    warn_of_inexact_replay(sim);
    return arrived && good;
}

/* Hot swap */

static void follow_swap(simulation_context *sim) {
    cairn_error error;
    run_state state = sim->state;
    if (state == RUN_STOPPED)
        return;
    if (sim->after_swap == SWAP_WAKE_ALL)
        send_quietly(sim, json_pack("{ss}", "op", "wake"));
    if (sim->after_swap != SWAP_RESTART)
        return;
    if (playback_stop(sim, false, &error) && playback_begin(sim, &error))
        sim->state = state;
    else
        host_log(sim->tables.host, CAIRN_LOG_ERROR, "%s", error.message);
}

bool playback_poll_swap(simulation_context *sim) {
    cairn_swap_news news = {0};
    cairn_error error;
    bool was_trying = sim->swap_news.state == CAIRN_SWAP_TRYING;
    /* A swap would take the failed steps again, behind the timeline's back. */
    bool halted = (was_trying || sim->view->failure) && !playback_check(sim, &error);
    if (halted)
        host_log(sim->tables.host, CAIRN_LOG_ERROR, "%s", error.message);
    sim->tables.simulations->poll_swap(sim->simulation, false, &news);
    if (news.state == (was_trying ? CAIRN_SWAP_TRYING : CAIRN_SWAP_IDLE))
        return halted;
    sim->swap_news = news;
    if (news.state == CAIRN_SWAP_REFUSED)
        host_log(sim->tables.host, CAIRN_LOG_ERROR, MESSAGE_SWAP_REFUSED "%s", news.reason.message);
    if (news.state == CAIRN_SWAP_DONE) {
        context_note_load(sim);
        host_log(sim->tables.host, CAIRN_LOG_INFO, MESSAGE_SWAP_DONE "%s %s in %.1f ms",
                 sim->view->plugin->name, sim->view->plugin->version, 1e3 * news.pause);
        if (*news.reason.message)
            host_log(sim->tables.host, CAIRN_LOG_WARNING, "%s", news.reason.message);
        if (sim->halt.reason != HALT_INEXACT)
            sim->halt.reason = HALT_NONE;
        follow_swap(sim);
    }
    return true;
}
