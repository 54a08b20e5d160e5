/* Keeps a rebound from adding energy. Newton's law can, when several hits are solved at once, when
 * friction binds, or when a body has turned since its speed was taken.
 *
 * An island that has too much goes back part of the way to the velocities that it had before. Both
 * ends of that way keep its momentum, its joints and its contacts, so every point on it does.
 */
#include "solver/solve.h"

#include <string.h>

typedef struct energies {
    double at_first;    /* of the step, with the work that gravity has done since */
    double before, now; /* the rebound */
    double change;      /* in the change of velocities from `before` to `now` */
} energies;

static double kinetic_energy(const body *body, quat axes, twist moving) {
    vec3 spin = quat_unrotate(axes, moving.spin), inverse = body->inverse_inertia;
    double twice = (double)vec3_dot(moving.velocity, moving.velocity) / body->inverse_mass;
    if (!vec3_is_zero(inverse))
        twice += (double)spin.x * spin.x / inverse.x + (double)spin.y * spin.y / inverse.y +
                 (double)spin.z * spin.z / inverse.z;
    return twice / 2;
}

static twist twist_of(const velocity_row *row, vec3 lag) {
    return (twist){vec3_add(row->velocity, lag), row->spin};
}

static twist difference(twist a, twist b) {
    return (twist){vec3_sub(a.velocity, b.velocity), vec3_sub(a.spin, b.spin)};
}

static energies measure(const solve *solve, uint32_t first, uint32_t end) {
    vec3 gravity = solve->dynamics->model->settings.gravity;
    vec3 lag = vec3_scale(gravity, solve->substep_time / 2); /* of velocities behind positions */
    energies sum = {0};
    for (uint32_t i = first; i < end; i++) {
        const body *body = solve_body(solve, i);
        twist at_first = {vec3_add(body->velocity, lag), body->spin},
              before = twist_of(&solve->earlier[i], lag),
              now = twist_of(&solve->velocities[i], lag);
        quat first_axes = quat_multiply(body->rotation, body->principal);
        quat axes = quat_multiply(solve->motions[i].turn, first_axes);
        sum.at_first += kinetic_energy(body, first_axes, at_first) +
                        (double)vec3_dot(gravity, solve->motions[i].shift) / body->inverse_mass;
        sum.before += kinetic_energy(body, axes, before);
        sum.now += kinetic_energy(body, axes, now);
        sum.change += kinetic_energy(body, axes, difference(now, before));
    }
    return sum;
}

/* The share of the change that may stay. Along the way, the energy is a parabola. */
static float share_allowed(energies sum) {
    /* `before` is the greater if a spring or a force has done enough work. */
    double most = fmax(sum.at_first, sum.before);
    if (!(sum.now > most && sum.change > 0))
        return 1;
    double slope = sum.now - sum.before - sum.change, room = most - sum.before;
    return (float)((sqrt(slope * slope + 4 * sum.change * room) - slope) / (2 * sum.change));
}

/* The first body from `first` on whose island is limited, or else one past the last. */
static uint32_t next_limited(const solve *solve, uint32_t first) {
    while (first <= solve->group->bodies.count && !island_is_limited(solve_island(solve, first)))
        first += solve_island(solve, first)->bodies.count;
    return first;
}

void energy_remember(solve *solve) {
    for (uint32_t first = 1; (first = next_limited(solve, first)) <= solve->group->bodies.count;) {
        uint32_t count = solve_island(solve, first)->bodies.count;
        memcpy(solve->earlier + first, solve->velocities + first, count * sizeof(velocity_row));
        first += count;
    }
}

void energy_limit(solve *solve) {
    for (uint32_t first = 1; (first = next_limited(solve, first)) <= solve->group->bodies.count;) {
        const island *island = solve_island(solve, first);
        uint32_t end = first + island->bodies.count;
        float excess = 1 - share_allowed(measure(solve, first, end));
        for (uint32_t i = first; excess > 0 && i < end; i++) {
            velocity_row *now = &solve->velocities[i];
            const velocity_row *before = &solve->earlier[i];
            now->velocity =
                vec3_add_scaled(now->velocity, vec3_sub(before->velocity, now->velocity), excess);
            now->spin = vec3_add_scaled(now->spin, vec3_sub(before->spin, now->spin), excess);
        }
        first = end;
    }
}
