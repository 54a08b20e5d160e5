/* Cairn's physics as a library. Link Cairn::cairn or Cairn::static from find_package(Cairn), or
 * what `pkg-config --libs cairn` gives. The manual's "Embedding" teaches it.
 *
 * Errors: a call that fails returns false, zero or NULL, changes nothing, and leaves its message
 * for cairn_last_error() and in the log. A read or a query that finds nothing is no error.
 * Threads: any thread may use a cairn_sim, one at a time. Calls marked [shared] may run on any
 * number of threads at once, while no other kind does; another plugin than Cairn's own may not
 * allow that. Two cairn_sims share nothing.
 * Reading in bulk: a call that takes `capacity` fills at most that many entries, and returns how
 * many there are.
 *
 * Each call that names a table does what the table's member does, and is documented there.
 */
#ifndef CAIRN_CAIRN_H
#define CAIRN_CAIRN_H

#include "mover.h"
#include "physics_calls.h"
#include "physics_closest.h"
#include "physics_contacts.h"
#include "physics_registry.h"
#include "physics_snapshots.h"
#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A world, the threads that step it, and the application sections of its file. */
typedef struct cairn_sim cairn_sim;

typedef struct cairn_options {
    uint32_t threads; /* that step the world, with the caller's; zero means one for each core */
    cairn_simd simd;
    /* Your own memory, threads and log in place of the library's; see plain_host.h. It outlives the
     * cairn_sim, and `threads` is then passed over. */
    const cairn_host *host;
    const cairn_plugin *physics; /* NULL means the one that is built in; see cairn_swap() */
    uint64_t reserved[8];        /* zero */
} cairn_options;

/* Worlds and files. `options` and `error` may be NULL; without `error`, the log has the message. */

CAIRN_EXPORT cairn_sim *cairn_create(const cairn_options *options, cairn_error *error);
/* A `.cairn` file or world text, told apart by content. Its scripts and scene are kept, not run. */
CAIRN_EXPORT cairn_sim *cairn_open(const char *path, const cairn_options *options,
                                   cairn_error *error);
CAIRN_EXPORT cairn_sim *cairn_open_bytes(cairn_bytes content, const cairn_options *options,
                                         cairn_error *error);
/* Accepts NULL. */
CAIRN_EXPORT void cairn_close(cairn_sim *sim);
/* The message of the last call that failed; empty if none has. */
CAIRN_EXPORT const char *cairn_last_error(const cairn_sim *sim);

typedef enum cairn_file_form {
    CAIRN_FORM_BINARY, /* resumes bit for bit */
    CAIRN_FORM_TEXT    /* all but the solver's caches */
} cairn_file_form;

/* The name ends in .cairn, or in .json for text. An old file is replaced only by a whole new one
 * that has been seen to open. */
CAIRN_EXPORT bool cairn_save(cairn_sim *sim, const char *path);
CAIRN_EXPORT bool cairn_save_bytes(cairn_sim *sim, cairn_file_form form, const cairn_sink *content);

/* An application section: any bytes, under a name such as "com.example.level", saved with the
 * world. `data` is NULL for none, and lasts until a section is next set. Neither snapshots nor
 * recordings hold sections. */
CAIRN_EXPORT cairn_bytes cairn_section(const cairn_sim *sim, const char *name);
CAIRN_EXPORT bool cairn_set_section(cairn_sim *sim, const char *name, cairn_bytes content);

/* Stepping and reading: cairn_physics. */

CAIRN_EXPORT bool cairn_step(cairn_sim *sim);
CAIRN_EXPORT cairn_world_status cairn_status(cairn_sim *sim);
CAIRN_EXPORT uint64_t cairn_hash(cairn_sim *sim);
CAIRN_EXPORT const cairn_event *cairn_events(cairn_sim *sim, size_t *count);
CAIRN_EXPORT size_t cairn_list(cairn_sim *sim, cairn_kind kind, cairn_id *ids, size_t capacity);
CAIRN_EXPORT cairn_id cairn_find(cairn_sim *sim, cairn_kind kind, const char *name);
/* [shared] */
CAIRN_EXPORT bool cairn_read_part(const cairn_sim *sim, cairn_id part, cairn_part_state *state);
CAIRN_EXPORT size_t cairn_read_parts(cairn_sim *sim, uint32_t motions, cairn_part_state *states,
                                     size_t capacity);
CAIRN_EXPORT bool cairn_read_shape(cairn_sim *sim, uint64_t shape, cairn_shape_view *view);
CAIRN_EXPORT bool cairn_read_constraint(cairn_sim *sim, cairn_id constraint,
                                        cairn_constraint_state *state);

