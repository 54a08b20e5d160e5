/* The world that the players share, and the events that change it. The host and every guest take
 * each event through these same functions, from the same bytes, and so get the same bits. */
#ifndef NETWORK_WORLD_SHARED_WORLD_H
#define NETWORK_WORLD_SHARED_WORLD_H

#include "wire/message.h"

#include <cairn/history.h>
#include <cairn/network.h>
#include <cairn/replica.h>
#include <cairn/scene.h>
#include <cairn/timeline.h>
#include <formats/plugin.h>

/* Factors on the clock. */
#define SLOWEST_SPEED 0.01
#define FASTEST_SPEED 100.0

enum { KEY_NAME_CAPACITY = 64 };

typedef struct shared_world {
    const cairn_host *host;
    const cairn_simulation_core *core;
    const cairn_recorders *recorders;
    const cairn_history *history;
    const cairn_timeline *timeline;
    const cairn_replica *replica;
    const cairn_scenes *scenes;
    const cairn_files *files;

    cairn_recorder *recorder;
    const cairn_simulation_view *view;
    cairn_checksum checksum;
} shared_world;

/* It owns nothing. */
bool world_attach(shared_world *world, const cairn_host *host, cairn_simulation *simulation,
                  cairn_recorder *recorder, cairn_error *error);

static inline cairn_world_status world_status(const shared_world *world) {
    return physics_status(world->view->physics, world->view->world);
}

cairn_recorder_status world_run(const shared_world *world);
/* Differs after any change to the world or to the state of its run. */
uint64_t world_version(const shared_world *world);
/* The id of the part, constraint, force, entity or resource with that name, or zero. */
cairn_id world_find(const shared_world *world, cairn_subject subject, const char *name);

/* A CHANGE, PRESS, RUN, STEP or RESUME. Any other does nothing. */
bool world_take_event(shared_world *world, const message *event, cairn_error *error);
/* What would reverse the edit that was just taken. It lasts until the world next changes. */
const cairn_command *world_last_inverse(const shared_world *world);

/* Checksums, as they travel: 32 bits for each aspect. */
typedef struct short_checksum {
    uint8_t sums[CAIRN_ASPECT_COUNT][4];
} short_checksum;

bool world_checksum(shared_world *world, bool is_brief, short_checksum *result, cairn_error *error);
/* A few bits of the motion's hash, never zero; or zero if the world is too large to hash each step.
 */
uint64_t world_step_hash(const shared_world *world);

#endif
