/* The world being edited, as the window's thread sees it: what is selected, and every way to change
 * it. A change is posted to the runner and shows in a later snapshot; a failure goes to the log.
 *
 * While stopped, edits change the world as built. During a run they change the running world, have
 * an undo history of their own, and end with the run unless its result is kept. */
#ifndef EDITOR_DOCUMENT_DOCUMENT_H
#define EDITOR_DOCUMENT_DOCUMENT_H

#include "document/import.h"
#include "document/isolation.h"
#include "document/marks.h"
#include "document/past_selections.h"
#include "document/queries.h"
#include "document/selection.h"
#include "runner/controls.h"
#include "shelf/hand.h"

#include <cairn/importer.h>

/* Read these; change them through the functions below. */
typedef struct document {
    services tables;
    runner *runner;
    selection selection;
    past_selections past_selections;
    arena scratch;             /* for anyone on this thread, until the next document_poll */
    uint64_t gestures;         /* how many have begun */
    uint64_t serial;           /* of the last snapshot that document_poll told of */
    uint64_t catalog_revision; /* that the selection was last checked against */
    uint64_t halts;            /* of the run, that the selection has followed */
    uint64_t additions;        /* of a room, that the selection has followed */
    bool awaits_additions;     /* the last edit selects what it adds, and the user has not since */
    import_state import;
    shelf_hand hand;
    isolation isolation;
    world_marks marks; /* see document_marks */
} document;

/* Starts on an empty world. */
document *document_create(const cairn_host *host, const runner_start *start, cairn_error *error);
/* Accepts NULL. */
void document_destroy(document *self);

/* Once a frame: polls the runner, and drops from the selection what is gone, and selects the part
 * that a failure of the physics names. True if anything is new. The snapshot lasts until the next
 * call of this, document_settle or toolbox_pointer. */
bool document_poll(document *self);
/* As runner_settle. */
bool document_settle(document *self, double seconds);
const snapshot *document_snapshot(const document *self);

/* What its scene holds, as in queries.h. All of it lies in `scratch`. */
byte_buffer document_entities(document *self);
byte_buffer document_resources(document *self);
byte_buffer document_scripts(document *self);
/* NULL if it is not there. */
const cairn_value *document_inspect_entity(document *self, cairn_id id);

void document_select(document *self, select_mode mode, const item *items, size_t count);
void document_select_list(document *self, select_mode mode, const byte_buffer *items);
/* Every part that can be picked, but planes. */
void document_select_all(document *self);
/* Adds every part that constraints join to the selected ones. */
void document_select_machine(document *self);

/* Edits */

/* Applies a command as one step to undo, and selects what it adds. It copies `command`.
 * Edits that share a `gesture` other than zero make one step: each takes the place of the one
 * before, so each must give the whole change since the gesture began. */
void document_edit(document *self, const char *label, uint64_t gesture, cairn_command command);
uint64_t document_begin_gesture(document *self);
/* Takes back a gesture's edit, and leaves nothing to redo. */
void document_cancel_gesture(document *self, uint64_t gesture);

/* Sets `values` on every selected item of a kind; with ITEM_ENTITY, on the entity of each selected
 * part too, which is made if it has none. A part that is moved or resized carries its joints along,
 * and one that is renamed keeps its entities. A null in a list keeps each item's own element,
 * and a shape with no type is merged into each part's own. It copies `values`. */
void document_set(document *self, item_kind kind, uint64_t gesture, cairn_value values);
/* NULL or "" takes the name away. Whatever refers to the item by name follows. */
void document_rename(document *self, item target, const char *name);

void document_undo(document *self);
void document_redo(document *self);

/* Each of these works on the selection. */
void document_delete(document *self);
/* The same, but it also deletes the rules that a copy has, so that a paste does not double them. */
void document_cut(document *self);
void document_duplicate(document *self);
/* Adds a mirror image across the plane normal to world axis 0, 1 or 2 that passes through the
 * middle of what the selection is joined to, or else through the origin. */
void document_mirror(document *self, int axis);
/* Makes one body of the selected parts, or undoes that. */
void document_attach(document *self);
void document_detach(document *self);

/* The selection as world text, with its constraints, forces, entities and resources. `take` is
 * called from a later poll, unless there was nothing to copy. */
void document_copy(document *self, void (*take)(void *context, const char *text), void *context);
/* Adds what world text holds, with fresh ids and names, and selects it. It lands on `at`; or, if
 * that is NULL, where it was, or on top of whatever is there now. */
void document_paste(document *self, const char *text, const double *at);

/* Files. None of these asks: see the snapshot's `dirty` first. */

/* A world with only a ground. */
void document_new(document *self);
/* With `untitled`, as for a sample, the world does not belong to that file. */
void document_open(document *self, const char *path, bool untitled);
/* Saves the world as built. A NULL path means its own file, whatever is there now. */
void document_save(document *self, const char *path);
/* Saves to its own file, unless something else has written that since it was opened or saved.
 * `done` is called from a later poll, and told whether that was so. */
void document_save_if_unchanged(document *self, void (*done)(void *context, bool changed),
                                void *context);
/* These two change neither the document's path nor whether it counts as saved. */
void document_save_moment(document *self, const char *path);
void document_save_selection(document *self, const char *path);
/* Adds a world file's content, as document_paste does. */
void document_insert(document *self, const char *path, const double *at);
/* The world as it stands; or `with_run`, as the run began, and the run so far as an animation. */
void document_export_gltf(document *self, const char *path, bool with_run);
/* Adds a model, image, font or shader at `at`, or on the origin. A look or a texture goes on the
 * active part. */
void document_import(document *self, const char *path, cairn_import_role role, const double *at);
/* The same, to be seen first: see import.h. `path` lasts until the import is kept or cancelled. */
void document_begin_import(document *self, const char *path, const import_place *place,
                           const import_choices *choices);
void document_adjust_import(document *self, const import_choices *choices);
/* Either does nothing unless one is open. Keeping it shows its model, and logs its notes. */
void document_keep_import(document *self);
void document_cancel_import(document *self);
/* Brings resources up to date with the files that they were imported from. */
void document_refresh_resources(document *self);
/* Takes up what cairn_simulation_recovery.find_recovery found. */
void document_recover(document *self, const cairn_recovery *recovery);

#endif
