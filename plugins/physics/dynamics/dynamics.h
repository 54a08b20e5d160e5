/* All that the model's side of the plugin knows of stepping. It is implemented twice: by Cairn's
 * own solver, and by kit/ for the solvers of other people's plugins.
 *
 * Dynamics builds itself from the model when it is first needed, so loading tells it nothing. A
 * command tells it of each change, and then commits. Until a world has stepped, or has read a
 * cache, the model is its whole state: the first step starts from the model alone, whatever edits
 * came before.
 */
#ifndef PHYSICS_DYNAMICS_DYNAMICS_H
#define PHYSICS_DYNAMICS_DYNAMICS_H

#include "model/schema.h"

#include <cairn/physics_debug.h>
#include <cairn/physics_queries.h>
#include <cairn/physics_registry.h>

/* False for a SIMD width that this processor lacks. */
bool dynamics_open(cairn_world *world, cairn_simd simd, cairn_error *error);
/* Frees what is not in the world's heap. Safe after any failure, and with no dynamics. */
void dynamics_close(cairn_world *world);

/* Those of a type's properties that it can simulate, in `memory`; NULL if it cannot hold the type.
 */
const property *const *dynamics_held_properties(arena *memory, const family *family,
                                                const schema *schema);
/* False, naming the key, for a settled shape, part, constraint or force that it cannot hold. */
bool dynamics_admit_draft(const draft *draft, cairn_error *error);

/* False if a limit refuses the coming step, which leaves the world as it was. */
bool dynamics_admit_step(cairn_world *world, cairn_error *error);
/* Advances model.step. It also writes constraints' coordinate, broken and (a winch's) length. */
void dynamics_step(cairn_world *world);

/* Reading. None of these allocates. */

part_motion dynamics_part_motion(const cairn_world *world, uint32_t part);
/* The CAIRN_PART_* flags. The motion flag is the body's: a part fixed to a static one is static. */
uint32_t dynamics_part_flags(const cairn_world *world, uint32_t slot);
/* Fills all but id, a, b and type. */
void dynamics_read_constraint(const cairn_world *world, uint32_t slot,
                              cairn_constraint_state *state);
/* Fills all but size. */
void dynamics_read_constraint_detail(const cairn_world *world, uint32_t slot,
                                     cairn_constraint_detail *detail);
/* Where a hard constraint's drive puts it at the present time. */
double dynamics_drive_coordinate(const cairn_world *world, const constraint *constraint);
uint32_t dynamics_awake_bodies(const cairn_world *world);
/* Fills the members that tell of refused and failed steps. */
void dynamics_read_failures(const cairn_world *world, cairn_world_status *status);
const cairn_event *dynamics_events(cairn_world *world, size_t *count);

/* Gives every part its body, which makes dynamics_part_flags() right. */
void dynamics_prepare(cairn_world *world);
/* Also does whatever else has been put off that a query needs. See world_share(). */
void dynamics_prepare_queries(cairn_world *world);

/* Changes. */

void dynamics_part_added(cairn_world *world, uint32_t part);
/* Call BEFORE removing a part; before changing its pose, shape, mass, motion type, layer, group,
 * damping or sensor flag; and, for both parts, before adding, removing or re-placing a rigid
 * constraint. Takes the part's body apart, and brings `motion` up to date in all its parts. */
void dynamics_release_part(cairn_world *world, uint32_t part);
/* After a change of friction, restitution, rolling resistance or surface velocity. */
void dynamics_surface_changed(cairn_world *world, uint32_t part);
/* After a change of a kinematic part's target. */
void dynamics_target_changed(cairn_world *world, uint32_t part);
/* After adding or changing a constraint; for a hard one, after changing its drive. */
void dynamics_constraint_changed(cairn_world *world, uint32_t constraint);
/* Before removing a constraint, or giving it other parts. */
void dynamics_release_constraint(cairn_world *world, uint32_t constraint);
/* After adding or changing a force, and before removing it or giving it another part. */
void dynamics_force_changed(cairn_world *world, uint32_t slot);
/* After a change to which layers collide. */
void dynamics_layers_changed(cairn_world *world);
/* Also after a change of settings. */
void dynamics_wake_all(cairn_world *world);
/* Once the model is consistent again, at the end of a command. */
void dynamics_commit(cairn_world *world);

/* Before adding a rigid constraint between these parts, and before releasing them. */
void dynamics_expect_tie(cairn_world *world, uint32_t a, uint32_t b);
/* In place of dynamics_commit(), after a command that has only added parts and rigid constraints.
 * It may put off assembling their bodies. */
void dynamics_commit_growth(cairn_world *world);
/* Assembles those. Call it before any other command. */
void dynamics_catch_up(cairn_world *world);

/* These act on the part's whole body, and commit first. `at` is NULL for its centre of mass. */
void dynamics_set_velocity(cairn_world *world, uint32_t part, vec3 velocity, vec3 spin);
void dynamics_impulse(cairn_world *world, uint32_t part, vec3 impulse, const dvec3 *at);
void dynamics_push(cairn_world *world, uint32_t part, vec3 force, vec3 torque, const dvec3 *at);
/* The same from outside world_enter(), where that only takes copying numbers: no allocation, and no
 * arithmetic, which the caller's floating-point mode could change. Otherwise they do nothing, and
 * return false. A velocity or a spin that is NULL stays as it is; a push is not all zero. */
bool dynamics_set_velocity_at_once(cairn_world *world, uint32_t part, const float velocity[3],
                                   const float spin[3]);
bool dynamics_push_at_once(cairn_world *world, uint32_t part, cairn_id id, const float force[3],
                           const float torque[3]);

/* False for a name or value that is not allowed. */
bool dynamics_tune(cairn_world *world, const char *name, double value, double *before,
                   cairn_error *error);

/* The chunk that makes a resume bit-exact. Writes none if the model is the whole state. */
bool dynamics_save(cairn_world *world, const cairn_chunk_sink *chunks);
/* Once the model is loaded. Passes over chunks that are not its own, or of a schema that it does
 * not know. False for one that is damaged. */
bool dynamics_load(cairn_world *world, const cairn_chunk *chunks, size_t count, cairn_error *error);

extern const cairn_physics_queries physics_queries;
extern const cairn_physics_debug physics_debug;
extern const cairn_physics_registry physics_registry;

#endif
