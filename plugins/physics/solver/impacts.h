/* The one stage that takes hits, before each substep of an island that is struck. It changes
 * velocities only, starts from no earlier impulse, and leaves none for a later start. */
#ifndef PHYSICS_SOLVER_IMPACTS_H
#define PHYSICS_SOLVER_IMPACTS_H

#include "solver/system.h"

/* The last substep, wave and sweep that something took part in. Each is counted up from one. */
typedef struct visit {
    uint32_t substep, wave, sweep;
} visit;

typedef struct impact_body {
    visit visit;
    uint32_t first_incident; /* in `incident`; its last is before the next body's first */
    float gravity_scale;
    bool is_supported; /* by a contact, so that gravity does not speed it up */
    bool has_moved;
    freedoms head_start; /* its place at time t of the substep is this plus t times its velocity */
    freedoms compressed; /* its velocity as the wave's compression ended */
} impact_body;

/* A row's part in a wave. */
typedef struct impact_row {
    double before, lag; /* its speed, and what gravity adds to that by the time of the hit */
    double restitution; /* zero unless it is hit */
    double compressed_speed, compressed_impulse;
} impact_row;

/* An island that has a constraint which is to be hit in this slice. */
typedef struct struck_island {
    island_contents contents;
    uint32_t first_watched;
    uint64_t work, budget; /* of this slice; see row_system */
    bool may_order;
} struck_island;

/* What one substep's hits did to a constraint. */
typedef struct impact_load {
    solver_constraint source;
    constraint_class type;
    float approach;
    dvec3 linear, angular;
} impact_load;

typedef struct impacts {
    ARRAY(struck_island) islands;
    ARRAY(bool) watched; /* for each of their constraints: whether it may come to be hit */
    ARRAY(impact_load) loads;
    ARRAY(island *) displaced; /* in this substep */

    /* The rest is for one island at a time. */
    row_system system;
    ARRAY(impact_body) bodies;
    ARRAY(visit) constraints;
    ARRAY(impact_row) rows;
    slot_list incident; /* constraints, body by body */

    visit now;
    uint32_t waves_before;                       /* this substep */
    slot_list candidates;                        /* constraints that may be hit in it */
    slot_list reached_constraints, moved_bodies; /* in this substep */
    slot_list hit_constraints, wave_constraints, wave_bodies;
    slot_list sweep_constraints, shaken_bodies;
    double time;               /* s into the substep */
    double fastest, tolerance; /* m/s: this wave's fastest hit, and what it is solved to */
    bool may_order;            /* Newton's method has not been found too dear */
} impacts;

/* strikes.c */

/* Before each attempt, which then has no struck island. */
void impacts_begin(impacts *impacts, solve *solve, heap *heap);
/* Adds the island if any of its constraints is struck. */
void impacts_watch(impacts *impacts, island_contents contents);
/* Takes the hits of the coming substep. Returns whether there were any. */
bool impacts_resolve(impacts *impacts);
/* Once the slice is accepted: adds the impulses to what contacts and joints report. */
void impacts_keep(const impacts *impacts, worker *worker);

/* impacts.c */

/* Gives the system the island's constraints. */
void impacts_load_island(impacts *impacts, const island_contents *contents);
/* Takes the hits that start from the candidates. Returns whether there were any. */
bool impacts_take_hits(impacts *impacts);

/* wave.c */

/* Takes the hits on these constraints at the present time, with all that they shake. */
void wave_run(impacts *impacts, const slot_list *hit_constraints, double fastest);

/* hits.c */

/* Unless it has been, in this substep. */
void impacts_load_body(impacts *impacts, uint32_t index);
/* Gives a constraint its rows, if it has none in this substep. */
system_constraint *impacts_reach(impacts *impacts, uint32_t index);

/* How a row approaches one of its bounds. */
typedef struct approach {
    double speed;        /* the row's own, with its sign */
    double acceleration; /* by gravity */
    double position;     /* at the present time */
    double time;         /* s into the substep at which it hits; INFINITY if it does not */
} approach;

/* At the present time, at the velocities that the bodies had before the present wave. */
approach row_approach(const impacts *impacts, const system_constraint *constraint,
                      const system_row *row);

/* s: hits that are closer together than this are taken as one. */
static inline double impacts_tick(const impacts *impacts) {
    return impacts->system.solve->dynamics->step_time / TICKS_IN_STEP;
}

#endif
