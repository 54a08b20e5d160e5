/* One open world, whole: its physics, its application sections, its scene and its scripts. The host
 * provides this table. The command line and the editor are both built on it.
 *
 * Threads: any thread may use a simulation, one at a time. Functions that take no simulation may be
 * called from any thread. A call that fails leaves the simulation as it was, unless it says
 * otherwise.
 */
#ifndef CAIRN_SIMULATION_H
#define CAIRN_SIMULATION_H

#include "files.h"
#include "physics_debug.h"
#include "physics_queries.h"
#include "physics_registry.h"
#include "plugin.h"
#include "script.h"

#define CAIRN_SIMULATION "cairn.simulation/1"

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

typedef enum cairn_swap_state {
    CAIRN_SWAP_IDLE,
    CAIRN_SWAP_TRYING, /* a child process is trying a library, and the old one runs on */
    CAIRN_SWAP_DONE,   /* told once */
    CAIRN_SWAP_REFUSED /* told once */
} cairn_swap_state;

typedef struct cairn_swap_news {
    cairn_swap_state state;
    double pause; /* s that the world stood still, when done */
    /* When refused, it names the library and the cause. When done, it is empty, or a notice for the
     * user that has not been logged: that the swap went back to the last good step. */
    cairn_error reason;
} cairn_swap_news;

/* A world that an editor left behind. */
typedef struct cairn_recovery {
    /* This very editor crashed or hung and has been started again: recover without asking.
     * Otherwise an earlier one was killed or lost power: offer it. */
    bool restarted;
    char folder[CAIRN_PATH_CAPACITY];
    char document[CAIRN_PATH_CAPACITY]; /* the file that it came from, or empty */
    cairn_error reason;                 /* for the user: what happened, and where the report is */
} cairn_recovery;

