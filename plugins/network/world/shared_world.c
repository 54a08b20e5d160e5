#include "world/shared_world.h"

#include <formats/command.h>
#include <formats/error.h>
#include <math.h>

enum {
    MOST_PARTS_HASHED_EACH_STEP = 1000, /* at about 30 ns each */
    STEP_HASH_RANGE = (1 << 14) - 1     /* so that it takes two bytes as a varint */
};

bool world_attach(shared_world *world, const cairn_host *host, cairn_simulation *simulation,
                  cairn_recorder *recorder, cairn_error *error) {
    *world = (shared_world){.host = host,
                            .core = host->find_interface(host, CAIRN_SIMULATION_CORE),
                            .recorders = host->find_interface(host, CAIRN_RECORDER),
                            .history = host->find_interface(host, CAIRN_HISTORY),
                            .timeline = host->find_interface(host, CAIRN_TIMELINE),
                            .replica = host->find_interface(host, CAIRN_REPLICA),
                            .scenes = host->find_interface(host, CAIRN_SCENE),
                            .files = host->find_interface(host, CAIRN_FILES),
                            .recorder = recorder};
    if (!world->core || !world->recorders || !world->history || !world->timeline ||
        !world->replica || !world->scenes || !world->files)
        return error_set(error, "this program lacks a table that the network plugin needs");
    if (!simulation || !recorder)
        return error_set(error, "a room needs a simulation and its recorder");
    world->view = world->core->view(simulation);
    return true;
}

cairn_recorder_status world_run(const shared_world *world) {
    cairn_recorder_status status = {.size = sizeof status};
    world->recorders->status(world->recorder, &status);
    return status;
}

uint64_t world_version(const shared_world *world) {
    cairn_recorder_status run = world_run(world);
    return run.changes * (CAIRN_RUN_PAUSED + 1) + run.state;
}

cairn_id world_find(const shared_world *world, cairn_subject subject, const char *name) {
    const cairn_simulation_view *view = world->view;
    if (subject <= CAIRN_SUBJECT_FORCE)
        return view->physics->find(view->world, (cairn_kind)subject, name);
    cairn_scene_kind kind = subject == CAIRN_SUBJECT_ENTITY ? CAIRN_ENTITY : CAIRN_RESOURCE;
    return view->scene ? world->scenes->find(view->scene, kind, name) : 0;
}

/* Apart from every other player's, and from those of an editor that is alone. */
static uint64_t shared_gesture(const message *event) {
    return UINT64_C(1) << 63 | (event->serial * CAIRN_MOST_PLAYERS + event->player);
}

static bool take_change(shared_world *world, const message *event, cairn_error *error) {
    char label[CAIRN_LABEL_CAPACITY];
    message_clean_text(event->name, label, sizeof label);
    arena memory = {0};
    cairn_command command;
    bool done =
        !event->text.size ||
        (command_parse(&memory, event->text, &command, error) &&
         world->replica->take_back(world->recorder, label, shared_gesture(event), &command, error));
    if (done && event->data.size)
        done =
            command_parse(&memory, event->data, &command, error) &&
            (event->flags & IS_EDIT
                 ? world->history->edit(world->recorder, label,
                                        event->serial ? shared_gesture(event) : 0, &command, error)
                 : world->recorders->apply(world->recorder, &command, error));
    arena_release(&memory);
    return done;
}

static bool take_press(shared_world *world, const message *event, cairn_error *error) {
    char name[KEY_NAME_CAPACITY];
    message_clean_text(event->name, name, sizeof name);
    cairn_command key = command_key(name, event->player, (double)event->number / KEY_LEVELS);
    return world->recorders->apply(world->recorder, &key, error);
}

static bool take_control(shared_world *world, const message *event, cairn_error *error) {
    const cairn_timeline *timeline = world->timeline;
    switch (event->number) {
    case CAIRN_CONTROL_PLAY:
    case CAIRN_CONTROL_PAUSE:
        return timeline->play(world->recorder, event->number == CAIRN_CONTROL_PLAY, error);
    case CAIRN_CONTROL_SEEK: /* which takes any moment beyond the last for that one */
        return timeline->seek(world->recorder, (uint64_t)fmin(fmax(event->amount, 0), 0x1p53),
                              error);
    case CAIRN_CONTROL_SPEED:
        return true;
    case CAIRN_CONTROL_STOP:
    case CAIRN_CONTROL_STOP_KEEPING_RESULT:
        return timeline->stop(world->recorder, event->number != CAIRN_CONTROL_STOP, error);
    default:
        return error_set(error, "a run has no such control");
    }
}

bool world_take_event(shared_world *world, const message *event, cairn_error *error) {
    switch (event->type) {
    case MESSAGE_CHANGE:
        return take_change(world, event, error);
    case MESSAGE_PRESS:
        return take_press(world, event, error);
    case MESSAGE_RUN:
        return take_control(world, event, error);
    case MESSAGE_RESUME:
        return world->replica->resume(world->recorder, error);
    case MESSAGE_STEP:
        return world->timeline->step(world->recorder, error);
    default:
        return true;
    }
}

const cairn_command *world_last_inverse(const shared_world *world) {
    return world->history->peek(world->recorder, true).command;
}

bool world_checksum(shared_world *world, bool is_brief, short_checksum *result,
                    cairn_error *error) {
    world->checksum.is_brief = is_brief;
    if (!world->replica->checksum(world->recorder, &world->checksum, error))
        return false;
    for (size_t aspect = 0; aspect < CAIRN_ASPECT_COUNT; aspect++)
        for (size_t i = 0; i < sizeof *result->sums; i++)
            result->sums[aspect][i] = (uint8_t)(world->checksum.sums[aspect] >> 8 * i);
    return true;
}

uint64_t world_step_hash(const shared_world *world) {
    if (world_status(world).part_count > MOST_PARTS_HASHED_EACH_STEP)
        return 0;
    return 1 + world->view->physics->hash(world->view->world) % STEP_HASH_RANGE;
}
