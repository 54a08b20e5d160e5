/* One command under way, and the handlers of each kind of command.
 *
 * A handler checks everything before it changes anything. Before each change it records the
 * command that undoes that change; the inverse of the whole is those records, last first. */
#ifndef PHYSICS_COMMANDS_EDIT_H
#define PHYSICS_COMMANDS_EDIT_H

#include "dynamics/dynamics.h"
#include "text/read.h"
#include "text/write.h"

#include <formats/error.h>

typedef struct edit {
    cairn_world *world;
    cairn_error *error;
    bool recording;
    byte_buffer records;
    ARRAY(size_t) record_ends;
    json_writer writer;
    json_t *parsed_record; /* here, so that it is freed even if memory runs out */
} edit;

/* Calls a function of dynamics with the world and the arguments, unless this is a rehearsal. */
#define TELL(edit, function, ...) \
    ((edit)->world->rehearsing ? (void)0 : function((edit)->world, ##__VA_ARGS__))

/* Starts a record, {"op": op, key: ...}, and returns where its value and other keys go. NULL if no
 * inverse is wanted; otherwise finish it with record_end(). */
json_writer *record_begin(edit *edit, const char *op, const char *key);
void record_end(edit *edit);

/* Records the `set` that turns `after` back into `before`. It gives the keys with these roles
 * even where they are equal, so that nothing is derived when it is applied. */
void record_reversal(edit *edit, const draft *before, const draft *after, uint32_t roles);
/* Records a part's present pose or velocities, by their roles. */
void record_motion(edit *edit, uint32_t slot, uint32_t roles);

cairn_bytes record_text(const edit *edit, uint32_t index);
/* Writes the records as one command. */
bool records_write(const edit *edit, const cairn_sink *sink);

/* For status: something has changed, and it may be which parts are static, or how they look. */
void edit_note_change(edit *edit, bool of_static_parts);

/* Tells dynamics, and the revisions, that a part's body is about to change. */
void edit_release_part(edit *edit, uint32_t slot);

typedef bool command_handler(edit *edit, cairn_kind kind, const json_t *command);

command_handler add_object, remove_object, set_object;
command_handler apply_impulse, apply_push;
command_handler set_settings, set_layer, remove_layer, set_shape, remove_shape, set_tunable,
    wake_all;

/* These finish a `set`, given the settled draft. */
bool change_part(edit *edit, uint32_t slot, const draft *before, draft *after, bool alone);
bool change_constraint(edit *edit, uint32_t slot, const draft *before, const draft *after);

/* Tells dynamics that a rigid constraint is about to come, go or move. */
void release_tied_parts(edit *edit, const constraint *constraint);

#endif
