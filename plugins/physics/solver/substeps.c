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

static float gravity_of(const dynamics *dynamics) {
    return maximum(vec3_length(dynamics->model->settings.gravity), LEAST_GRAVITY);
}

/* Above one, a column so many bodies high, whose lowest contact sags so, may buckle. */
static float sway(float height, float sag, float radius) {
    return height * height * sag / (SAFE_SWAY * radius);
}

/* The substeps that divide a sag or a stretch by `excess`. */
static uint32_t substeps_for(const dynamics *dynamics, float excess) {
    return round_up(dynamics->tuning.substeps * sqrtf(excess));
}

/* A tower of small parts would buckle in the steps that it takes to measure its load. */
static uint32_t foresee_tower(const dynamics *dynamics, const island *island) {
    if (island->footing_count != 1 || !island_is_column(island))
        return 0;
    float height = island->mass / island->heaviest;
    float sag = height * gravity_of(dynamics) *
                substeps_sag_per_load(dynamics, dynamics->tuning.contact_stiffness);
    float excess = sway(height, sag, island->thinnest);
    return excess > 1 ? substeps_for(dynamics, excess) : 0;
}

void island_choose_substeps(const dynamics *dynamics, island *island) {
    uint32_t wanted = larger(island->need.level, foresee_tower(dynamics, island));
    if (island->squeeze > MILD_SQUEEZE)
        wanted = larger(wanted, round_up(SQUEEZE_SUBSTEPS * sqrtf(island->squeeze)));
    if (wanted > base_substeps(dynamics)) {
        uint32_t affordable = SUBSTEP_BUDGET / (island->contact_count + island->joint_count +
                                                island->direct_count + 1);
        wanted = wanted <= affordable ? wanted : affordable / BASE_SUBSTEPS * BASE_SUBSTEPS;
    }
    uint32_t least = base_substeps(dynamics) * (island->strained ? 2 : 1);
    island->substeps = larger(wanted, least < MOST_SUBSTEPS ? least : MOST_SUBSTEPS);
}

float substeps_sag_per_load(const dynamics *dynamics, float stiffness) {
    float period = dynamics->step_time / (dynamics->tuning.substeps * stiffness);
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
    float gravity = gravity_of(solve->dynamics);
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
    float excess = maximum(sag > minimum(WORST_SAG * radius, DEEPEST_SAG) ? sag / goal : 0,
                           sway(height, sag, radius));
    if (excess > 1)
        want(island, substeps_for(solve->dynamics, excess));
}

/* With no contact to have struck it, the load is no passing one. */
void substeps_weigh_joint(const solve *solve, const solver_link *link, float share) {
    island *island = solve_island(solve, link->b ? link->b : link->a);
    want(island, substeps_for(solve->dynamics, share / GOAL_STRETCH));
    if (!island->contact_count)
        atomic_store_explicit(&island->urgent, true, memory_order_relaxed);
}

void substeps_follow(const solve *solve, uint32_t body, float frequency) {
    float substeps = minimum(frequency * solve->dynamics->step_time, MOST_TAUT_SUBSTEPS);
    if (!(substeps > solve->dynamics->tuning.substeps))
        return;
    want(solve_island(solve, body), round_up(substeps));
    atomic_store_explicit(&solve_island(solve, body)->urgent, true, memory_order_relaxed);
}

static body *island_body(const dynamics *dynamics, const island *island, uint32_t index) {
    return body_at(dynamics, dynamics->plan.bodies.items[island->bodies.first + index]);
}

static void set_level(dynamics *dynamics, const island *island, uint32_t level) {
    for (uint32_t i = 0; i < island->bodies.count; i++)
        island_body(dynamics, island, i)->need =
            (substep_need){.level = (uint8_t)(level > base_substeps(dynamics) ? level : 0)};
    dynamics->plan.stale = true;
}

/* The level rises to what several steps in a row have all asked for, which leaves impacts out. */
static void adapt(dynamics *dynamics, island *island) {
    uint32_t wanted = atomic_load_explicit(&island->wanted_substeps, memory_order_relaxed);
    bool urgent = atomic_load_explicit(&island->urgent, memory_order_relaxed);
    substep_need was = island->need, now = {.level = was.level};
    if (wanted > larger(was.level, base_substeps(dynamics))) {
        bool goes_on = was.strain > 0 && !urgent;
        now.strain = (int8_t)(urgent ? STEPS_TO_RISE : goes_on ? was.strain + 1 : 1);
        now.pending = (uint8_t)(goes_on && was.pending < wanted ? was.pending : wanted);
    } else if (was.level && 2 * wanted <= was.level) {
        now.strain = (int8_t)((was.strain < 0 ? was.strain : 0) - 1);
    }

    island->need = now;
    if (now.strain >= STEPS_TO_RISE || now.strain <= -STEPS_TO_FALL) {
        set_level(dynamics, island, now.strain > 0 ? now.pending : wanted);
    } else if (now.strain || was.strain) {
        island_body(dynamics, island, 0)->need.strain = now.strain;
        island_body(dynamics, island, 0)->need.pending = now.pending;
    }
}

void substeps_adapt(dynamics *dynamics) {
    FOR_EACH (island, dynamics->plan.islands) {
        adapt(dynamics, island);
    }
}
