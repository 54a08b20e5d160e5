/* The life of bodies: assembly, mass, drives and sleep. */
#ifndef PHYSICS_BODIES_BODIES_H
#define PHYSICS_BODIES_BODIES_H

#include "dynamics/state.h"

/* assembly.c */

/* Gives every loose part a body. */
void bodies_assemble(dynamics *dynamics);
/* Writes the body's motion back to its parts, wakes what leaned on it, and leaves them loose. */
void body_dissolve(dynamics *dynamics, uint32_t slot);
/* Gathers what the body needs to know of its parts' layers and surfaces. */
void body_survey(const dynamics *dynamics, body *body);

/* mass.c */

/* A box around a placed shape; a plane's holds every position. */
box3 shape_box(const shape *shape, transform placed);
/* Sets a one-part body's mass, inertia and extent. */
void body_weigh(const dynamics *dynamics, body *body);
/* The same for a compound, with its members placed and moving as its segments' coordinates and
 * rates say. Its centre stays where it is in the world. */
void compound_arrange(dynamics *dynamics, body *body);
/* About its centre, in world axes. */
vec3 body_angular_momentum(const body *body);
void body_set_angular_momentum(body *body, vec3 momentum);

/* Applies an impulse at `lever` from its centre. */
void body_strike(body *body, vec3 impulse, vec3 lever);

/* Its parts' gravity scales, weighed by their masses. */
float body_gravity_scale(const dynamics *dynamics, const body *body);

/* locks.c */

void body_gather_locks(const dynamics *dynamics, body *body);

/* drives.c */

/* Sets the segments' rates to those of the present instant. */
void drives_start(const dynamics *dynamics, body *body);
bool drives_are_running(const dynamics *dynamics, const body *body);
/* Before a step: gives the segments the steady rates that carry them to its end. */
void drives_begin_step(dynamics *dynamics, body *body);
/* After it: puts them there. */
void drives_end_step(dynamics *dynamics, body *body);

/* kinematics.c */

/* From a body's centre to that of one of its parts, in world axes. */
vec3 member_centre(const dynamics *dynamics, membership held);
part_motion body_member_motion(const dynamics *dynamics, const body *body, uint32_t member);
/* Where a segment has been carried to from rest, `time` seconds into the step. */
transform segment_place_at(const compound *compound, uint32_t index, float time);
/* As body_member_local(), `time` seconds into the step. */
transform body_member_local_at(const body *body, uint32_t member, const part *part, float time);
/* How one segment alone has moved, `time` seconds into the step. */
transform segment_own_move(const segment *segment, float time);

quat rotation_by(vec3 angle);
/* Moves a kinematic body on at its velocities. */
void body_coast(body *body, float time);

/* stalls.c */

/* After the islands are solved: notes which way, if any, the workers' jams block each drive. */
void drives_find_blocked(dynamics *dynamics);
bool drive_is_stalled(const dynamics *dynamics, uint32_t constraint);

/* targets.c */

/* Before a step, once drives have their rates: gives each kinematic body that has a target the
 * velocities that take it there. */
void targets_aim(dynamics *dynamics);
/* Moves a kinematic body through the step, before its drives end theirs. */
void body_move_kinematic(const dynamics *dynamics, body *body);

/* awake.c */

void body_make_awake(dynamics *dynamics, uint32_t slot);
/* Takes it off the list of the awake. */
void body_make_still(dynamics *dynamics, uint32_t slot);
/* Asks for the body's island to wake at the next bodies_wake(). Accepts NONE. */
void body_request_wake(dynamics *dynamics, uint32_t slot);
/* Closes the holes in the list of the awake. */
void bodies_tidy(dynamics *dynamics);

/* sleep.c */

void bodies_wake(dynamics *dynamics);
/* Puts to sleep the islands that have been still for long enough. */
void bodies_sleep(dynamics *dynamics);

#endif