/* Building and changing: cairn_physics_calls. */

CAIRN_EXPORT cairn_id cairn_add_part(cairn_sim *sim, const cairn_part_desc *part);
CAIRN_EXPORT cairn_id cairn_add_constraint(cairn_sim *sim, const cairn_constraint_desc *constraint);
CAIRN_EXPORT cairn_id cairn_add_force(cairn_sim *sim, const cairn_force_desc *force);
CAIRN_EXPORT bool cairn_set_part(cairn_sim *sim, cairn_id part, const cairn_part_desc *changes);
CAIRN_EXPORT bool cairn_set_constraint(cairn_sim *sim, cairn_id constraint,
                                       const cairn_constraint_desc *changes);
CAIRN_EXPORT bool cairn_set_force(cairn_sim *sim, cairn_id force, const cairn_force_desc *changes);
CAIRN_EXPORT bool cairn_set_settings(cairn_sim *sim, const cairn_settings_desc *changes);
CAIRN_EXPORT bool cairn_set_layer(cairn_sim *sim, const char *name, const char *const *collides,
                                  size_t count);
CAIRN_EXPORT bool cairn_set_shape(cairn_sim *sim, const char *name, const cairn_shape_desc *shape);
CAIRN_EXPORT bool cairn_remove(cairn_sim *sim, cairn_id id);

CAIRN_EXPORT bool cairn_get_part(cairn_sim *sim, cairn_id id, cairn_part_desc *part);
CAIRN_EXPORT bool cairn_get_constraint(cairn_sim *sim, cairn_id id,
                                       cairn_constraint_desc *constraint);
CAIRN_EXPORT bool cairn_get_force(cairn_sim *sim, cairn_id id, cairn_force_desc *force);
CAIRN_EXPORT bool cairn_get_settings(cairn_sim *sim, cairn_settings_desc *settings);
/* [shared] */
CAIRN_EXPORT uint64_t cairn_user_data(const cairn_sim *sim, cairn_id id);

CAIRN_EXPORT bool cairn_push(cairn_sim *sim, cairn_id part, const float force[3]);
CAIRN_EXPORT bool cairn_push_at(cairn_sim *sim, cairn_id part, const float force[3],
                                const double at[3]);
CAIRN_EXPORT bool cairn_torque(cairn_sim *sim, cairn_id part, const float torque[3]);
CAIRN_EXPORT bool cairn_impulse(cairn_sim *sim, cairn_id part, const float impulse[3],
                                const double at[3]);
CAIRN_EXPORT bool cairn_set_velocity(cairn_sim *sim, cairn_id part, const float velocity[3]);
CAIRN_EXPORT bool cairn_set_spin(cairn_sim *sim, cairn_id part, const float spin[3]);

/* The same in bulk: all of it happens, or none. */
CAIRN_EXPORT bool cairn_add_parts(cairn_sim *sim, const cairn_part_desc *parts, size_t count,
                                  cairn_id *ids);
CAIRN_EXPORT bool cairn_add_constraints(cairn_sim *sim, const cairn_constraint_desc *constraints,
                                        size_t count, cairn_id *ids);
CAIRN_EXPORT bool cairn_add_forces(cairn_sim *sim, const cairn_force_desc *forces, size_t count,
                                   cairn_id *ids);
CAIRN_EXPORT bool cairn_set_parts(cairn_sim *sim, const cairn_id *parts,
                                  const cairn_part_desc *changes, size_t count);
CAIRN_EXPORT bool cairn_set_constraints(cairn_sim *sim, const cairn_id *constraints,
                                        const cairn_constraint_desc *changes, size_t count);
CAIRN_EXPORT bool cairn_set_forces(cairn_sim *sim, const cairn_id *forces,
                                   const cairn_force_desc *changes, size_t count);
CAIRN_EXPORT bool cairn_remove_all(cairn_sim *sim, const cairn_id *ids, size_t count);
CAIRN_EXPORT bool cairn_push_parts(cairn_sim *sim, const cairn_id *parts, const float *forces,
                                   const float *torques, size_t count);
CAIRN_EXPORT bool cairn_impulse_parts(cairn_sim *sim, const cairn_id *parts, const float *impulses,
                                      size_t count);
CAIRN_EXPORT bool cairn_set_velocities(cairn_sim *sim, const cairn_id *parts,
                                       const float *velocities, const float *spins, size_t count);

