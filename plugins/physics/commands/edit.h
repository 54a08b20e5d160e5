/* One command under way, and what its handlers share.
 *
 * A handler checks everything before it changes anything. Before each change it records the
 * command that undoes that change; the inverse of the whole is those records, last first. */
#ifndef PHYSICS_COMMANDS_EDIT_H
#define PHYSICS_COMMANDS_EDIT_H

#include "dynamics/dynamics.h"
#include "text/read.h"
#include "text/write.h"

#include <formats/command.h>
#include <formats/error.h>

typedef struct edit {
    cairn_world *world;
    cairn_error *error;
    bool recording;
    ARRAY(cairn_command) records;
    arena memory; /* what the records point to, on the world's scratch heap */
} edit;

/* Calls a function of dynamics with the world and the arguments, unless this is a dry run. */
#define NOTIFY(edit, function, ...) \
    ((edit)->world->is_dry_run ? (void)0 : function((edit)->world, ##__VA_ARGS__))

/* A part, a constraint and a force have the same number as a subject and as a kind. */
_Static_assert((int)CAIRN_SUBJECT_FORCE == CAIRN_FORCE, "a subject converts to a kind");

/* Each file below uses only those above it. */

/* edit.c */

/* The slot of the part, constraint or force that the command names, or NONE. */
uint32_t edit_find_target(edit *edit, const cairn_command *command);

/* Does nothing unless an inverse is wanted. It copies the name; `values` must lie in `memory`. */
void record(edit *edit, const cairn_command *inverse);
/* Records the `set` that turns `after` back into `before`. It gives the keys with these roles
 * even where they are equal, so that nothing is derived when it is applied. */
void record_reversal(edit *edit, const draft *before, const draft *after, uint32_t roles);
/* Records a part's present pose or velocities, by their roles. */
void record_motion(edit *edit, uint32_t slot, uint32_t roles);

/* Counts a change in the status's revision, and in its static_revision if asked. */
void edit_note_change(edit *edit, bool of_static_parts);

/* Tells dynamics, and the revisions, that a part's body is about to change. */
void edit_release_part(edit *edit, uint32_t slot);

typedef bool command_handler(edit *edit, const cairn_command *command);

/* parts.c */
command_handler apply_impulse, apply_push;
/* Finishes a `set`, given the settled draft. */
bool change_part(edit *edit, uint32_t slot, const draft *before, draft *after, bool alone);

/* constraints.c */
/* Tells dynamics that a rigid constraint is about to come, go or move. */
void release_tied_parts(edit *edit, const constraint *constraint);
/* Finishes a `set`, given the settled draft. */
bool change_constraint(edit *edit, uint32_t slot, const draft *before, const draft *after);

/* objects.c */
command_handler add_object, remove_object, set_object;

/* tables.c */
command_handler set_settings, set_layer, remove_layer, set_shape, remove_shape, set_tunable,
    wake_all;

#endif
