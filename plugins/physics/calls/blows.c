/* The typed calls that a game makes for every part in every step.
 *
 * Each is a command. But while nobody listens, one whose numbers are good and whose body is awake
 * has no error to word and no inverse to record, and is handed straight to dynamics. */
#include "calls/calls.h"

#include "calls/batch.h"
#include "dynamics/dynamics.h"
#include "model/ranges.h"

static const float NO_VECTOR[3];

/* Any of the three may be NULL. */
typedef struct blows {
    cairn_op op; /* a set is of velocities */
    const cairn_id *parts;
    const float *linear, *angular;
    const double *at;
} blows;

static const float *vector_at(const float *vectors, size_t index) {
    return vectors ? vectors + 3 * index : NULL;
}

static void widen(const float *vector, double wide[3]) {
    for (int axis = 0; vector && axis < 3; axis++)
        wide[axis] = vector[axis];
}

static bool make_blow(batch *batch, size_t index, cairn_command *command) {
    const blows *blows = batch->arguments;
    const float *linear = vector_at(blows->linear, index),
                *angular = vector_at(blows->angular, index);
    *command = (cairn_command){blows->op, CAIRN_SUBJECT_PART, .id = blows->parts[index]};
    if (blows->op == CAIRN_OP_SET) {
        arena *memory = &batch->memory;
        command->values = EMPTY_RECORD;
        if (linear)
            value_add(memory, &command->values, "velocity", value_of_floats(memory, linear, 3));
        if (angular)
            value_add(memory, &command->values, "spin", value_of_floats(memory, angular, 3));
        return true;
    }
    widen(linear, command->load.linear);
    widen(angular, command->load.torque);
    if (blows->at) {
        command->flags = CAIRN_COMMAND_AT;
        memcpy(command->load.at, blows->at, sizeof command->load.at);
    }
    return true;
}

static bool apply_blows(cairn_world *world, blows blows, size_t count, cairn_error *error) {
    return batch_apply((batch){world, error, count, make_blow, .arguments = &blows});
}

/* Without its sign, a float's bits rise with its size, and are greatest for what is no number.
 * Comparing them needs no floating-point mode. */
static inline uint32_t size_bits(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits << 1;
}

static inline uint32_t greatest_bits(const float *vector) {
    if (!vector)
        return 0;
    uint32_t x = size_bits(vector[0]), y = size_bits(vector[1]), z = size_bits(vector[2]);
    x = x > y ? x : y;
    return x > z ? x : z;
}

/* The greatest of both vectors' components, as size_bits(). */
static inline uint32_t blow_size(const float *linear, const float *angular) {
    uint32_t first = greatest_bits(linear), second = greatest_bits(angular);
    return first > second ? first : second;
}

/* NONE if there is no such part, or if the call has to be made a command anyway. */
static inline uint32_t unheard_slot(const cairn_world *world, cairn_id part) {
    return world->listener.hear || world->spent ? NONE : world_slot(world, CAIRN_PART, part);
}

static inline __attribute__((always_inline)) bool
push_at_once(cairn_world *world, cairn_id part, const float *force, const float *torque) {
    uint32_t slot = unheard_slot(world, part), size = blow_size(force, torque);
    return slot != NONE && size <= size_bits(STRONGEST_FORCE) &&
           (!size || dynamics_push_at_once(world, slot, part, force ? force : NO_VECTOR,
                                           torque ? torque : NO_VECTOR));
}

static inline __attribute__((always_inline)) bool
set_velocity_at_once(cairn_world *world, cairn_id part, const float *velocity, const float *spin) {
    uint32_t slot = unheard_slot(world, part);
    if (slot == NONE || (!velocity && !spin) ||
        blow_size(velocity, spin) > size_bits(FASTEST_SPEED) ||
        !dynamics_set_velocity_at_once(world, slot, velocity, spin))
        return false;
    world->revision++;
    return true;
}

