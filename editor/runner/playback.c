#include "runner/playback.h"

#include "runner/list.h"
#include "runner/news.h"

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

static uint64_t world_hash(const workshop *shop) {
    return shop->view->physics->hash(shop->view->world);
}

/* Checkpoints */

static void add_checkpoint(workshop *shop, cairn_bytes world) {
    if (!timeline_add_checkpoint(&shop->timeline, world, world_hash(shop), shop->view->library,
                                 workshop_status(shop).rate))
        timeline_clear(&shop->timeline);
    shop->replay_seconds = 0;
}

static bool take_checkpoint(workshop *shop, cairn_error *error) {
    byte_buffer world = {0};
    double start = services_clock(&shop->tables);
    bool taken = workshop_checkpoint(shop, &world, error);
    if (taken)
        add_checkpoint(shop, buffer_bytes(&world));
    shop->checkpoint_seconds = services_clock(&shop->tables) - start;
    buffer_release(&world);
    return taken;
}

/* What happens from here on must not be taken for the work of another library, or for the sequel of
 * a recording that the world has strayed from. A timeline that cannot be kept true starts again;
 * the run goes on. */
static void claim_stretch(workshop *shop) {
    const checkpoint *start = timeline_stretch(&shop->timeline, shop->timeline.now);
    bool strayed = shop->halt.trouble == TROUBLE_INEXACT;
    cairn_error error;
    shop->halt.trouble = TROUBLE_NONE;
    if ((!start || start->library != shop->view->library || strayed) &&
        !take_checkpoint(shop, &error))
        timeline_clear(&shop->timeline);
}

static bool checkpoint_is_due(const workshop *shop) {
    const timeline *line = &shop->timeline;
    const checkpoint *start = timeline_stretch(line, line->now);
    if (!start || line->now != line->last || line->now < shop->checkpoint_retry)
        return false;
    double span = (double)(line->now - start->moment) / workshop_status(shop).rate;
    return span >= LONGEST_STRETCH ||
           (span >= 1 &&
            shop->replay_seconds >= STEPPING_PER_CHECKPOINT * shop->checkpoint_seconds);
}

/* If it fails, the timeline goes on from the last good one. */
static void renew_checkpoint(workshop *shop) {
    cairn_error error;
    if (shop->view->failure || !checkpoint_is_due(shop) || take_checkpoint(shop, &error) ||
        shop->view->failure)
        return;
    shop->checkpoint_retry =
        shop->timeline.now + (uint64_t)(LONGEST_STRETCH * workshop_status(shop).rate);
    host_log(shop->tables.host, CAIRN_LOG_WARNING, "The timeline keeps its last checkpoint: %s",
             error.message);
}

void playback_record(workshop *shop, cairn_bytes command) {
    if (!timeline_add_command(&shop->timeline, command))
        timeline_clear(&shop->timeline);
    claim_stretch(shop);
}

/* The user's input */

static void send_quietly(workshop *shop, json_t *command) {
    cairn_error refusal;
    workshop_send(shop, command, NULL, &refusal);
}

static json_t *key_command(const char *key, bool down) {
    return json_pack("{sssssb}", "op", "key", "key", key, "down", down);
}

/* Makes the world hold the keys and the part that the user does, and no others. */
static void send_input(workshop *shop) {
    const cairn_scenes *scenes = shop->tables.scenes;
    const cairn_simulation_view *view = shop->view;
    const char *held[MOST_HELD_KEYS], *key;
    json_t *commands = json_array(), *value;
    size_t count = scenes->read_held_keys(view->scene, held, COUNT_OF(held)), index;
    for (index = 0; index < count && index < COUNT_OF(held); index++)
        if (!json_object_get(shop->input.keys, held[index]))
            json_array_append_new(commands, key_command(held[index], false));
    json_object_foreach (shop->input.keys, key, value)
        if (!scenes->key_is_held(view->scene, key))
            json_array_append_new(commands, key_command(key, true));
    if (!shop->input.grabbing && view->physics->find(view->world, CAIRN_CONSTRAINT, GRAB_NAME))
        json_array_append_new(commands,
                              json_pack("{ssss}", "op", "remove", "constraint", GRAB_NAME));
    json_array_foreach (commands, index, value)
        send_quietly(shop, json_incref(value));
    json_decref(commands);
    shop->input.unsent = false;
}

