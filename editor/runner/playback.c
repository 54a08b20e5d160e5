#include "runner/playback.h"

#include "runner/list.h"
#include "runner/news.h"

#include <formats/error.h>

/* A checkpoint is due once a second has been simulated and the steps since the last one have taken
 * this many times as long as it did, which bounds both its share of the time and a seek's wait. */
static const double STEPPING_PER_CHECKPOINT = 5;
/* Simulated seconds after which one is due anyway, so that the past can be let go of. */
static const double LONGEST_STRETCH = 20;

enum { MOST_HELD_KEYS = 64, MOST_WAITING_SAMPLES = 512 };

/* Checkpoints */

static void add_checkpoint(workshop *shop, cairn_bytes world) {
    if (!timeline_add_checkpoint(&shop->timeline, world, shop->view->library,
                                 workshop_status(shop).rate))
        timeline_clear(&shop->timeline);
    shop->replay_seconds = 0;
}

/* A timeline that cannot be kept true starts again; the run goes on. */
static void take_checkpoint(workshop *shop) {
    byte_buffer world = {0};
    cairn_error error;
    double start = services_clock(&shop->tables);
    if (workshop_checkpoint(shop, &world, &error))
        add_checkpoint(shop, buffer_bytes(&world));
    else
        timeline_clear(&shop->timeline);
    shop->checkpoint_seconds = services_clock(&shop->tables) - start;
    buffer_release(&world);
}

/* What the library in use does from here on must not be taken for another's work. */
static void claim_stretch(workshop *shop) {
    const checkpoint *start = timeline_stretch(&shop->timeline, shop->timeline.now);
    if (!start || start->library != shop->view->library)
        take_checkpoint(shop);
}

static bool checkpoint_is_due(const workshop *shop) {
    const timeline *line = &shop->timeline;
    const checkpoint *start = timeline_stretch(line, line->now);
    if (!start || line->now != line->last)
        return false;
    double span = (double)(line->now - start->moment) / workshop_status(shop).rate;
    return span >= LONGEST_STRETCH ||
           (span >= 1 &&
            shop->replay_seconds >= STEPPING_PER_CHECKPOINT * shop->checkpoint_seconds);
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
    timeline_clear(&shop->timeline);
    history_release(&shop->run_edits);
    buffer_release(&shop->built);
    safeguard_built(shop);
    shop->changes++;
}

bool playback_stop(workshop *shop, bool keep, cairn_error *error) {
    if (shop->state == RUN_STOPPED)
        return true;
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

static bool step_and_replay(workshop *shop, cairn_error *error) {
    timeline *line = &shop->timeline;
    double start = services_clock(&shop->tables);
    if (!shop->tables.simulations->step(shop->simulation, error))
        return false;
    shop->step_seconds = services_clock(&shop->tables) - start;
    shop->replay_seconds += shop->step_seconds;
    shop->changes++;
    if (++line->now > line->last)
        line->last = line->now;
    size_t cursor = line->cursor;
    timeline_replay_due(line, shop->simulation);
    shop->revision += line->cursor != cursor;
    return true;
}

static bool fail_run(workshop *shop, cairn_error *error) {
    cairn_error second;
    if (!playback_stop(shop, false, &second))
        shop->state = RUN_PAUSED;
    return error_prefix(error, "the run has ended");
}

bool playback_advance(workshop *shop, cairn_error *error) {
    claim_stretch(shop);
    if (shop->input.unsent && timeline_is_live(&shop->timeline))
        send_input(shop);
    if (!step_and_replay(shop, error))
        return fail_run(shop, error);
    if (shop->sampling)
        take_sample(shop);
    if (checkpoint_is_due(shop))
        take_checkpoint(shop);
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
        line->now = start->moment;
        line->cursor = start->cursor;
        timeline_replay_due(line, shop->simulation);
    }
    while (line->now < moment)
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

    cairn_library *newest = shop->view->library;
    shop->tables.simulations->hold_library(newest);
    bool arrived = replay_to(shop, start, moment, error) && hand_over(shop, newest, error);
    if (!arrived) {
        cairn_error second;
        workshop_restore(shop, buffer_bytes(&shop->built), newest, &second);
        fail_run(shop, error);
    }
    shop->tables.simulations->drop_library(newest);
    return arrived;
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
    shop->tables.simulations->poll_swap(shop->simulation, false, &news);
    bool was_trying = shop->swap_news.state == CAIRN_SWAP_TRYING;
    if (news.state == (was_trying ? CAIRN_SWAP_TRYING : CAIRN_SWAP_IDLE))
        return false;
    shop->swap_news = news;
    if (news.state == CAIRN_SWAP_REFUSED)
        host_log(shop->tables.host, CAIRN_LOG_ERROR, NEWS_SWAP_REFUSED "%s", news.reason.message);
    if (news.state == CAIRN_SWAP_DONE) {
        workshop_note_load(shop);
        host_log(shop->tables.host, CAIRN_LOG_INFO, NEWS_SWAP_DONE "%s %s in %.1f ms",
                 shop->view->plugin->name, shop->view->plugin->version, 1e3 * news.pause);
        follow_swap(shop);
    }
    return true;
}
