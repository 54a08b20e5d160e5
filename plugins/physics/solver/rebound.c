/* Gives bouncy hits their speed back, once the substeps have stopped them dead.
 *
 * Only velocities change, so nothing can rebound through a wall. Each point that was hit is to part
 * at its restitution times the speed at which it came (Newton's law). The group's rebound_mode says
 * how much else takes part.
 */
#include "solver/passes.h"

enum {
    ROUNDS = 8,          /* so that a flat landing leaves flat */
    DIRECT_INTERVAL = 4, /* rounds, between those with the direct solvers */
    MOST_WAVES = 32      /* in a step; what is left is the next step's hit */
};

static void iterate(run *run, rebound_stage stage, bool grips) {
    solve *solve = &run->solve;
    bool is_braced = solve->group->rebound != REBOUND_LONE;
    solve->stage = stage;
    for (int left = ROUNDS; left; left--) {
        bool is_direct = is_braced && left % DIRECT_INTERVAL == 0;
        solve->last_round = left == 1;
        solve->grips = grips && left <= GRIP_ROUNDS;
        if (is_direct)
            machines_solve(solve, run->worker, true);
        if (is_braced)
            over_links(run, JOINT_LINKS, RELAX);
        if (is_direct && stage == SOLVE_HITS && solve->group->is_squeezed)
            squeeze_solve(solve, run->worker, REBOUND);
        over_links(run, CONTACT_LINKS, REBOUND);
    }
}

/* Iteration is slow to carry a heavy body's blow through a light one. So the blow is first guessed,
 * as the restitution times the impulse that stopped it (Poisson's law), and held while the supports
 * take it up. */
static void guess(run *run) {
    run->solve.stage = GUESS_HITS;
    run->solve.grips = false;
    over_links(run, CONTACT_LINKS, REBOUND);
    iterate(run, HOLD_HITS, false);
}

/* Whether the pass found any point to send back. */
static bool aim(run *run, link_pass pass) {
    atomic_store_explicit(&run->solve.bounces, false, memory_order_relaxed);
    over_links(run, CONTACT_LINKS, pass);
    return atomic_load_explicit(&run->solve.bounces, memory_order_relaxed);
}

/* Lively bodies that touch do not take a hit as one: each hands it to the next, as in a Newton's
 * cradle. So what passed between them in this step is taken back, and then whichever are closing
 * rebound, in waves (Smith, Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on Simultaneous
 * Impact", 2012). */
static void relay(run *run) {
    over_links(run, CONTACT_LINKS, RELEASE);
    int waves = 0;
    do {
        energy_remember(&run->solve);
        iterate(run, SOLVE_HITS, false);
        energy_limit(&run->solve);
    } while (++waves < MOST_WAVES && aim(run, RELAY));
}

void rebound(run *run) {
    solve *solve = &run->solve;
    rebound_mode mode = solve->group->rebound;
    if (!atomic_load_explicit(&solve->bounces, memory_order_relaxed))
        return;
    bool is_hit = aim(run, AIM);
    /* Bracing moves joints a little, so it must not hang on hits in the group's other islands. */
    if (!is_hit && mode == REBOUND_LONE)
        return;
    energy_remember(solve);
    if (mode >= REBOUND_GUESSED)
        guess(run);
    iterate(run, SOLVE_HITS, true);
    energy_limit(solve);
    if (is_hit && mode == REBOUND_RELAYED)
        relay(run);
}