void playback_key(workshop *shop, const char *key, bool down) {
    if (shop->state == RUN_STOPPED)
        return;
    if (down)
        json_object_set_new(shop->input.keys, key, json_true());
    else
        json_object_del(shop->input.keys, key);
    shop->input.unsent = true;
    /* A press takes over from a replay; a release, or a key held while paused, waits for its end.
     */
    if (shop->state == RUN_PLAYING && (down || timeline_is_live(&shop->timeline)))
        send_input(shop);
}

/* Play and Stop */

/* The journal follows the running world, so the one that was built needs keeping as well. */
static void safeguard_built(const workshop *shop) {
    cairn_error error;
    if (shop->keeps_journal && !shop->tables.simulations->keep_original(
                                   shop->simulation, buffer_bytes(&shop->built), &error))
        host_log(shop->tables.host, CAIRN_LOG_WARNING, "Autosave: %s", error.message);
}

void playback_adopt(workshop *shop, byte_buffer *built) {
    shop->built = *built;
    *built = (byte_buffer){0};
    shop->state = RUN_PAUSED;
    shop->input.unsent = true;
    safeguard_built(shop);
}

bool playback_begin(workshop *shop, cairn_error *error) {
    if (shop->state != RUN_STOPPED)
        return true;
    byte_buffer built = {0};
    double start = services_clock(&shop->tables);
    bool begun = workshop_checkpoint(shop, &built, error);
    shop->checkpoint_seconds = services_clock(&shop->tables) - start;
    if (begun) {
        add_checkpoint(shop, buffer_bytes(&built));
        playback_adopt(shop, &built);
    }
    buffer_release(&built);
    return begun;
}

void playback_abandon(workshop *shop) {
    if (shop->state == RUN_STOPPED)
        return;
    shop->state = RUN_STOPPED;
    shop->input.grabbing = false;
    json_object_clear(shop->input.keys);
    shop->halt.trouble = TROUBLE_NONE;
    shop->checkpoint_retry = 0;
    timeline_clear(&shop->timeline);
    history_release(&shop->run_edits);
    buffer_release(&shop->built);
    safeguard_built(shop);
    shop->changes++;
}

bool playback_stop(workshop *shop, bool keep, cairn_error *error) {
    if (shop->state == RUN_STOPPED)
        return true;
    if (keep && !playback_check(shop, error))
        return false;
    if (!keep && !workshop_restore(shop, buffer_bytes(&shop->built), NULL, error))
        return error_prefix(error, "cannot return to the world as built");
    if (keep) {
        history_step step = {"Keep result", .is_checkpoint = true, .crossing = shop->built};
        shop->built = (byte_buffer){0};
        history_push(&shop->edits, &step);
    }
    playback_abandon(shop);
    if (keep)
        send_input(shop);
    return true;
}

/* Trouble */

static void halt(workshop *shop, run_trouble trouble, cairn_id part, const cairn_error *cause) {
    shop->state = RUN_PAUSED;
    shop->halt = (run_halt){trouble, *cause, part, shop->halt.count + 1};
    *shop->halt.cause.message = (char)toupper((unsigned char)*cause->message);
}

static bool end_run(workshop *shop, cairn_error *error) {
    cairn_error second;
    if (!playback_stop(shop, false, &second))
        shop->state = RUN_PAUSED;
    return error_prefix(error, "the run has ended");
}

/* For a world that the host has put back to an earlier step. */
static void follow_world_back(workshop *shop) {
    size_t cursor = shop->timeline.cursor;
    workshop_note_load(shop);
    timeline_end_at(&shop->timeline, workshop_status(shop).step);
    if (shop->timeline.cursor != cursor)
        history_release(&shop->run_edits);
    shop->input.unsent = true;
}

/* The error says what became of the run, and why. */
static bool return_to_good(workshop *shop, cairn_error *error) {
    cairn_simulation_failure failure = *shop->view->failure;
    if (!shop->tables.simulations->return_to_good(shop->simulation, error))
        return end_run(shop, error);
    follow_world_back(shop);
    halt(shop, TROUBLE_FAILED, failure.part, &failure.message);
    return error_set(error,
                     NEWS_RUN_HALTED
                     "%" PRIu64
                     ", the last good one. %s. Change the world or the physics, and play on.",
                     workshop_status(shop).step, shop->halt.cause.message);
}

