/* One open world, whole: its physics, its application sections, its scene and its scripts. The host
 * provides this table, and one more for each other concern in the other simulation_*.h headers.
 *
 * Threads: any thread may use a simulation, one at a time. Functions that take no simulation may be
 * called from any thread. A call that fails leaves the simulation as it was, unless it says
 * otherwise.
 */
#ifndef CAIRN_SIMULATION_CORE_H
#define CAIRN_SIMULATION_CORE_H

#include "command.h"
#include "physics_debug.h"
#include "physics_queries.h"
#include "physics_registry.h"
#include "plugin.h"

#define CAIRN_SIMULATION_CORE "cairn.simulation.core/1"

typedef struct cairn_simulation cairn_simulation;

/* One loaded build of a physics plugin. It stays mapped while anything holds it. */
typedef struct cairn_library cairn_library;

/* With neither path nor bytes, the world is empty. Errors name the path. */
typedef struct cairn_simulation_source {
    uint32_t size;
    cairn_simd simd;
    const char *path;
    cairn_bytes bytes; /* a world file, world text or a checkpoint */
    /* NULL means the one in use; for `open`, that of --physics or else the installed one. */
    cairn_library *library;
} cairn_simulation_source;

/* The first step at which the physics went wrong. The plugin reports it, or else the host finds a
 * number that is not finite. The host's search takes a fixed share of the time, so in a large world
 * it may end some steps after the one that it names. Either way it has been logged. */
typedef struct cairn_simulation_failure {
    uint32_t size;
    uint64_t step;       /* the world's count just after it: the last good one is one less */
    cairn_id part;       /* zero when no one part is to blame */
    cairn_error message; /* for the user: the step, the part and the cause */
} cairn_simulation_failure;

/* What a simulation is made of just now. It lasts until `generation` changes, which `load`,
 * `apply`, `write_section`, `recover`, `poll_swap`, `return_to_good` and a `step` that fails may
 * do. Read through it; change only by commands. */
typedef struct cairn_simulation_view {
    uint32_t size;
    uint64_t generation;
    const cairn_physics *physics;
    cairn_world *world;
    const cairn_physics_queries *queries; /* NULL where the plugin has none */
    const cairn_physics_debug *debug;     /* likewise */
    struct cairn_scene *scene;            /* NULL until `need_scene`, if the world has none */
    cairn_library *library;
    const cairn_plugin *plugin; /* the library's name and version */
    const char *library_path;   /* where it was built, not the private copy */
    uint64_t library_hash;      /* of its file's content */
    uint32_t swaps;             /* completed since `open` */
    uint32_t stopped_scripts;   /* since `open`; the log says why */
    /* NULL while all is well. It stays until the world is replaced by `load` or `return_to_good`.
     * Meanwhile the journal keeps the last good checkpoint, and a swap takes the steps since the
     * last good one again on the new library. */
    const cairn_simulation_failure *failure;
    uint32_t failures; /* times since `open` that `failure` was set */
    bool is_lost; /* a step failed and could not be undone: only `load` and `close` are of use */
} cairn_simulation_view;

typedef struct cairn_simulation_core {
    uint32_t size;

    cairn_simulation *(*open)(const cairn_host *host, const cairn_simulation_source *source,
                              cairn_error *error);
    /* Accepts NULL. */
    void (*close)(cairn_simulation *simulation);
    /* Replaces the world: opens another file, or restores a checkpoint. The watch, the journal and
     * the registered functions stay. */
    bool (*load)(cairn_simulation *simulation, const cairn_simulation_source *source,
                 cairn_error *error);

    /* Applies one command for physics, scene, scripts or a section, or a group that mixes them:
     * wholly, or not at all. `inverse`, unless NULL, takes the command that undoes it. */
    bool (*apply)(cairn_simulation *simulation, const cairn_command *command,
                  const cairn_command_sink *inverse, cairn_error *error);
    /* Runs the scripts, then physics. A step whose result is wrong is still taken: see the view's
     * `failure`. One that a limit or a lack of memory stops returns false. Unless the view then
     * says `is_lost`, the world is as it was before the scripts ran; or, if there was a `failure`,
     * it may be back at the last good step. */
    bool (*step)(cairn_simulation *simulation, cairn_error *error);

    /* The pointer lasts as long as the simulation, and its content is kept current. */
    const cairn_simulation_view *(*view)(const cairn_simulation *simulation);
    /* Gives this world and each one loaded later a scene, which is saved only if not empty. */
    bool (*need_scene)(cairn_simulation *simulation, cairn_error *error);

    /* As in physics_registry.h, but they outlive loads and swaps. */
    bool (*add_motion)(cairn_simulation *simulation, const char *name,
                       cairn_motion_function *function, void *context, cairn_error *error);
    bool (*add_force)(cairn_simulation *simulation, const char *name,
                      cairn_force_function *function, void *context, cairn_error *error);
} cairn_simulation_core;

#endif
