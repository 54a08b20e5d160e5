/* The scripts of one world. They read it through the physics and scene tables, and change it only
 * by commands.
 *
 * Scripts run inside before_step and nowhere else. Keys and events wait for it, and are saved while
 * they wait, so a world can be saved between any two steps and resume bit for bit.
 *
 * Threads: any thread may use a cairn_scripts, one at a time.
 */
#ifndef CAIRN_SCRIPT_H
#define CAIRN_SCRIPT_H

#include "command.h"
#include "physics.h"
#include "physics_queries.h"
#include "scene.h"

#define CAIRN_SCRIPT "cairn.script/1"

/* The application section that holds what `save` writes. */
#define CAIRN_SCRIPT_SECTION "cairn.script"

typedef struct cairn_scripts cairn_scripts;

/* One script of one entity. Its entity, index and text together identify it. */
typedef struct cairn_script_source {
    const char *entity; /* the entity's name, or NULL */
    uint32_t index;     /* among the entity's scripts, from zero */
    const char *part;   /* the name of the entity's part; NULL when part_id gives it */
    cairn_id part_id;   /* zero when `part` gives it, or the entity has none */
    cairn_bytes text;
} cairn_script_source;

/* The world, lent for one call: a hot swap may replace any of this between calls. */
typedef struct cairn_script_world {
    uint32_t size;
    const cairn_physics *physics;
    const cairn_physics_queries *queries; /* NULL when the physics plugin has none */
    cairn_world *world;

    /* Applies one physics command, given as JSON, at once. Replaying the step repeats it, so it
     * belongs in no journal or undo history. */
    bool (*apply)(void *context, cairn_bytes command, cairn_error *error);
    void *context;
    /* The same for a command that is a value. May be NULL, and then scripts encode theirs. */
    bool (*apply_command)(void *context, const cairn_command *command, cairn_error *error);
    /* cairn_physics_commands.inspect. May be NULL, and then scripts parse the plugin's JSON. */
    bool (*inspect)(cairn_world *world, cairn_kind kind, cairn_id id, const cairn_value_sink *value,
                    cairn_error *error);
    /* The scene, to be read. Where it is given, `apply_command` also takes a command on an entity,
     * or a group of those, unless that would give an entity scripts. Both may be NULL. */
    const cairn_scenes *scenes;
    const cairn_scene *scene;
} cairn_script_world;

/* Why a script was stopped. The text lasts until the next call on the same cairn_scripts. */
typedef struct cairn_script_fault {
    const char *entity; /* empty for an entity with no name */
    uint32_t index;
    uint32_t line; /* from one; zero when no line is to blame */
    const char *cause;
} cairn_script_fault;

typedef struct cairn_script {
    uint32_t size;

    /* `saved` is what `save` wrote, or empty. The sources are copied, and `host` outlives the
     * result. A faulty script does not fail this call: next_fault reports it. */
    cairn_scripts *(*open)(const cairn_host *host, const cairn_script_source *sources, size_t count,
                           cairn_bytes saved, cairn_error *error);
    void (*close)(cairn_scripts *scripts);

    /* Takes the whole list again after the scene changed. A script that was there before runs on
     * undisturbed; any other starts afresh. On failure the old list stays. */
    bool (*set_sources)(cairn_scripts *scripts, const cairn_script_source *sources, size_t count,
                        cairn_error *error);

    /* Notes that a key, such as "w", "space" or "left", went down or came up. */
    bool (*key)(cairn_scripts *scripts, const char *name, bool down, cairn_error *error);

    /* Runs each script in turn: on_start once, the keys and events that wait, then on_step. */
    void (*before_step)(cairn_scripts *scripts, const cairn_script_world *world);
    /* Notes the events of the step just taken. Changes nothing in the world. */
    void (*after_step)(cairn_scripts *scripts, const cairn_script_world *world);

    /* JSON from which `open` resumes. Writes nothing when there is nothing to remember. */
    bool (*save)(cairn_scripts *scripts, const cairn_sink *json, cairn_error *error);

    /* Reports each stopped script once; false when there is no more to report. */
    bool (*next_fault)(cairn_scripts *scripts, cairn_script_fault *fault);

    /* As `key`, for any player. `amount` is from 0, which is up, to 1. */
    bool (*player_key)(cairn_scripts *scripts, const char *name, uint32_t player, double amount,
                       cairn_error *error);
} cairn_script;

#endif
