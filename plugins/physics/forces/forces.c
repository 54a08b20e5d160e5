#include "forces/forces.h"

force_site force_site_of(const force_target *target, uint32_t member) {
    const shape *shape = member_part(target->dynamics, target->body, member)->shape;
    quat rotation = target->pose.rotation;
    return (force_site){shape,
                        transform_compose((transform){.rotation = rotation},
                                          body_member_local(target->body, member, shape)),
                        twist_rotate(rotation, body_inner_twist(target->body, member))};
}

static void turn(force_target *target, vec3 angular_impulse) {
    target->twist.spin =
        vec3_add(target->twist.spin, symmetric3_apply(target->inverse_inertia, angular_impulse));
}

void force_strike(force_target *target, vec3 impulse, vec3 lever) {
    target->twist.velocity =
        vec3_add_scaled(target->twist.velocity, impulse, target->body->inverse_mass);
    turn(target, vec3_cross(lever, impulse));
}

static void apply_thrust(force_target *target, const force_site *site, const force *thrust) {
    vec3 impulse = vec3_scale(thrust->force, thrust->throttle * target->time);
    force_strike(target, quat_rotate(site->place.rotation, impulse),
                 transform_point(site->place, thrust->at));
}

static force_action *const actions[FORCE_TYPE_COUNT] = {
    [FORCE_DRAG] = apply_drag, [FORCE_AERO] = apply_aero, [FORCE_THRUST] = apply_thrust};

static vec3 scaled(const float numbers[3], float by) {
    return vec3_scale((vec3){numbers[0], numbers[1], numbers[2]}, by);
}

static void apply_one(force_target *target, const applied_force *applied) {
    const dynamics *dynamics = target->dynamics;
    force_site site = force_site_of(target, membership_of(dynamics, applied->part).member);
    const force *force =
        applied->force == NONE ? NULL : &dynamics->model->forces.items[applied->force];
    if (force && actions[force->type]) {
        actions[force->type](target, &site, force);
        return;
    }
    force_strike(target, scaled(applied->wrench.force, target->time),
                 transform_point(site.place, site.shape->centre));
    turn(target, scaled(applied->wrench.torque, target->time));
}

/* The gyroscopic torque of a body's own rotors, by the midpoint rule, which keeps energy. With
 * A w = inverse_inertia (momentum x w) time / 2, the mean spin solves (1 - A) w = spin, and
 * A cubed is -square A. */
static void precess(force_target *target) {
    vec3 half =
        vec3_scale(quat_rotate(target->pose.rotation, target->body->compound->inner_momentum),
                   0.5f * target->time);
    vec3 own = quat_unrotate(quat_multiply(target->pose.rotation, target->body->principal), half);
    vec3 inverse = target->body->inverse_inertia;
    float square =
        vec3_dot(vec3_multiply(own, own),
                 (vec3){inverse.y * inverse.z, inverse.z * inverse.x, inverse.x * inverse.y});
    vec3 once = symmetric3_apply(target->inverse_inertia, vec3_cross(half, target->twist.spin));
    vec3 twice = symmetric3_apply(target->inverse_inertia, vec3_cross(half, once));
    target->twist.spin =
        vec3_add_scaled(target->twist.spin, vec3_add(once, twice), 2 / (1 + square));
}

bool body_feels_forces(const dynamics *dynamics, const body *body) {
    return dynamics->waters.count || body->first_force != NONE || body_has_drives(body);
}

void apply_forces(solve *solve, worker *worker, uint32_t first, uint32_t end) {
    (void)worker;
    const dynamics *dynamics = solve->dynamics;
    for (uint32_t index = first + 1; index <= end; index++) {
        const body *body = solve_body(solve, index);
        if (!body_feels_forces(dynamics, body))
            continue;
        velocity_row *row = &solve->velocities[index];
        pose now = {dvec3_offset(body->position, solve->motions[index].shift),
                    quat_multiply(solve->motions[index].turn, body->rotation)};
        force_target target = {dynamics,
                               body,
                               now,
                               {row->velocity, row->spin},
                               body_inverse_inertia(body, now.rotation),
                               solve->substep_time};
        for (uint32_t i = body->first_force;
             i < dynamics->applied_forces.count &&
             dynamics->applied_forces.items[i].body == solve->body_slots[index - 1];
             i++)
            apply_one(&target, &dynamics->applied_forces.items[i]);
        FOR_EACH (slot, dynamics->waters) {
            apply_water(&target, &dynamics->model->forces.items[*slot]);
        }
        if (body_has_drives(body))
            precess(&target);
        row->velocity = target.twist.velocity;
        row->spin = target.twist.spin;
    }
}