static bool stay_before_step(workshop *shop, cairn_error *error) {
    if (shop->view->is_lost)
        return end_run(shop, error);
    follow_world_back(shop);
    halt(shop, TROUBLE_REFUSED, 0, error);
    return error_set(error, NEWS_RUN_HALTED "%" PRIu64 ", where the world can still be saved. %s",
                     workshop_status(shop).step, shop->halt.cause.message);
}

/* The run pauses, so that nothing recorded is replaced before the user knows. */
static void note_replay(workshop *shop, bool exact) {
    if (exact) {
        shop->halt.trouble = TROUBLE_NONE;
        return;
    }
    if (shop->halt.trouble == TROUBLE_INEXACT)
        return;
    cairn_error cause;
    error_set(&cause,
              "This replay differs from the recording: the physics plugin \"%s\" or a script does "
              "not resume exactly. Playing on from here replaces the rest of the recording.",
              shop->view->plugin->name);
    halt(shop, TROUBLE_INEXACT, 0, &cause);
}

static void warn_of_inexact_replay(const workshop *shop) {
    if (shop->halt.trouble == TROUBLE_INEXACT)
        host_log(shop->tables.host, CAIRN_LOG_WARNING, "%s", shop->halt.cause.message);
}

bool playback_check(workshop *shop, cairn_error *error) {
    return shop->state == RUN_STOPPED ||
           !shop->tables.simulations->find_failure(shop->simulation) || return_to_good(shop, error);
}

/* Steps */

static void take_sample(workshop *shop) {
    const cairn_simulation_view *view = shop->view;
    cairn_world_status status = workshop_status(shop);
    sample next = {.step = status.step, .time = status.time, .step_seconds = shop->step_seconds};
    cairn_counter counters[SNAPSHOT_COUNTERS];
    size_t count =
        view->debug ? view->debug->read_counters(view->world, counters, COUNT_OF(counters)) : 0;
    for (size_t index = 0; index < count && index < COUNT_OF(counters); index++)
        next.counters[index] = counters[index].value;
    FOR_EACH (item, watched, &shop->watched) {
        if (watched->kind == ITEM_PART && !next.part.id)
            view->physics->read_part(view->world, watched->id, &next.part);
        if (watched->kind == ITEM_CONSTRAINT && !next.constraint.id)
            view->physics->read_constraint(view->world, watched->id, &next.constraint);
    }
    if (LIST_COUNT(&shop->samples, sample) == MOST_WAITING_SAMPLES)
        LIST_ERASE(&shop->samples, sample, 0, MOST_WAITING_SAMPLES / 2);
    LIST_ADD(&shop->samples, next);
}

/* The first step after a checkpoint is always hashed, since an inexact resumption shows there. */
static bool hash_is_due(const timeline *line, uint64_t part_count) {
    const checkpoint *start = timeline_stretch(line, line->now);
    return start && (line->now - start->moment) % (1 + part_count / PARTS_HASHED_PER_STEP) == 0;
}

/* Or checks it, if it has been recorded before. */
static void record_step(workshop *shop) {
    timeline *line = &shop->timeline;
    cairn_world_status status = workshop_status(shop);
    const outcome *expected = timeline_expected(line);
    outcome result = {.step = status.step};
    if (expected && expected->hash)
        note_replay(shop, world_hash(shop) == expected->hash);
    else if (!expected && hash_is_due(line, status.part_count))
        result.hash = world_hash(shop);
    timeline_add_step(line, result);
}

static bool step_and_replay(workshop *shop, cairn_error *error) {
    timeline *line = &shop->timeline;
    double start = services_clock(&shop->tables);
    if (!shop->tables.simulations->step(shop->simulation, error))
        return false;
    shop->step_seconds = services_clock(&shop->tables) - start;
    shop->replay_seconds += shop->step_seconds;
    shop->changes++;
    record_step(shop);
    size_t cursor = line->cursor;
    timeline_replay_due(line, shop->simulation);
    shop->revision += line->cursor != cursor;
    return true;
}

bool playback_advance(workshop *shop, cairn_error *error) {
    claim_stretch(shop);
    if (shop->input.unsent && timeline_is_live(&shop->timeline))
        send_input(shop);
    if (!step_and_replay(shop, error))
        return stay_before_step(shop, error);
    renew_checkpoint(shop);
    if (shop->view->failure)
        return return_to_good(shop, error);
    warn_of_inexact_replay(shop);
    if (shop->sampling)
        take_sample(shop);
    return true;
}

