/* Typed calls that change a world and read it back. Optional. Threads: as for the world.
 *
 * Each change is a command of command.h, and gives the same bits as that command would. A call with
 * a count is one group. So a call happens wholly or not at all: a stale id or a bad number gives an
 * error, and changes nothing.
 */
#ifndef CAIRN_PHYSICS_CALLS_H
#define CAIRN_PHYSICS_CALLS_H

#include "command.h"
#include "descriptors.h"

#define CAIRN_PHYSICS_CALLS "cairn.physics.calls/1"

/* Hears each command that changes a world, whichever table it came through. */
typedef struct cairn_listener {
    void *context;
    /* Both last only for the call, which must not use the world. False takes the command back. */
    bool (*hear)(void *context, const cairn_command *command, const cairn_command *inverse);
} cairn_listener;

typedef struct cairn_physics_calls {
    uint32_t size;

    /* `ids`, unless NULL, takes the id of each new object. */
    bool (*add_parts)(cairn_world *world, const cairn_part_desc *parts, size_t count, cairn_id *ids,
                      cairn_error *error);
    bool (*add_constraints)(cairn_world *world, const cairn_constraint_desc *constraints,
                            size_t count, cairn_id *ids, cairn_error *error);
    bool (*add_forces)(cairn_world *world, const cairn_force_desc *forces, size_t count,
                       cairn_id *ids, cairn_error *error);

    /* A descriptor for each id. */
    bool (*set_parts)(cairn_world *world, const cairn_id *ids, const cairn_part_desc *changes,
                      size_t count, cairn_error *error);
    bool (*set_constraints)(cairn_world *world, const cairn_id *ids,
                            const cairn_constraint_desc *changes, size_t count, cairn_error *error);
    bool (*set_forces)(cairn_world *world, const cairn_id *ids, const cairn_force_desc *changes,
                       size_t count, cairn_error *error);
    bool (*set_settings)(cairn_world *world, const cairn_settings_desc *changes,
                         cairn_error *error);
    /* Makes or changes a layer, which collides with those of these names that list it too. */
    bool (*set_layer)(cairn_world *world, const char *name, const char *const *collides,
                      size_t count, cairn_error *error);
    /* Makes or changes a named shape, and the parts that use it. */
    bool (*set_shape)(cairn_world *world, const char *name, const cairn_shape_desc *shape,
                      cairn_error *error);

    /* Parts, constraints and forces, with whatever depends on them. */
    bool (*remove)(cairn_world *world, const cairn_id *ids, size_t count, cairn_error *error);

    /* Each fills a descriptor that would make the object again, with every member that has a value
     * `given`. Its pointers last until the world next changes. */
    bool (*get_part)(cairn_world *world, cairn_id id, cairn_part_desc *part, cairn_error *error);
    bool (*get_constraint)(cairn_world *world, cairn_id id, cairn_constraint_desc *constraint,
                           cairn_error *error);
    bool (*get_force)(cairn_world *world, cairn_id id, cairn_force_desc *force, cairn_error *error);
    bool (*get_settings)(cairn_world *world, cairn_settings_desc *settings, cairn_error *error);
    /* Zero for a stale id. [any number of threads, while none changes the world] */
    uint64_t (*user_data)(const cairn_world *world, cairn_id id);

    /* In world axes. A force or a torque lasts for the next step. `at` may be NULL, for the part's
     * centre of mass. */
    bool (*push)(cairn_world *world, cairn_id part, const float force[3], cairn_error *error);
    bool (*push_at)(cairn_world *world, cairn_id part, const float force[3], const double at[3],
                    cairn_error *error);
    bool (*torque)(cairn_world *world, cairn_id part, const float torque[3], cairn_error *error);
    bool (*impulse)(cairn_world *world, cairn_id part, const float impulse[3], const double at[3],
                    cairn_error *error);
    bool (*set_velocity)(cairn_world *world, cairn_id part, const float velocity[3],
                         cairn_error *error);
    bool (*set_spin)(cairn_world *world, cairn_id part, const float spin[3], cairn_error *error);
    /* The same in bulk. An array has three floats for each part, or is NULL for no change. */
    bool (*push_parts)(cairn_world *world, const cairn_id *parts, const float *forces,
                       const float *torques, size_t count, cairn_error *error);
    bool (*impulse_parts)(cairn_world *world, const cairn_id *parts, const float *impulses,
                          size_t count, cairn_error *error);
    bool (*set_velocities)(cairn_world *world, const cairn_id *parts, const float *velocities,
                           const float *spins, size_t count, cairn_error *error);

    /* Copies the listener; NULL ends it. It is not saved with the world. */
    void (*listen)(cairn_world *world, const cairn_listener *listener);
} cairn_physics_calls;

#endif
