/* The calls that change a world, each handed to its plugin. */
#include "sim.h"

#include "formats/text.h"
#include "mover/mover.h"

/* Calls a member of one of the engine's tables, with the world before the arguments and the error
 * after them. */
#define CALL(sim, table, function, ...) \
    sim_check(sim, (sim)->engine.table->function((sim)->engine.world, __VA_ARGS__, &(sim)->error))

bool cairn_step(cairn_sim *sim) {
    if (!sim->engine.physics->step(sim->engine.world, &sim->error))
        return sim_fail(sim);
    sim->recording.steps++;
    return true;
}

bool cairn_add_parts(cairn_sim *sim, const cairn_part_desc *parts, size_t count, cairn_id *ids) {
    return CALL(sim, calls, add_parts, parts, count, ids);
}

cairn_id cairn_add_part(cairn_sim *sim, const cairn_part_desc *part) {
    cairn_id id = 0;
    return cairn_add_parts(sim, part, 1, &id) ? id : 0;
}

bool cairn_set_parts(cairn_sim *sim, const cairn_id *parts, const cairn_part_desc *changes,
                     size_t count) {
    return CALL(sim, calls, set_parts, parts, changes, count);
}

bool cairn_set_part(cairn_sim *sim, cairn_id part, const cairn_part_desc *changes) {
    return cairn_set_parts(sim, &part, changes, 1);
}

bool cairn_get_part(cairn_sim *sim, cairn_id id, cairn_part_desc *part) {
    return CALL(sim, calls, get_part, id, part);
}

bool cairn_add_constraints(cairn_sim *sim, const cairn_constraint_desc *constraints, size_t count,
                           cairn_id *ids) {
    return CALL(sim, calls, add_constraints, constraints, count, ids);
}

cairn_id cairn_add_constraint(cairn_sim *sim, const cairn_constraint_desc *constraint) {
    cairn_id id = 0;
    return cairn_add_constraints(sim, constraint, 1, &id) ? id : 0;
}

bool cairn_set_constraints(cairn_sim *sim, const cairn_id *constraints,
                           const cairn_constraint_desc *changes, size_t count) {
    return CALL(sim, calls, set_constraints, constraints, changes, count);
}

bool cairn_set_constraint(cairn_sim *sim, cairn_id constraint,
                          const cairn_constraint_desc *changes) {
    return cairn_set_constraints(sim, &constraint, changes, 1);
}

bool cairn_get_constraint(cairn_sim *sim, cairn_id id, cairn_constraint_desc *constraint) {
    return CALL(sim, calls, get_constraint, id, constraint);
}

bool cairn_add_forces(cairn_sim *sim, const cairn_force_desc *forces, size_t count, cairn_id *ids) {
    return CALL(sim, calls, add_forces, forces, count, ids);
}

cairn_id cairn_add_force(cairn_sim *sim, const cairn_force_desc *force) {
    cairn_id id = 0;
    return cairn_add_forces(sim, force, 1, &id) ? id : 0;
}

bool cairn_set_forces(cairn_sim *sim, const cairn_id *forces, const cairn_force_desc *changes,
                      size_t count) {
    return CALL(sim, calls, set_forces, forces, changes, count);
}

bool cairn_set_force(cairn_sim *sim, cairn_id force, const cairn_force_desc *changes) {
    return cairn_set_forces(sim, &force, changes, 1);
}

bool cairn_get_force(cairn_sim *sim, cairn_id id, cairn_force_desc *force) {
    return CALL(sim, calls, get_force, id, force);
}

bool cairn_set_settings(cairn_sim *sim, const cairn_settings_desc *changes) {
    return CALL(sim, calls, set_settings, changes);
}

bool cairn_get_settings(cairn_sim *sim, cairn_settings_desc *settings) {
    return CALL(sim, calls, get_settings, settings);
}

bool cairn_set_layer(cairn_sim *sim, const char *name, const char *const *collides, size_t count) {
    return CALL(sim, calls, set_layer, name, collides, count);
}

bool cairn_set_shape(cairn_sim *sim, const char *name, const cairn_shape_desc *shape) {
    return CALL(sim, calls, set_shape, name, shape);
}

bool cairn_remove_all(cairn_sim *sim, const cairn_id *ids, size_t count) {
    return CALL(sim, calls, remove, ids, count);
}

bool cairn_remove(cairn_sim *sim, cairn_id id) {
    return cairn_remove_all(sim, &id, 1);
}

bool cairn_push(cairn_sim *sim, cairn_id part, const float force[3]) {
    return CALL(sim, calls, push, part, force);
}

bool cairn_push_at(cairn_sim *sim, cairn_id part, const float force[3], const double at[3]) {
    return CALL(sim, calls, push_at, part, force, at);
}

bool cairn_torque(cairn_sim *sim, cairn_id part, const float torque[3]) {
    return CALL(sim, calls, torque, part, torque);
}

bool cairn_impulse(cairn_sim *sim, cairn_id part, const float impulse[3], const double at[3]) {
    return CALL(sim, calls, impulse, part, impulse, at);
}

bool cairn_set_velocity(cairn_sim *sim, cairn_id part, const float velocity[3]) {
    return CALL(sim, calls, set_velocity, part, velocity);
}

bool cairn_set_spin(cairn_sim *sim, cairn_id part, const float spin[3]) {
    return CALL(sim, calls, set_spin, part, spin);
}

bool cairn_push_parts(cairn_sim *sim, const cairn_id *parts, const float *forces,
                      const float *torques, size_t count) {
    return CALL(sim, calls, push_parts, parts, forces, torques, count);
}

bool cairn_impulse_parts(cairn_sim *sim, const cairn_id *parts, const float *impulses,
                         size_t count) {
    return CALL(sim, calls, impulse_parts, parts, impulses, count);
}

bool cairn_set_velocities(cairn_sim *sim, const cairn_id *parts, const float *velocities,
                          const float *spins, size_t count) {
    return CALL(sim, calls, set_velocities, parts, velocities, spins, count);
}

bool cairn_apply(cairn_sim *sim, const cairn_command *command) {
    return sim_check(sim, command_check(command, &sim->error)) &&
           CALL(sim, commands, apply, command, NULL);
}

bool cairn_apply_json(cairn_sim *sim, const char *command) {
    return CALL(sim, physics, apply, text_bytes(command), NULL);
}

static bool take_push(void *context, const cairn_command *push) {
    cairn_sim *sim = context;
    return CALL(sim, commands, apply, push, NULL);
}

bool cairn_move(cairn_sim *sim, cairn_mover *mover, const cairn_mover_input *input) {
    const binding *engine = &sim->engine;
    return sim_require(sim, engine->queries, "queries") &&
           sim_check(sim, mover_move(engine->world, engine->physics, engine->queries, mover, input,
                                     &(cairn_command_sink){sim, take_push}, &sim->error));
}