/* Seeking */

static bool replay_to(workshop *shop, const checkpoint *start, uint64_t moment,
                      cairn_error *error) {
    timeline *line = &shop->timeline;
    bool on_the_way =
        line->now > start->moment && line->now <= moment && start->library == shop->view->library;
    if (!on_the_way) {
        if (!workshop_restore(shop, buffer_bytes(&start->world), start->library, error))
            return false;
        note_replay(shop, world_hash(shop) == start->hash);
        line->now = start->moment;
        line->cursor = start->cursor;
        timeline_replay_due(line, shop->simulation);
    }
    while (line->now < moment && !shop->view->failure)
        if (!step_and_replay(shop, error))
            return false;
    return true;
}

static bool hand_over(workshop *shop, cairn_library *library, cairn_error *error) {
    byte_buffer world = {0};
    bool handed = shop->view->library == library ||
                  (workshop_checkpoint(shop, &world, error) &&
                   workshop_restore(shop, buffer_bytes(&world), library, error));
    buffer_release(&world);
    return handed;
}

bool playback_seek(workshop *shop, uint64_t moment, cairn_error *error) {
    const timeline *line = &shop->timeline;
    uint64_t first = timeline_first(line);
    moment = moment < first ? first : moment > line->last ? line->last : moment;
    const checkpoint *start = timeline_stretch(line, moment);
    if (!start)
        return true;
    shop->state = RUN_PAUSED;
    if (moment == line->now)
        return true;
    history_release(&shop->run_edits);
    shop->input.unsent = true;
    if (shop->halt.trouble != TROUBLE_INEXACT)
        shop->halt.trouble = TROUBLE_NONE;

    cairn_library *newest = shop->view->library;
    shop->tables.simulations->hold_library(newest);
    cairn_error halted;
    bool replayed = replay_to(shop, start, moment, error);
    bool good = !replayed || playback_check(shop, &halted);
    bool arrived = replayed && hand_over(shop, newest, error);
    if (!arrived) {
        cairn_error second;
        workshop_restore(shop, buffer_bytes(&shop->built), newest, &second);
        end_run(shop, error);
    } else if (!good) {
        *error = halted;
    }
    shop->tables.simulations->drop_library(newest);
    warn_of_inexact_replay(shop);
    return arrived && good;
}

/* Hot swap */

static void follow_swap(workshop *shop) {
    cairn_error error;
    run_state state = shop->state;
    if (state == RUN_STOPPED)
        return;
    if (shop->sequel == SWAP_WAKE_ALL)
        send_quietly(shop, json_pack("{ss}", "op", "wake"));
    if (shop->sequel != SWAP_RESTART)
        return;
    if (playback_stop(shop, false, &error) && playback_begin(shop, &error))
        shop->state = state;
    else
        host_log(shop->tables.host, CAIRN_LOG_ERROR, "%s", error.message);
}

bool playback_poll_swap(workshop *shop) {
    cairn_swap_news news = {0};
    cairn_error error;
    bool was_trying = shop->swap_news.state == CAIRN_SWAP_TRYING;
    /* A swap would take the failed steps again, behind the timeline's back. */
    bool halted = (was_trying || shop->view->failure) && !playback_check(shop, &error);
    if (halted)
        host_log(shop->tables.host, CAIRN_LOG_ERROR, "%s", error.message);
    shop->tables.simulations->poll_swap(shop->simulation, false, &news);
    if (news.state == (was_trying ? CAIRN_SWAP_TRYING : CAIRN_SWAP_IDLE))
        return halted;
    shop->swap_news = news;
    if (news.state == CAIRN_SWAP_REFUSED)
        host_log(shop->tables.host, CAIRN_LOG_ERROR, NEWS_SWAP_REFUSED "%s", news.reason.message);
    if (news.state == CAIRN_SWAP_DONE) {
        workshop_note_load(shop);
        host_log(shop->tables.host, CAIRN_LOG_INFO, NEWS_SWAP_DONE "%s %s in %.1f ms",
                 shop->view->plugin->name, shop->view->plugin->version, 1e3 * news.pause);
        if (*news.reason.message)
            host_log(shop->tables.host, CAIRN_LOG_WARNING, "%s", news.reason.message);
        if (shop->halt.trouble != TROUBLE_INEXACT)
            shop->halt.trouble = TROUBLE_NONE;
        follow_swap(shop);
    }
    return true;
}
