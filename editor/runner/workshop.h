/* Everything that lives on the simulation's thread: the open world, its history and its run. Jobs
 * get it. They read the world through `view`, and change it only through the functions here, so
 * that the history and the timeline stay true. */
#ifndef EDITOR_RUNNER_WORKSHOP_H
#define EDITOR_RUNNER_WORKSHOP_H

#include "runner/controls.h"
#include "runner/history.h"
#include "runner/timeline.h"

#include <string.h>

/* The spring by which the pointer holds a part during a run. */
#define GRAB_NAME "cairn.grab"

/* `name` may be NULL. */
static inline bool is_grab_name(const char *name) {
    return name && !strcmp(name, GRAB_NAME);
}

/* What the user is doing now, which a rewound world knows nothing of. */
typedef struct user_input {
    json_t *keys; /* an object, whose keys are those held */
    bool grabbing;
    bool unsent; /* the world may differ from it */
} user_input;

struct workshop {
    services tables;
    cairn_simulation *simulation;
    const cairn_simulation_view *view;
    bool keeps_journal;
    json_t *named_shapes; /* a cache */

    char path[CAIRN_PATH_CAPACITY];
    history edits;
    uint64_t saved_version;

    run_state state;
    double speed;
    byte_buffer built; /* during a run: the world as built */
    history run_edits;
    timeline timeline;
    user_input input;
    double step_seconds;       /* of the last step */
    double replay_seconds;     /* of the steps since the last checkpoint */
    double checkpoint_seconds; /* that it took */
    uint64_t checkpoint_retry; /* the moment for the next, after one that failed */
    run_halt halt;

    swap_sequel sequel;
    cairn_swap_news swap_news;

    /* What snapshots are to hold. */
    byte_buffer watched; /* items */
    uint32_t overlays;
    bool sampling;
    byte_buffer samples; /* not yet published */

    /* Counts, by which the publisher skips work. */
    uint64_t opened;   /* documents */
    uint64_t loads;    /* cairn_worlds: documents, checkpoints and swaps */
    uint64_t revision; /* loads and edits */
    uint64_t changes;  /* those, other commands, steps and what is watched */
};

/* Close it even if this fails. */
bool workshop_open(workshop *shop, const services *tables, const cairn_simulation_source *source,
                   cairn_error *error);
void workshop_close(workshop *shop);

cairn_world_status workshop_status(const workshop *shop);
/* The item as an "add" command takes it, or NULL. A part's shape is inline, and shared: copy it to
 * change it. */
json_t *workshop_inspect(const workshop *shop, item wanted);
/* The same for an entity or a resource. [any thread that may read the scene] */
json_t *scene_inspect(const services *tables, const cairn_scene *scene, item wanted);
/* CAIRN_SETTINGS, CAIRN_LAYERS or CAIRN_SHAPES as world text, or NULL. */
json_t *workshop_inspect_table(const workshop *shop, cairn_kind table);
/* The id that a name or an id in world text stands for, or zero. An id is taken on trust. */
cairn_id workshop_resolve(const workshop *shop, item_kind kind, const json_t *target);
/* The first entity of a part, or zero. */
cairn_id workshop_entity_of(const workshop *shop, cairn_id part);
/* Both append to a list: ids, and cairn_constraint_state. */
bool workshop_list(const workshop *shop, cairn_kind kind, byte_buffer *ids);
bool workshop_constraints(const workshop *shop, byte_buffer *states);

bool workshop_checkpoint(workshop *shop, byte_buffer *world, cairn_error *error);
/* A NULL library is the one in use. */
bool workshop_restore(workshop *shop, cairn_bytes world, cairn_library *library,
                      cairn_error *error);
/* Saves another world than the open one, in the form that the path names. */
bool workshop_save_aside(const workshop *shop, cairn_bytes world, const char *path,
                         cairn_error *error);
/* Notes that the simulation holds another cairn_world than it did. */
void workshop_note_load(workshop *shop);

/* Applies a command, and records it if the world is running. `inverse` may be NULL. */
bool workshop_apply(workshop *shop, cairn_bytes command, byte_buffer *inverse, cairn_error *error);
/* Likewise, and takes `command`. NULL stands for one that there was no memory for. */
bool workshop_send(workshop *shop, json_t *command, byte_buffer *inverse, cairn_error *error);

/* Applies a command as a step to undo, and takes it. */
bool workshop_edit(workshop *shop, const char *label, uint64_t gesture, json_t *command,
                   cairn_error *error);
/* Takes back the last edit if it belongs to the gesture, and leaves nothing to redo. */
bool workshop_retract(workshop *shop, uint64_t gesture, cairn_error *error);
/* Undoes or redoes a step, if there is one. */
bool workshop_cross(workshop *shop, bool undo, cairn_error *error);
/* That of the run, or else that of the world as built. */
history *workshop_history(workshop *shop);

/* Parses what a plugin wrote, unless it failed to, and releases the text. */
json_t *json_from_written(byte_buffer *text, bool written);
/* Appends a value as one line of JSON, with no newline. */
bool json_to_line(const json_t *value, byte_buffer *text);

#endif