/* Any physics command, as a value or as a line of a command stream. */
CAIRN_EXPORT bool cairn_apply(cairn_sim *sim, const cairn_command *command);
CAIRN_EXPORT bool cairn_apply_json(cairn_sim *sim, const char *command);

/* Forces and motions as code: cairn_physics_registry. */

CAIRN_EXPORT bool cairn_register_force(cairn_sim *sim, const char *name,
                                       cairn_force_function *function, void *context);
CAIRN_EXPORT bool cairn_register_motion(cairn_sim *sim, const char *name,
                                        cairn_motion_function *function, void *context);

/* What moved and what touches: cairn_physics_contacts. The first two are [shared]. */

CAIRN_EXPORT size_t cairn_moved_parts(const cairn_sim *sim, cairn_moved_part *parts,
                                      size_t capacity);
CAIRN_EXPORT size_t cairn_contacts(const cairn_sim *sim, cairn_id part, cairn_contact *contacts,
                                   size_t capacity);
CAIRN_EXPORT bool cairn_set_hooks(cairn_sim *sim, const cairn_contact_hooks *hooks);

/* Queries: cairn_physics_queries and cairn_physics_closest. All are [shared]. */

CAIRN_EXPORT bool cairn_cast_ray(const cairn_sim *sim, const cairn_ray *ray,
                                 const cairn_query_filter *filter, cairn_hit *nearest);
CAIRN_EXPORT bool cairn_cast_shape(const cairn_sim *sim, const cairn_query_shape *shape,
                                   const cairn_ray *path, const cairn_query_filter *filter,
                                   cairn_hit *first);
CAIRN_EXPORT size_t cairn_overlap(const cairn_sim *sim, const cairn_query_shape *shape,
                                  const double position[3], const cairn_query_filter *filter,
                                  cairn_id *parts, size_t capacity);
CAIRN_EXPORT bool cairn_nearest(const cairn_sim *sim, const cairn_query_shape *shape,
                                const double position[3], double reach,
                                const cairn_query_filter *filter, cairn_closest *closest);
CAIRN_EXPORT bool cairn_closest_between(const cairn_sim *sim, cairn_id part, cairn_id other,
                                        cairn_closest *closest);

/* Moves a character, and gives impulses to what it pushes. See mover.h. */
CAIRN_EXPORT bool cairn_move(cairn_sim *sim, cairn_mover *mover, const cairn_mover_input *input);

/* Rollback: cairn_physics_snapshots. Restoring cuts a recording back to the snapshot, or ends one
 * that began after it, and leaves nothing to undo. */

CAIRN_EXPORT bool cairn_take_snapshot(cairn_sim *sim, uint32_t number);
CAIRN_EXPORT bool cairn_restore_snapshot(cairn_sim *sim, uint32_t number);
CAIRN_EXPORT void cairn_forget_snapshot(cairn_sim *sim, uint32_t number);

/* Recording. While it lasts, each call that changes the world is kept as a command, with its step
 * and its inverse. That costs a push some thousands of instructions. */

/* Starts a new recording, in place of any other. */
CAIRN_EXPORT void cairn_start_recording(cairn_sim *sim);
CAIRN_EXPORT void cairn_stop_recording(cairn_sim *sim);
/* Writes the stream with which `cairn run --commands` repeats the run, from a save that was made
 * as the recording began. */
CAIRN_EXPORT bool cairn_save_recording(cairn_sim *sim, const char *path);
/* One call at a time, for the last 10,000 calls. Each is recorded as a command too. */
CAIRN_EXPORT bool cairn_undo(cairn_sim *sim);
CAIRN_EXPORT bool cairn_redo(cairn_sim *sim);

/* Hot swap. */

/* Hands the running world to another physics plugin: the CAIRN_PLUGIN_SYMBOL of a library that you
 * have loaded, or NULL for the one that is built in. Ids, hooks, functions and the recording stay;
 * snapshots are forgotten. Once it succeeds, the old library may be unloaded. The plugin needs
 * CAIRN_PHYSICS_CALLS; a call whose table it lacks fails, or finds nothing. */
CAIRN_EXPORT bool cairn_swap(cairn_sim *sim, const cairn_plugin *physics);

/* For the rest of the plugin ABI: the present plugin's table with that id, or NULL; and the world
 * that its functions take. Both last until the next swap. */
CAIRN_EXPORT const void *cairn_interface(const cairn_sim *sim, const char *id);
CAIRN_EXPORT cairn_world *cairn_sim_world(const cairn_sim *sim);

#ifdef __cplusplus
}
#endif

#endif
