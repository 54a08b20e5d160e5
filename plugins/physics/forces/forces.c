#include "forces/kind.h"

#include "solver/effort.h"

/* Radians a substep: a gyroscope that nods faster than this yields to a steady torque. */
#define LONGEST_NOD 0.35f

static vec3 scaled(const float numbers[3], float by) {
    return vec3_scale((vec3){numbers[0], numbers[1], numbers[2]}, by);
}

static force_site site_of(const force_target *target, const applied_force *applied) {
    return force_site_of(target, membership_of(target->dynamics, applied->part).member);
}

/* NULL for a push. */
static const force *force_of(const force_target *target, const applied_force *applied) {
    return applied->force == NONE ? NULL : &target->dynamics->model->forces.items[applied->force];
}

static void strike_with(force_target *target, const applied_force *applied) {
    const force *force = force_of(target, applied);
    if (force && force_kind_of(force)->make_damper)
        return;
    force_site site = site_of(target, applied);
    if (force && force_kind_of(force)->strike) {
        force_kind_of(force)->strike(target, &site, force);
        return;
    }
    force_strike(target, scaled(applied->wrench.force, target->time),
                 transform_point(site.place, site.part->centre));
    force_turn(target, scaled(applied->wrench.torque, target->time));
}

static void resist_with(resistance *resistance, const force_target *target,
                        const applied_force *applied) {
    const force *force = force_of(target, applied);
    if (!force || !force_kind_of(force)->make_damper)
        return;
    force_site site = site_of(target, applied);
    damper damper;
    if (force_kind_of(force)->make_damper(target, &site, force, &damper))
        resistance_add(resistance, target, &damper);
}

/* Every body has been given plain gravity, and then damped. This is what its parts' scales add. */
static void scale_gravity(force_target *target) {
    const dynamics *dynamics = target->dynamics;
    const body *body = target->body;
    vec3 fall = vec3_scale(vec3_scale(dynamics->model->settings.gravity, target->time),
                           1 / (1 + target->time * body->linear_damping));
    target->twist.velocity =
        vec3_add_scaled(target->twist.velocity, fall, body_gravity_scale(dynamics, body) - 1);
    for (uint32_t i = 0; body->compound && i < body_member_count(body); i++) {
        force_site site = force_site_of(target, i);
        vec3 extra = vec3_scale(fall, (site.part->gravity_scale - 1) * site.part->mass);
        force_turn(target, vec3_cross(transform_point(site.place, site.part->centre), extra));
    }
}

/* Dampers come last, so that they see all that they have to balance. */
static void act_on(force_target *target, uint32_t slot) {
    const dynamics *dynamics = target->dynamics;
    const applied_force *applied = dynamics->applied_forces.items;
    uint32_t first = target->body->first_force, end = first;
    if (target->body->scales_gravity)
        scale_gravity(target);
    for (; end < dynamics->applied_forces.count && applied[end].body == slot; end++)
        strike_with(target, &applied[end]);
    damping damping = {0};
    apply_waters(target, &damping);
    resistance resistance;
    resistance_start(&resistance, damping);
    for (uint32_t i = first; i < end; i++)
        resist_with(&resistance, target, &applied[i]);
    resistance_apply(&resistance, target);
}

/* The gyroscopic torque of a body's own rotors. What their momentum has gained as the body turned
 * is taken from the rest, exactly; then so is what they will have gained by the middle of this
 * substep. That is the midpoint rule, which keeps energy. With A w = inverse_inertia (momentum x w)
 * time / 2, the mean spin solves (1 - A) w = spin, and A cubed is -square A. Gives the rate, in
 * rad/s, at which the body nods. */
static float precess(force_target *target) {
    compound *compound = target->body->compound;
    vec3 momentum = quat_rotate(target->pose.rotation, compound->inner_momentum);
    force_turn(target, vec3_sub(compound->paid_in_attempt, momentum));

    vec3 half = vec3_scale(momentum, 0.5f * target->time);
    vec3 own = quat_unrotate(quat_multiply(target->pose.rotation, target->body->principal), half);
    vec3 inverse = target->body->inverse_inertia;
    float square =
        vec3_dot(vec3_multiply(own, own),
                 (vec3){inverse.y * inverse.z, inverse.z * inverse.x, inverse.x * inverse.y});
    vec3 once = symmetric3_apply(target->inverse_inertia, vec3_cross(half, target->twist.spin));
    vec3 twice = symmetric3_apply(target->inverse_inertia, vec3_cross(half, once));
    vec3 mean = vec3_add_scaled(target->twist.spin, vec3_add(once, twice), 1 / (1 + square));
    vec3 ahead = vec3_cross(half, mean);
    force_turn(target, ahead);
    compound->paid_in_attempt = vec3_sub(momentum, ahead);
    return 2 * sqrtf(square) / target->time;
}

bool body_feels_forces(const dynamics *dynamics, const body *body) {
    return dynamics->waters.count || body->scales_gravity || body->first_force != NONE ||
           body_has_drives(body);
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
        act_on(&target, solve->body_slots[index - 1]);
        if (body_has_drives(body)) {
            if (solve->substep == 0)
                body->compound->paid_in_attempt = body->compound->paid_momentum;
            float nod = precess(&target) * solve->substep_time / LONGEST_NOD;
            island_note_error(solve_island(solve, index), JOINTS, nod * nod);
        }
        row->velocity = target.twist.velocity;
        row->spin = target.twist.spin;
    }
}
