#include "world/build.h"

#include <formats/text.h>
#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

enum { TRIAL_STEPS = 30 };

/* Shapes that land on each other, a hull that has yet to be cooked, joints with and without motors,
 * forces, a binding and a script. A difference that it misses shows later as a divergence. */
static const char trial_world[] =
    "{'cairn': 1, 'parts': ["
    "{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}},"
    "{'layer': 'terrain', 'position': [4, 0, -1], 'shape': {'type': 'heightfield', 'columns': 3,"
    " 'rows': 3, 'spacing': [1, 1], 'heights': [0, 0.1, 0, 0.2, 0.3, 0.1, 0, 0.2, 0.1]}},"
    "{'name': 'box', 'shape': {'type': 'box', 'size': [1, 0.5, 0.8]}, 'position': [0, 0.3, 0]},"
    "{'name': 'ball', 'shape': {'type': 'sphere', 'radius': 0.3}, 'position': [0.2, 1, 0.1],"
    " 'restitution': 0.5},"
    "{'name': 'pill', 'shape': {'type': 'capsule', 'radius': 0.2, 'length': 0.6},"
    " 'position': [1.2, 0.6, 0], 'spin': [1, 2, 3]},"
    "{'name': 'drum', 'shape': {'type': 'cylinder', 'radius': 0.4, 'length': 0.3},"
    " 'position': [-1.2, 0.3, 0]},"
    "{'name': 'ramp', 'shape': {'type': 'wedge', 'size': [1, 0.4, 1]}, 'position': [0, 0.3, 1.5]},"
    "{'name': 'gem', 'position': [4.3, 0.8, -0.6], 'spin': [2, 0, 1], 'shape': {'type': 'hull',"
    " 'points': [[0.4, 0, 0], [-0.3, 0.1, 0], [0, 0.4, 0.1], [0.1, -0.3, 0], [0, 0, 0.4],"
    " [0, 0.1, -0.3], [0.2, 0.2, 0.2], [0, 0, 0]]}}],"
    "'constraints': ["
    "{'name': 'axle', 'type': 'hinge', 'a': 'box', 'b': 'drum', 'axis': [1, 0, 0],"
    " 'motor': {'speed': 2, 'max_force': 500}},"
    "{'type': 'rope', 'a': 'box', 'b': 'pill'},"
    "{'type': 'spring', 'a': 'ramp', 'b': 'ball', 'stiffness': 300}],"
    "'forces': [{'type': 'drag', 'part': 'pill', 'linear': 3}],"
    "'app': {'cairn.scene': {'entities': [{'name': 'top', 'part': 'ball', 'scripts': [{'source':"
    " 'function on_step() state.x = math.sin(math.random() + (state.x or 0)) ^ 2 end'}]}]}}}";

static void log_nothing(const cairn_host *host, cairn_log_level level, const char *text) {
    (void)host, (void)level, (void)text;
}

static bool run_trial(const shared_world *world, uint64_t *fingerprint) {
    char text[sizeof trial_world];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = trial_world[i] == '\'' ? '"' : trial_world[i];
    cairn_host quiet = *world->host;
    quiet.log = log_nothing;
    cairn_error error;
    cairn_checksum checksum = {0};
    cairn_simulation_source source = {
        .size = sizeof source, .bytes = text_bytes(text), .library = world->view->library};
    cairn_simulation *trial = world->core->open(&quiet, &source, &error);
    bool done = trial != NULL;
    for (int step = 0; done && step < TRIAL_STEPS; step++)
        done = world->core->step(trial, &error);
    cairn_recorder *recorder = done ? world->recorders->open(trial, 0) : NULL;
    done = recorder && world->replica->checksum(recorder, &checksum, &error) &&
           !world->core->view(trial)->stopped_scripts;
    *fingerprint = XXH3_64bits(checksum.sums, sizeof checksum.sums);
    world->recorders->close(recorder);
    world->core->close(trial);
    return done;
}

/* Physics that cannot run the trial plays only with the very same file. */
build build_identify(const shared_world *world) {
    const cairn_simulation_view *view = world->view;
    build found = {.library_hash = view->library_hash};
    if (!run_trial(world, &found.fingerprint))
        found.fingerprint = view->library_hash;
    char name[BUILD_NAME_CAPACITY];
    snprintf(name, sizeof name,
             "Cairn " CAIRN_VERSION " with the physics \"%.48s\" %.24s (file %08" PRIx32
             ", behaviour %08" PRIx32 ")",
             view->plugin->name, view->plugin->version, (uint32_t)view->library_hash,
             (uint32_t)found.fingerprint);
    message_clean_text(text_bytes(name), found.name, sizeof found.name);
    return found;
}
