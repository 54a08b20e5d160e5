/* Motions and forces that a program supplies as code. Optional. Threads: as for the world.
 *
 * A world stores only their names. Without its function, a hard constraint holds still, a force
 * does nothing, and the log says so. Callbacks run on the thread that steps the world, must not
 * call into it, and must give the same bits for the same arguments.
 */
#ifndef CAIRN_PHYSICS_REGISTRY_H
#define CAIRN_PHYSICS_REGISTRY_H

#include "physics.h"

#define CAIRN_PHYSICS_REGISTRY "cairn.physics.registry/1"

/* The coordinate, in rad or m, of a hard constraint that is `time` seconds old. */
typedef double cairn_motion_function(void *context, double time);

/* In world axes, about the part's centre of mass. */
typedef struct cairn_wrench {
    float force[3], torque[3];
} cairn_wrench;

/* What a {"type": "custom"} force does to its part for the coming step. */
typedef cairn_wrench cairn_force_function(void *context, double time, const cairn_part_state *part,
                                          const double *parameters, size_t parameter_count);

/* A name that is there already is replaced. */
typedef struct cairn_physics_registry {
    uint32_t size;
    bool (*add_motion)(cairn_world *world, const char *name, cairn_motion_function *function,
                       void *context, cairn_error *error);
    bool (*add_force)(cairn_world *world, const char *name, cairn_force_function *function,
                      void *context, cairn_error *error);
} cairn_physics_registry;

#endif
