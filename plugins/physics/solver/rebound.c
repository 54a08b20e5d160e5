/* Gives bouncy hits their speed back, once the substeps have stopped them dead.
 *
 * Only velocities change, so nothing can rebound through a wall. Each point that was hit is to part
 * at its restitution times the speed at which it came (Newton's law). The group's rebound_mode says
 * how much else takes part.
 */
#include "solver/passes.h"

#include <string.h>

enum {
    LONE_ROUNDS = 6, /* so that a flat landing leaves flat */
    BRACED_ROUNDS = 8,
    DIRECT_INTERVAL = 4, /* rounds, between those with the direct solvers */
    MOST_WAVES = 32      /* in a step; what is left is the next step's hit */
};

/* Of the energy in its change of velocities: how much a relay may seem to gain, since the rebound
 * that it is compared with is not exact either. */
#define RELAY_TOLERANCE 0.02

static void iterate_braced(run *run, rebound_stage stage) {
    run->solve.stage = stage;
    for (int round = 0; round < BRACED_ROUNDS; round++) {
        bool is_direct = round % DIRECT_INTERVAL == 0;
        if (is_direct)
            machines_solve(&run->solve, run->worker, true);
        over_links(run, JOINT_LINKS, RELAX);
        if (is_direct && stage == SOLVE_HITS && run->solve.group->is_squeezed)
            squeeze_solve(&run->solve, run->worker, REBOUND);
        over_links(run, CONTACT_LINKS, REBOUND);
    }
}

/* Iteration is slow to carry a heavy body's blow through a light one. So the blow is first guessed,
 * as the restitution times the impulse that stopped it (Poisson's law), and held while the supports
 * take it up. */
static void brace(run *run) {
    run->solve.stage = GUESS_HITS;
    over_links(run, CONTACT_LINKS, REBOUND);
    iterate_braced(run, HOLD_HITS);
    iterate_braced(run, SOLVE_HITS);
}

static double kinetic_energy(const body *body, quat rotation, vec3 velocity, vec3 spin) {
    vec3 own = quat_unrotate(quat_multiply(rotation, body->principal), spin);
    vec3 inverse = body->inverse_inertia;
    double twice = (double)vec3_dot(velocity, velocity) / body->inverse_mass;
    if (!vec3_is_zero(inverse))
        twice += (double)own.x * own.x / inverse.x + (double)own.y * own.y / inverse.y +
                 (double)own.z * own.z / inverse.z;
    return twice / 2;
}

/* Over both what the step began with and what the braced rebound left: the first knows nothing of
 * motors and forces, and the second is only as good as its iteration. */
static bool has_gained_energy(const solve *solve, const velocity_row *braced) {
    vec3 gravity = solve->dynamics->model->settings.gravity;
    double at_first = 0, when_braced = 0, now = 0, change = 0;
    for (uint32_t i = 1; i <= solve->group->bodies.count; i++) {
        const body *body = solve_body(solve, i);
        const velocity_row *is = &solve->velocities[i], *was = &braced[i];
        quat rotation = quat_multiply(solve->motions[i].turn, body->rotation);
        at_first += kinetic_energy(body, body->rotation, body->velocity, body->spin) +
                    (double)vec3_dot(gravity, solve->motions[i].shift) / body->inverse_mass;
        when_braced += kinetic_energy(body, rotation, was->velocity, was->spin);
        now += kinetic_energy(body, rotation, is->velocity, is->spin);
        change += kinetic_energy(body, rotation, vec3_sub(is->velocity, was->velocity),
                                 vec3_sub(is->spin, was->spin));
    }
    return !(now <= fmax(at_first, when_braced) + RELAY_TOLERANCE * change);
}

/* Whether the pass found any point to send back. */
static bool aim(run *run, link_pass pass) {
    atomic_store_explicit(&run->solve.bounces, false, memory_order_relaxed);
    over_links(run, CONTACT_LINKS, pass);
    return atomic_load_explicit(&run->solve.bounces, memory_order_relaxed);
}

/* Bouncy bodies that touch do not take a hit as one: each hands it to the next, as in a Newton's
 * cradle. So what passed between them in this step is taken back, and then whichever are closing
 * rebound, in waves (Smith, Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on Simultaneous
 * Impact", 2012). Friction is not taken back, so the result is dropped if it has gained energy. */
static void relay(run *run) {
    solve *solve = &run->solve;
    velocity_row braced[MOST_BRACED + 1];
    size_t size = (solve->group->bodies.count + 1) * sizeof *braced;
    memcpy(braced, solve->velocities, size);
    over_links(run, CONTACT_LINKS, RELEASE);
    int waves = 0;
    do
        iterate_braced(run, SOLVE_HITS);
    while (++waves < MOST_WAVES && aim(run, RELAY));
    if (has_gained_energy(solve, braced))
        memcpy(solve->velocities, braced, size);
}

void rebound(run *run) {
    rebound_mode mode = run->solve.group->rebound;
    if (!atomic_load_explicit(&run->solve.bounces, memory_order_relaxed))
        return;
    bool is_hit = aim(run, AIM);
    if (mode == REBOUND_LONE) {
        run->solve.stage = SOLVE_HITS;
        for (int round = 0; is_hit && round < LONE_ROUNDS; round++)
            over_links(run, CONTACT_LINKS, REBOUND);
        return;
    }
    /* Hit or not: this moves joints a little, so it must not hang on the group's other islands. */
    brace(run);
    if (mode == REBOUND_RELAYED && is_hit)
        relay(run);
}
