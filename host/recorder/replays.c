/* Where a replay meets a recorder: the world that it opens, and taking over. */
#include "formats/error.h"
#include "formats/list.h"
#include "formats/shared.h"
#include "formats/value.h"
#include "host.h"
#include "recorder/recorder.h"
#include "recorder/showing.h"
#include "replay/player.h"
#include "replay/resume.h"

/* In a shared run, a machine that a player has taken hears nobody else. Whoever opens the replay is
 * alone, and must be able to drive them all. */
static void free_machines(cairn_simulation *simulation, const cairn_scenes *scenes) {
    arena memory = {0};
    byte_buffer entities = {.memory = &memory};
    if (simulation->view.scene)
        LIST_READ(&entities, cairn_entity_info, scenes->read_entities, simulation->view.scene);
    cairn_command command = {CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY,
                             .values = RECORD_OF(&memory, {"driver", {.type = CAIRN_VALUE_NULL}})};
    cairn_error refusal;
    FOR_EACH_IN (cairn_entity_info, entity, &entities) {
        command.id = entity->id;
        if (entity->components & CAIRN_COMPONENT_DRIVER)
            simulation_apply(simulation, &command, NULL, &refusal);
    }
    arena_release(&memory);
}

/* Watching needs no world, so one that this physics refuses gives way to an empty one. */
static bool load_start(cairn_recorder *recorder, const cairn_replay *replay, cairn_error *error) {
    byte_buffer world = {0};
    bool is_exact;
    cairn_simulation_source source = {.size = sizeof source};
    bool done = replay_resume(&replay->moment, recorder->simulation, &world, &is_exact, error);
    source.bytes = buffer_bytes(&world);
    done = done && recorder_table.load(recorder, &source, error);
    buffer_release(&world);
    if (done) {
        free_machines(recorder->simulation, replay->scenery.scenes);
        return true;
    }
    host_log(recorder->simulation->host, CAIRN_LOG_WARNING,
             "The replay can be watched, but its world does not open: %s", error->message);
    source.bytes = (cairn_bytes){0};
    return recorder_table.load(recorder, &source, error);
}

static cairn_replay *open_replay(cairn_recorder *recorder, const char *path, cairn_error *error) {
    const replay_file *file = replay_file_read(path, error);
    if (!file)
        return NULL;
    cairn_replay *replay =
        player_open(recorder->simulation->host, recorder->view->library, file, error);
    shared_release(file);
    if (replay && load_start(recorder, replay, error))
        return replay;
    player_close(replay);
    error_prefix(error, "%s", path);
    return NULL;
}

static bool restart_run_from(cairn_recorder *recorder, const byte_buffer *world,
                             const cairn_scenes *scenes, cairn_error *error) {
    if (!run_play(recorder, recorder->status.state == CAIRN_RUN_PLAYING, error) ||
        !recorder_restore(recorder, world, NULL, error))
        return false;
    free_machines(recorder->simulation, scenes);
    run_forget_timeline(recorder);
    recorder_continue_segment(recorder);
    return true;
}

static bool take_over(cairn_replay *replay, cairn_recorder *recorder, cairn_error *error) {
    byte_buffer world = {0};
    bool is_exact;
    bool done = replay_resume(&replay->moment, recorder->simulation, &world, &is_exact, error) &&
                restart_run_from(recorder, &world, replay->scenery.scenes, error);
    buffer_release(&world);
    if (!done)
        return error_prefix(error, "cannot take over from the replay");
    host_log(recorder->simulation->host, CAIRN_LOG_INFO, "%s",
             is_exact ? "You have taken over, with the world exactly as it was."
                      : "You have taken over from the recorded state. This build's physics differs "
                        "from the one that made the replay.");
    return true;
}

const cairn_replays replay_table = {
    .size = sizeof(cairn_replays),
    .open = open_replay,
    .close = player_close,
    .status = player_status,
    .seek = player_seek,
    .take_over = take_over,
};
