/* Keeps a rebound from adding energy, as Newton's law can when several hits are solved at once.
 *
 * An island that has too much goes back part of the way to the velocities that it had before. Both
 * ends of that way keep its momentum, its joints and its contacts, so every point on it does.
 */
#include "solver/solve.h"

/* Of the energy in the change of velocities: no iteration is exact. */
#define TOLERANCE 0.02

typedef struct energies {
    double at_first;    /* of the step, with the work that gravity has done since */
    double before, now; /* the rebound */
    double stopped;     /* in the change from the first to `before`: what the hits absorbed */
    double change;      /* in that from `before` to `now` */
} energies;

static double kinetic_energy(const body *body, quat axes, twist moving) {
    vec3 spin = quat_unrotate(axes, moving.spin), inverse = body->inverse_inertia;
    double twice = (double)vec3_dot(moving.velocity, moving.velocity) / body->inverse_mass;
    if (!vec3_is_zero(inverse))
        twice += (double)spin.x * spin.x / inverse.x + (double)spin.y * spin.y / inverse.y +
                 (double)spin.z * spin.z / inverse.z;
    return twice / 2;
}

static twist twist_of(const velocity_row *row) {
    return (twist){row->velocity, row->spin};
}

static twist difference(twist a, twist b) {
    return (twist){vec3_sub(a.velocity, b.velocity), vec3_sub(a.spin, b.spin)};
}

static energies measure(const solve *solve, uint32_t first, uint32_t end) {
    vec3 gravity = solve->dynamics->model->settings.gravity;
    energies sum = {0};
    for (uint32_t i = first; i < end; i++) {
        const body *body = solve_body(solve, i);
        twist at_first = {body->velocity, body->spin}, before = twist_of(&solve->earlier[i]),
              now = twist_of(&solve->velocities[i]);
        quat first_axes = quat_multiply(body->rotation, body->principal);
        quat axes = quat_multiply(solve->motions[i].turn, first_axes);
        sum.at_first += kinetic_energy(body, first_axes, at_first) +
                        (double)vec3_dot(gravity, solve->motions[i].shift) / body->inverse_mass;
        sum.before += kinetic_energy(body, axes, before);
        sum.now += kinetic_energy(body, axes, now);
        sum.stopped += kinetic_energy(body, axes, difference(before, at_first));
        sum.change += kinetic_energy(body, axes, difference(now, before));
    }
    return sum;
}

/* The share of the change that may stay. Along the way, the energy is a parabola. */
static float share_allowed(energies sum, bool has_extras) {
    /* A spring or a force adds energy that `at_first` knows nothing of. */
    double most = fmax(sum.at_first, sum.before + (has_extras ? sum.stopped : 0));
    if (!(sum.now > most + TOLERANCE * sum.change && sum.change > 0))
        return 1;
    double slope = sum.now - sum.before - sum.change, room = most - sum.before;
    return (float)((sqrt(slope * slope + 4 * sum.change * room) - slope) / (2 * sum.change));
}

void limit_energy(solve *solve) {
    for (uint32_t first = 1, end; first <= solve->group->bodies.count; first = end) {
        const island *island = solve_island(solve, first);
        end = first + island->bodies.count;
        if (island->restless)
            continue; /* a motor or a moving wall may give it any amount */
        float share = share_allowed(measure(solve, first, end), island_has_extras(island));
        for (uint32_t i = first; share < 1 && i < end; i++) {
            velocity_row *now = &solve->velocities[i];
            twist change = difference(twist_of(now), twist_of(&solve->earlier[i]));
            now->velocity = vec3_sub_scaled(now->velocity, change.velocity, 1 - share);
            now->spin = vec3_sub_scaled(now->spin, change.spin, 1 - share);
        }
    }
}
