/* Follows the model's changes. bodies.c follows those of parts. */
#include "kit/kit.h"

#include <formats/error.h>
#include <formats/text.h>

void dynamics_surface_changed(cairn_world *world, uint32_t part) {
    touches_wake_around(world->dynamics, part_at(world->dynamics, part)->id);
}

/* Each step reads the targets afresh. */
void dynamics_target_changed(cairn_world *world, uint32_t part) {
    (void)world, (void)part;
}

void dynamics_constraint_changed(cairn_world *world, uint32_t constraint) {
    joint_drop(world->dynamics, constraint);
}

void dynamics_release_constraint(cairn_world *world, uint32_t constraint) {
    joint_drop(world->dynamics, constraint);
}

/* No force gets into the model. */
void dynamics_force_changed(cairn_world *world, uint32_t slot) {
    (void)world, (void)slot;
}

void dynamics_wake_all(cairn_world *world) {
    for (uint32_t slot = 0; slot < world->model.parts.count; slot++)
        wake(body_of(world->dynamics, slot));
}

void dynamics_layers_changed(cairn_world *world) {
    dynamics_wake_all(world);
}

static body *ready_body(cairn_world *world, uint32_t part) {
    dynamics_prepare(world);
    return body_of(world->dynamics, part);
}

static void give_velocity(dynamics *dynamics, body *body, dvec3 velocity, dvec3 spin) {
    dvec3_store(body->shown.velocity, velocity);
    dvec3_store(body->shown.spin, spin);
    body_write_back(dynamics, body, false);
    wake(body);
    if (!body->has_stepped) /* its parts are its whole state */
        dynamics_release_part(dynamics->world, body->slots[0]);
}

void dynamics_set_velocity(cairn_world *world, uint32_t part, vec3 velocity, vec3 spin) {
    dynamics *dynamics = world->dynamics;
    body *body = ready_body(world, part);
    if (body->shown.motion == CAIRN_PART_STATIC) {
        part_at(dynamics, part)->motion.velocity = velocity;
        part_at(dynamics, part)->motion.spin = spin;
        return;
    }
    bool turns = is_dynamic(body)
                     ? body->shown.inertia[0] > 0
                     : part_turns(part_at(dynamics, part)) || body->shown.part_count > 1;
    dvec3 turning = turns ? vec3_widen(spin) : DVEC3_ZERO;
    give_velocity(dynamics, body,
                  dvec3_sub(vec3_widen(velocity), dvec3_cross(turning, lever_of(dynamics, part))),
                  turning);
}

void dynamics_impulse(cairn_world *world, uint32_t part, vec3 impulse, const dvec3 *at) {
    body *body = ready_body(world, part);
    if (!is_dynamic(body))
        return;
    const cairn_kit_body *shown = &body->shown;
    dvec3 linear = vec3_widen(impulse),
          lever = at ? dvec3_sub(*at, dvec3_load(shown->pose.position))
                     : lever_of(world->dynamics, part);
    give_velocity(
        world->dynamics, body,
        dvec3_add_scaled(dvec3_load(shown->velocity), linear, 1 / shown->mass),
        dvec3_add(dvec3_load(shown->spin), body_spin_from(body, dvec3_cross(lever, linear))));
}

void dynamics_push(cairn_world *world, uint32_t part, vec3 force, vec3 torque, const dvec3 *at) {
    const struct part *pushed = part_at(world->dynamics, part);
    push made = {pushed->id, vec3_widen(force), vec3_widen(torque)};
    if (at) {
        dvec3 lever = dvec3_sub(*at, pose_point(pushed->motion.pose, pushed->centre));
        made.torque = dvec3_add(made.torque, dvec3_cross(lever, made.force));
    }
    if (!vec3_is_zero(force) || !vec3_is_zero(torque))
        *ARRAY_ADD(&world->heap, world->dynamics->pushes) = made;
}

/* The kit has only the one way. */
bool dynamics_set_velocity_at_once(cairn_world *world, uint32_t part, const float velocity[3],
                                   const float spin[3]) {
    (void)world, (void)part, (void)velocity, (void)spin;
    return false;
}

bool dynamics_push_at_once(cairn_world *world, uint32_t part, cairn_id id, const float force[3],
                           const float torque[3]) {
    (void)world, (void)part, (void)id, (void)force, (void)torque;
    return false;
}

bool dynamics_tune(cairn_world *world, const char *name, double value, double *before,
                   cairn_error *error) {
    (void)world, (void)value, (void)before;
    return error_set(error, "this plugin has no tunable %s", text_quote(name).text);
}
