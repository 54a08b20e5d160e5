/* The typed calls. */
#ifndef PHYSICS_CALLS_CALLS_H
#define PHYSICS_CALLS_CALLS_H

#include <cairn/physics_calls.h>

extern const cairn_physics_calls physics_calls;

/* blows.c: as the members of that table. */

bool call_push(cairn_world *world, cairn_id part, const float force[3], cairn_error *error);
bool call_push_at(cairn_world *world, cairn_id part, const float force[3], const double at[3],
                  cairn_error *error);
bool call_torque(cairn_world *world, cairn_id part, const float torque[3], cairn_error *error);
bool call_impulse(cairn_world *world, cairn_id part, const float impulse[3], const double at[3],
                  cairn_error *error);
bool call_set_velocity(cairn_world *world, cairn_id part, const float velocity[3],
                       cairn_error *error);
bool call_set_spin(cairn_world *world, cairn_id part, const float spin[3], cairn_error *error);
bool call_push_parts(cairn_world *world, const cairn_id *parts, const float *forces,
                     const float *torques, size_t count, cairn_error *error);
bool call_impulse_parts(cairn_world *world, const cairn_id *parts, const float *impulses,
                        size_t count, cairn_error *error);
bool call_set_velocities(cairn_world *world, const cairn_id *parts, const float *velocities,
                         const float *spins, size_t count, cairn_error *error);

#endif
