#include "forces/kind.h"

#include "solver/effort.h"

/* Radians a substep: a gyroscope whose nutation is faster than this yields to a steady torque. */
#define LONGEST_NUTATION 0.35f

static force_site site_of(const force_target *target, const applied_force *applied) {
    return force_site_of(target, membership_of(target->dynamics, applied->part).member);
}

static void apply_explicit(force_target *target, const applied_force *applied) {
    const force *force = force_of(target->dynamics, applied);
    if (force_kind_of(force)->make_damper)
        return;
    force_site site = site_of(target, applied);
    if (force_kind_of(force)->apply) {
        force_kind_of(force)->apply(target, &site, force);
        return;
    }
    force_add_impulse(target, vec3_scale(vec3_load(applied->wrench.force), target->time),
                      transform_point(site.place, site.part->centre));
    force_add_angular_impulse(target, vec3_scale(vec3_load(applied->wrench.torque), target->time));
}

static void add_damper(resistance *resistance, const force_target *target,
                       const applied_force *applied) {
    const force *force = force_of(target->dynamics, applied);
    if (!force_kind_of(force)->make_damper)
        return;
    force_site site = site_of(target, applied);
    damper damper;
    if (force_kind_of(force)->make_damper(target, &site, force, &damper))
        resistance_add(resistance, target, &damper);
}

/* The integrator has already applied unscaled gravity, and then damping. This adds the difference
 * that the parts' gravity scales make. */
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
        force_add_angular_impulse(
            target, vec3_cross(transform_point(site.place, site.part->centre), extra));
    }
}

/* Dampers come last, because they are solved implicitly from the velocity that all the other forces
 * leave. */
static void act_on(force_target *target, uint32_t slot) {
    const dynamics *dynamics = target->dynamics;
    const applied_force *applied = dynamics->applied_forces.items;
    uint32_t first = target->body->first_force, end = first;
    if (target->body->scales_gravity)
        scale_gravity(target);
    for (; end < dynamics->applied_forces.count && applied[end].body == slot; end++)
        apply_explicit(target, &applied[end]);
    damping damping = {0};
    apply_waters(target, &damping);
    resistance resistance;
    resistance_start(&resistance, damping);
    for (uint32_t i = first; i < end; i++)
        add_damper(&resistance, target, &applied[i]);
    resistance_apply(&resistance, target);
}

/* The gyroscopic torque of a body's own rotors. Turning the body changes the rotors' angular
 * momentum in world axes, and the body takes the opposite change: first exactly, for the turn so
 * far, and then as predicted for the middle of this substep. That is the midpoint rule, which keeps
 * energy. With A w = inverse_inertia (momentum x w) time / 2, the mean spin solves (1 - A) w =
 * spin, and A cubed is -square A. Returns the rate of nutation, in rad/s. */
static float precess(force_target *target) {
    compound *compound = target->body->compound;
    vec3 momentum = quat_rotate(target->pose.rotation, compound->inner_momentum);
    force_add_angular_impulse(target, vec3_sub(compound->paid_in_attempt, momentum));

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
    force_add_angular_impulse(target, ahead);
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
            float nutation = precess(&target) * solve->substep_time / LONGEST_NUTATION;
            island_note_error(solve_island(solve, index), JOINTS, nutation * nutation);
        }
        row->velocity = target.twist.velocity;
        row->spin = target.twist.spin;
    }
}
