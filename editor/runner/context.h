/* Everything that lives on the simulation's thread: the open world, its history and its run. Jobs
 * get it. They read the world through `view`, and change it only through the functions here, so
 * that the history and the timeline stay true. */
#ifndef EDITOR_RUNNER_CONTEXT_H
#define EDITOR_RUNNER_CONTEXT_H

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

struct simulation_context {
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

    after_swap after_swap;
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
bool context_open(simulation_context *sim, const services *tables,
                  const cairn_simulation_source *source, cairn_error *error);
void context_close(simulation_context *sim);

cairn_world_status context_status(const simulation_context *sim);
/* The item as an "add" command takes it, or NULL. A part's shape is inline, and shared: copy it to
 * change it. */
json_t *context_inspect(const simulation_context *sim, item wanted);
/* The same for an entity or a resource. [any thread that may read the scene] */
json_t *scene_inspect(const services *tables, const cairn_scene *scene, item wanted);
/* CAIRN_SETTINGS, CAIRN_LAYERS or CAIRN_SHAPES as world text, or NULL. */
json_t *context_inspect_table(const simulation_context *sim, cairn_kind table);
/* The id that a name or an id in world text stands for, or zero. An id is taken on trust. */
cairn_id context_resolve(const simulation_context *sim, item_kind kind, const json_t *target);
/* The first entity of a part, or zero. */
cairn_id context_entity_of(const simulation_context *sim, cairn_id part);
/* Both append to a list: ids, and cairn_constraint_state. */
bool context_list(const simulation_context *sim, cairn_kind kind, byte_buffer *ids);
bool context_constraints(const simulation_context *sim, byte_buffer *states);

bool context_checkpoint(simulation_context *sim, byte_buffer *world, cairn_error *error);
/* A NULL library is the one in use. */
bool context_restore(simulation_context *sim, cairn_bytes world, cairn_library *library,
                     cairn_error *error);
/* Saves another world than the open one, in the form that the path names. */
bool context_save_aside(const simulation_context *sim, cairn_bytes world, const char *path,
                        cairn_error *error);
/* Notes that the simulation holds another cairn_world than it did. */
void context_note_load(simulation_context *sim);

/* Applies a command, and records it if the world is running. `inverse` may be NULL. */
bool context_apply(simulation_context *sim, cairn_bytes command, byte_buffer *inverse,
                   cairn_error *error);
/* Likewise, and takes `command`. NULL stands for one that there was no memory for. */
bool context_send(simulation_context *sim, json_t *command, byte_buffer *inverse,
                  cairn_error *error);

/* Applies a command as a step to undo, and takes it. */
bool context_edit(simulation_context *sim, const char *label, uint64_t gesture, json_t *command,
                  cairn_error *error);
/* Takes back the last edit if it belongs to the gesture, and leaves nothing to redo. */
bool context_cancel_gesture(simulation_context *sim, uint64_t gesture, cairn_error *error);
/* Undoes or redoes a step, if there is one. */
bool context_undo_or_redo(simulation_context *sim, bool undo, cairn_error *error);
/* That of the run, or else that of the world as built. */
history *context_history(simulation_context *sim);

/* Parses what a plugin wrote, unless it failed to, and releases the text. */
json_t *json_from_written(byte_buffer *text, bool written);
/* Appends a value as one line of JSON, with no newline. */
bool json_to_line(const json_t *value, byte_buffer *text);

#endif