typedef struct cairn_simulations {
    uint32_t size;

    cairn_simulation *(*open)(const cairn_host *host, const cairn_simulation_source *source,
                              cairn_error *error);
    /* Accepts NULL. */
    void (*close)(cairn_simulation *simulation);
    /* Replaces the world: opens another file, or restores a checkpoint. The watch, the journal and
     * the registered functions stay. */
    bool (*load)(cairn_simulation *simulation, const cairn_simulation_source *source,
                 cairn_error *error);

    /* These two open what they made before they hand it over, which takes as long as a `load`. They
     * refuse a world that does not open, or in which a part's state is not finite. */

    /* Writes a `.cairn` or a `.json` file, wholly or not at all. */
    bool (*save)(cairn_simulation *simulation, const char *path, cairn_error *error);
    /* A world file, made for speed, from which `load` resumes bit for bit. */
    bool (*checkpoint)(cairn_simulation *simulation, const cairn_sink *bytes, cairn_error *error);

    /* Applies one command for physics, scene, scripts or a section, or a group that mixes them:
     * wholly, or not at all. `inverse`, unless NULL, takes the command that undoes it. */
    bool (*apply)(cairn_simulation *simulation, cairn_bytes command, const cairn_sink *inverse,
                  cairn_error *error);
    /* Runs the scripts, then physics. A step whose result is wrong is still taken: see the view's
     * `failure`. One that a limit or a lack of memory stops returns false. Unless the view then
     * says `is_lost`, the world is as it was before the scripts ran; or, if there was a `failure`,
     * it may be back at the last good step. */
    bool (*step)(cairn_simulation *simulation, cairn_error *error);

    /* The pointer lasts as long as the simulation, and its content is kept current. */
    const cairn_simulation_view *(*view)(const cairn_simulation *simulation);
    /* Gives this world and each one loaded later a scene, which is saved only if not empty. */
    bool (*need_scene)(cairn_simulation *simulation, cairn_error *error);

    /* The scripts that were stopped since the last `load`, oldest first; false past the last. The
     * text lasts until the simulation next changes. */
    bool (*script_fault)(cairn_simulation *simulation, size_t index, cairn_script_fault *fault);

    /* Application sections, by namespace. The content is any bytes. */

    /* In order of name; NULL past the last. Lasts until the simulation next changes. */
    const char *(*section_name)(cairn_simulation *simulation, size_t index);
    bool (*read_section)(cairn_simulation *simulation, const char *name, const cairn_sink *content,
                         cairn_error *error);
    /* Content whose `data` is NULL removes the section. */
    bool (*write_section)(cairn_simulation *simulation, const char *name, cairn_bytes content,
                          cairn_error *error);

    /* As in physics_registry.h, but they outlive loads and swaps. */
    bool (*add_motion)(cairn_simulation *simulation, const char *name,
                       cairn_motion_function *function, void *context, cairn_error *error);
    bool (*add_force)(cairn_simulation *simulation, const char *name,
                      cairn_force_function *function, void *context, cairn_error *error);

    /* Hot swap. */

    /* Keeps a library loaded after a swap, to `load` a checkpoint on it later. */
    void (*hold_library)(cairn_library *library);
    void (*drop_library)(cairn_library *library);

    /* Offers the library each time its file settles with new content, unless that content was
     * refused before. A NULL path means that of --physics, or else the installed one. `wake`,
     * unless NULL, is called on another thread whenever `poll_swap` has something to do. */
    bool (*watch_physics)(cairn_simulation *simulation, const char *path, void (*wake)(void *),
                          void *context, cairn_error *error);
    /* Offers a library now, even one that was refused. A NULL path means the watched one. */
    void (*offer_physics)(cairn_simulation *simulation, const char *path);
    /* Moves an offer along, and swaps once its trial has passed. Call it between steps: it costs
     * next to nothing when idle. With `wait`, it does not return CAIRN_SWAP_TRYING. */
    void (*poll_swap)(cairn_simulation *simulation, bool wait, cairn_swap_news *news);

    /* Crash recovery. */

    /* From now until `close`, the simulation keeps a checkpoint and a journal of its commands on
     * disk, and a call into a plugin that never returns counts as a hang. Call it again whenever
     * `document`, the file that the world belongs to or NULL, changes. One simulation a process. */
    bool (*keep_journal)(cairn_simulation *simulation, const char *document, cairn_error *error);
    /* The newest world left behind, if there is one. */
    bool (*find_recovery)(const cairn_host *host, cairn_recovery *recovery);
    /* Loads its checkpoint, replays its journal, and discards it. If the physics fails on the way,
     * the world stays at the last good step and takes the later edits. If no checkpoint opens, it
     * loads what `keep_original` was given. */
    bool (*recover)(cairn_simulation *simulation, const cairn_recovery *recovery,
                    cairn_error *error);
    void (*discard_recovery)(const cairn_recovery *recovery);
    /* Keeps a second checkpoint beside the journal: the world as it was built, while it runs. Empty
     * bytes remove it. */
    bool (*keep_original)(cairn_simulation *simulation, cairn_bytes checkpoint, cairn_error *error);
    /* Call it before `recover`. Writes nothing if none was kept. */
    bool (*read_original)(const cairn_recovery *recovery, const cairn_sink *checkpoint,
                          cairn_error *error);

    /* Failures of the physics. */

    /* Looks for one now, as is worth doing before a run pauses or ends. Returns the view's. */
    const cairn_simulation_failure *(*find_failure)(cairn_simulation *simulation);
    /* Goes back to just before the view's `failure`, if there is one: to its `step` less one, with
     * the commands that were applied then. */
    bool (*return_to_good)(cairn_simulation *simulation, cairn_error *error);

    /* Other writers of a file. */

    /* Whether saving to `path` would replace content other than what this simulation last loaded
     * from there or saved there. `recover` brings back what was known of the recovery's document.
     */
    bool (*file_has_changed)(cairn_simulation *simulation, const char *path);
    /* As `save`, of an earlier checkpoint in place of the open world. */
    bool (*save_checkpoint)(cairn_simulation *simulation, cairn_bytes checkpoint, const char *path,
                            cairn_error *error);
} cairn_simulations;

#endif
