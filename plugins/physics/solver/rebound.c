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
    do
        iterate_braced(run, SOLVE_HITS);
    while (++waves < MOST_WAVES && aim(run, RELAY));
}

static void without_gain(run *run, void (*change)(struct run *)) {
    solve *solve = &run->solve;
    memcpy(solve->earlier, solve->velocities,
           (solve->group->bodies.count + 1) * sizeof *solve->earlier);
    change(run);
    limit_energy(solve);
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
    without_gain(run, brace);
    if (mode == REBOUND_RELAYED && is_hit)
        without_gain(run, relay);
}
