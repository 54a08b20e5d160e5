/* Gives an island the substeps that it needs.
 *
 * A contact's stiffness comes from the mass of its own two bodies and goes with the square of the
 * substep rate. A light or tiny body under a load would be crushed at the base rate, so its island,
 * and no other, takes more.
 */
#include "solver/solve.h"

enum {
    SUBSTEP_BUDGET = 32768, /* an island's links times its substeps, beyond the base */
    MOST_TAUT_SUBSTEPS = 32,
    STEPS_TO_RISE = 6, /* a briefer overload is an impact */
    STEPS_TO_FALL = 90
};

#define FINEST_SAG 2e-4f /* m: no goal is finer */
/* Substeps for each unit of the square root of a squeeze's ratio of masses. */
#define SQUEEZE_SUBSTEPS 1.5f
/* A large heap's load counts as at most its heaviest body times this over its count of bodies, and
 * at least twice that body: its depth alone is no reason to slow it. */
#define LOAD_ALLOWANCE 1024.0f
#define LEAST_GRAVITY 1.0f /* m/s²: for loads in a world without any */

static uint32_t base_substeps(const dynamics *dynamics) {
    return (uint32_t)dynamics->tuning.substeps;
}

/* Few different counts keep islands in the same groups: 4, 6, 8, 12, 16, 24 and so on. */
static uint32_t round_up(float substeps) {
    uint32_t count = BASE_SUBSTEPS;
    while (count < MOST_SUBSTEPS && (float)(count + 1) <= substeps)
        count += count % 3 ? count / 2 : count / 3;
    return count;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

void island_choose_substeps(const dynamics *dynamics, island *island) {
    uint32_t wanted = island->level;
    if (island->squeeze > 0)
        wanted = larger(wanted, round_up(SQUEEZE_SUBSTEPS * sqrtf(island->squeeze)));
    if (wanted > base_substeps(dynamics)) {
        uint32_t affordable = SUBSTEP_BUDGET / (island->contact_count + island->joint_count +
                                                island->direct_count + 1);
        wanted = wanted <= affordable ? wanted : affordable / BASE_SUBSTEPS * BASE_SUBSTEPS;
    }
    uint32_t least = base_substeps(dynamics) * (island->strained ? 2 : 1);
    island->substeps = larger(wanted, least < MOST_SUBSTEPS ? least : MOST_SUBSTEPS);
}

float substeps_sag_per_load(const dynamics *dynamics) {
    float period =
        dynamics->step_time / (dynamics->tuning.substeps * dynamics->tuning.contact_stiffness);
    return period * period;
}

static void want(island *island, uint32_t substeps) {
    unsigned known = atomic_load_explicit(&island->wanted_substeps, memory_order_relaxed);
    while (known < substeps &&
           !atomic_compare_exchange_weak(&island->wanted_substeps, &known, substeps))
        continue;
}

void substeps_weigh_contact(const solve *solve, const solver_link *link, float force) {
    island *island = solve_island(solve, link->b);
    const inertia_row *a = &solve->inertias[link->a], *b = &solve->inertias[link->b];
    float gravity = maximum(vec3_length(solve->dynamics->model->settings.gravity), LEAST_GRAVITY);
    float borne = minimum(
        island->mass, island->heaviest * maximum(LOAD_ALLOWANCE / (float)island->bodies.count, 2));
    float load = minimum(force, borne * gravity) * maximum(a->inverse_mass, b->inverse_mass);
    float sag = load * solve->sag_per_load;
    if (!link->a)
        sag /= FOOTING_STIFFNESS * FOOTING_STIFFNESS;
    float radius = minimum(a->inner_radius, b->inner_radius);
    if (radius == 0)
        return; /* a particle cannot be crushed */
    float goal = clamp(GOAL_SAG * radius, FINEST_SAG, 0.5f * DEEPEST_SAG);
    float height =
        island_is_column(island) ? minimum(load / gravity, (float)island->bodies.count) : 0;
    float sway = height * height * sag / (SAFE_SWAY * radius);
    float excess = maximum(sag > minimum(WORST_SAG * radius, DEEPEST_SAG) ? sag / goal : 0, sway);
    if (excess > 1) {
        want(island, round_up(solve->dynamics->tuning.substeps * sqrtf(excess)));
        atomic_store_explicit(&island->overloaded, true, memory_order_relaxed);
    }
}

void substeps_follow(const solve *solve, uint32_t body, float frequency) {
    float substeps = minimum(frequency * solve->dynamics->step_time, MOST_TAUT_SUBSTEPS);
    if (!(substeps > solve->dynamics->tuning.substeps))
        return;
    want(solve_island(solve, body), round_up(substeps));
    atomic_store_explicit(&solve_island(solve, body)->taut, true, memory_order_relaxed);
}

static void set_level(dynamics *dynamics, const island *island, uint32_t level) {
    for (uint32_t i = 0; i < island->bodies.count; i++) {
        body *body = body_at(dynamics, dynamics->plan.bodies.items[island->bodies.first + i]);
        body->substeps = (uint8_t)level;
        body->strain = 0;
    }
    dynamics->plan.stale = true;
}

static void adapt(dynamics *dynamics, island *island) {
    uint32_t wanted = atomic_load_explicit(&island->wanted_substeps, memory_order_relaxed);
    bool taut = atomic_load_explicit(&island->taut, memory_order_relaxed);
    bool overloaded = atomic_load_explicit(&island->overloaded, memory_order_relaxed);
    int strain = 0;
    if ((taut || overloaded) && wanted > island->level)
        strain = taut ? STEPS_TO_RISE : (island->strain > 0 ? island->strain : 0) + 1;
    else if (island->level && 2 * wanted <= island->level)
        strain = (island->strain < 0 ? island->strain : 0) - 1;

    if (strain >= STEPS_TO_RISE || strain <= -STEPS_TO_FALL)
        set_level(dynamics, island, wanted > base_substeps(dynamics) ? wanted : 0);
    else if (strain != island->strain)
        body_at(dynamics, dynamics->plan.bodies.items[island->bodies.first])->strain =
            (int8_t)strain;
    island->strain = strain;
}

void substeps_adapt(dynamics *dynamics) {
    FOR_EACH (island, dynamics->plan.islands) {
        adapt(dynamics, island);
    }
}