/* Kept apart, so that the quick way has no frame to set up for it. */
__attribute__((noinline)) static bool apply_blow(cairn_world *world, cairn_id part,
                                                 const float *linear, const float *angular,
                                                 cairn_op op, cairn_error *error) {
    return apply_blows(world, (blows){op, &part, linear, angular, NULL}, 1, error);
}

bool call_push(cairn_world *world, cairn_id part, const float force[3], cairn_error *error) {
    return push_at_once(world, part, force, NULL) ||
           apply_blow(world, part, force, NULL, CAIRN_OP_PUSH, error);
}

bool call_push_at(cairn_world *world, cairn_id part, const float force[3], const double at[3],
                  cairn_error *error) {
    return apply_blows(world, (blows){CAIRN_OP_PUSH, &part, force, NULL, at}, 1, error);
}

bool call_torque(cairn_world *world, cairn_id part, const float torque[3], cairn_error *error) {
    return push_at_once(world, part, NULL, torque) ||
           apply_blow(world, part, NULL, torque, CAIRN_OP_PUSH, error);
}

bool call_impulse(cairn_world *world, cairn_id part, const float impulse[3], const double at[3],
                  cairn_error *error) {
    return apply_blows(world, (blows){CAIRN_OP_IMPULSE, &part, impulse, NULL, at}, 1, error);
}

bool call_set_velocity(cairn_world *world, cairn_id part, const float velocity[3],
                       cairn_error *error) {
    return set_velocity_at_once(world, part, velocity, NULL) ||
           apply_blow(world, part, velocity, NULL, CAIRN_OP_SET, error);
}

bool call_set_spin(cairn_world *world, cairn_id part, const float spin[3], cairn_error *error) {
    return set_velocity_at_once(world, part, NULL, spin) ||
           apply_blow(world, part, NULL, spin, CAIRN_OP_SET, error);
}

/* Whether none of them can be refused, so that they need not be tried as a group first. */
static bool are_all_good(const cairn_world *world, blows blows, size_t count) {
    uint32_t most = size_bits(blows.op == CAIRN_OP_SET ? FASTEST_SPEED : STRONGEST_FORCE);
    for (size_t i = 0; i < count; i++)
        if (unheard_slot(world, blows.parts[i]) == NONE ||
            blow_size(vector_at(blows.linear, i), vector_at(blows.angular, i)) > most)
            return false;
    return true;
}

static inline bool apply_in_bulk(cairn_world *world, blows blows, size_t count,
                                 cairn_error *error) {
    if (count > MOST_OBJECTS || !are_all_good(world, blows, count))
        return apply_blows(world, blows, count, error);
    for (size_t i = 0; i < count; i++) {
        const float *linear = vector_at(blows.linear, i), *angular = vector_at(blows.angular, i);
        cairn_id part = blows.parts[i];
        bool is_done =
            blows.op == CAIRN_OP_PUSH
                ? push_at_once(world, part, linear, angular)
                : blows.op == CAIRN_OP_SET && set_velocity_at_once(world, part, linear, angular);
        if (!is_done && !apply_blow(world, part, linear, angular, blows.op, error))
            return false;
    }
    return true;
}

bool call_push_parts(cairn_world *world, const cairn_id *parts, const float *forces,
                     const float *torques, size_t count, cairn_error *error) {
    return apply_in_bulk(world, (blows){CAIRN_OP_PUSH, parts, forces, torques, NULL}, count, error);
}

bool call_impulse_parts(cairn_world *world, const cairn_id *parts, const float *impulses,
                        size_t count, cairn_error *error) {
    return apply_in_bulk(world, (blows){CAIRN_OP_IMPULSE, parts, impulses, NULL, NULL}, count,
                         error);
}

bool call_set_velocities(cairn_world *world, const cairn_id *parts, const float *velocities,
                         const float *spins, size_t count, cairn_error *error) {
    return apply_in_bulk(world, (blows){CAIRN_OP_SET, parts, velocities, spins, NULL}, count,
                         error);
}
