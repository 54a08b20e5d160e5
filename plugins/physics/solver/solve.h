/* One group's step, as its kernels see it.
 *
 * The solver takes several substeps, each with one pass that solves and one that relaxes. The first
 * treats constraints as stiff, damped springs, and so undoes drift; the second, once positions have
 * moved, takes out the speed that this added. The method is Erin Catto's "soft step" (Solver2D,
 * 2024).
 */
#ifndef PHYSICS_SOLVER_SOLVE_H
#define PHYSICS_SOLVER_SOLVE_H

#include "dynamics/state.h"

#include <assert.h>

/* A contact with something immovable has this many times the natural frequency of any other. */
#define STATIC_STIFFNESS 1.5f

typedef struct velocity_row {
    ROW vec3 velocity;
    float unused;
    vec3 spin;
    float also_unused;
} velocity_row;

/* Since the slice began. */
typedef struct motion_row {
    ROW vec3 shift;
    float leverage; /* its island's */
    quat turn;
} motion_row;

/* In world axes as the step began or, for a slender body, as it lies now. */
typedef struct inertia_row {
    ROW symmetric3 inverse_inertia;
    float inverse_mass, inner_radius;
} inertia_row;

/* Zero unless the body is slender. */
typedef struct swing_row {
    ROW vec3 axis; /* its long one, as the step began */
    float unused;
    vec3 swing; /* what that has changed by since */
    float also_unused;
} swing_row;

/* A body with the joints that have been eliminated into it. See lanes/articulation_sweeps.c. */
typedef struct articulated_body {
    ROW symmetric3 linear; /* its velocity for a unit push */
    symmetric3 angular;    /* its spin for a unit twist */
    mat3 mixed;            /* its velocity for a unit twist */
    twist change;          /* of its velocities, from those joints */
    ROW vec3 push;         /* this and the next are the impulse of the joints substituted so far */
    float unused;
    vec3 twist;
} articulated_body;

/* See articulations.c. */
typedef struct articulation_sweep {
    uint32_t count; /* so far in this pass */
    bool is_relaxing, has_unsettled;
} articulation_sweep;

typedef struct softness {
    float rate;       /* 1/s: the speed of correction, for each unit of error */
    float compliance; /* compliance, as a share of the constraint's own inverse mass */
} softness;

/* One batch, and the constraints in its lanes. */
typedef struct constraint_batch {
    void *lanes;
    const solver_constraint *constraints;
    uint32_t count;
} constraint_batch;

typedef struct solve {
    dynamics *dynamics;
    const group *group;
    const uint32_t *body_slots, *body_islands; /* for body 1 onward */
    char *batches[CONSTRAINT_CLASSES];

    velocity_row *velocities;
    velocity_row *displacements; /* in a group that depenetrates */
    motion_row *motions;
    inertia_row *inertias;
    swing_row *swings;    /* in a group that has slender bodies */
    motion_row *foreseen; /* these two in a group that articulates */
    articulated_body *articulated;
    void *body_batches;

    slice slice;
    float substep_time, substep_rate; /* s, and its inverse */
    uint32_t substep;
    softness contact, static_contact, joint;
    articulation_sweep sweep;
    bool was_displaced; /* in this substep, other than by the lanes */
    bool adds_to_loads; /* that contacts and joints report, which otherwise it replaces */
    bool has_rejected;  /* islands, whose results must not be stored */
} solve;

/* Does the batches from `first` up to `end`. */
typedef void kernel(solve *solve, worker *worker, uint32_t first, uint32_t end);

/* In the order of a slice. Joints have none for overlap. */
typedef enum solver_pass {
    PREPARE,
    DEPENETRATE,
    HIDE_OVERLAP,
    FOLLOW,
    WARM,
    SOLVE,
    SWING,
    RELAX,
    RESTORE_OVERLAP,
    STORE,
    PASS_COUNT
} solver_pass;

typedef struct constraint_kernels {
    uint32_t kind_count;
    bool mixes_kinds; /* in one batch, which is then of the greatest */
    size_t (*batch_size)(uint32_t kind);
    kernel *passes[PASS_COUNT];
} constraint_kernels;

typedef struct body_kernels {
    size_t batch_size;
    kernel *load, *displace, *accelerate, *foresee, *advance, *turn_inertia, *swing;
} body_kernels;

/* In the order of a slice. Each is for all of a group's articulated batches, on one thread. */
typedef struct articulation_kernels {
    size_t (*batch_size)(uint32_t kind);
    kernel *prepare, *measure, *eliminate, *substitute, *review, *conclude;
} articulation_kernels;

typedef struct kernels {
    uint32_t lanes;
    const body_kernels *bodies;
    const constraint_kernels *constraints[CONSTRAINT_CLASSES];
    const articulation_kernels *articulations;
} kernels;

/* For constraints that are solved one at a time. */
extern const kernels scalar_kernels;

/* NULL for a width that this processor lacks. */
const kernels *kernels_for(cairn_simd simd);
/* The world's, or narrower ones if no more than `breadth` things can be done at once. */
const kernels *kernels_for_breadth(const dynamics *dynamics, uint32_t breadth);

/* islands.c */
void islands_find(dynamics *dynamics);
/* After a step: stops depenetrating the islands that no longer overlap, or are out of steps. */
void islands_end_depenetration(dynamics *dynamics);

/* plan.c */
void plan_update(dynamics *dynamics);
/* Raises the efforts of the islands that are still marked as rejected, and leaves jobs for those
 * alone. Returns whether there are any. */
bool plan_again(dynamics *dynamics);

/* colouring.c */
/* Also picks its kernels. */
void group_colour(const dynamics *dynamics, worker *worker, group *group);

/* articulation_order.c */

/* Sorts the group's hard joints into the end of its colouring. Returns how many rounds they take.
 */
uint32_t articulations_order(worker *worker, group *group);
/* Then, on the same worker: adds their spans. They start at `first`. */
void articulations_cut_spans(const worker *worker, group *group, uint32_t first);

/* solve.c */
void solve_islands(dynamics *dynamics);

/* locks.c: for the group's bodies, counted from 0. */
kernel hold_locks, hold_inertias;

/* finish.c: moves the group's bodies, counted from 0, to where the substeps left them. */
kernel finish_bodies;

/* Among the awake; zero for a body that the solver does not move. */
static inline uint32_t place_of(const dynamics *dynamics, uint32_t body) {
    uint32_t place = body == NONE ? 0 : dynamics->awake_places.items[body];
    return dynamics->plan.nodes.items[place].inverse_mass > 0 ? place : 0;
}

static inline size_t lines_for(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE;
}

static inline constraint_batch solve_batch(const solve *solve, constraint_class type,
                                           uint32_t index) {
    const colouring *all = &solve->group->colourings[type];
    constraint_span span = all->spans[index];
    return (constraint_batch){solve->batches[type] + (size_t)span.line * CACHE_LINE,
                              all->sorted + span.first, span.count};
}

/* s since the slice began, as the present substep does. */
static inline float solve_time(const solve *solve) {
    return (float)solve->substep * solve->substep_time;
}

static inline bool solve_is_ending(const solve *solve) {
    return solve->substep + 1 == solve->slice.substeps;
}

static inline body *solve_body(const solve *solve, uint32_t index) {
    return body_at(solve->dynamics, solve->body_slots[index - 1]);
}

/* How many springs share a body. None share body 0, which they cannot move. */
static inline float solve_springs(const solve *solve, uint32_t index) {
    const dynamics *dynamics = solve->dynamics;
    if (!index)
        return 0;
    uint32_t place = dynamics->awake_places.items[solve->body_slots[index - 1]];
    return (float)dynamics->plan.nodes.items[place].springs;
}

static inline island *solve_island(const solve *solve, uint32_t body) {
    return &solve->dynamics->plan.islands.items[solve->body_islands[body - 1]];
}

static inline island *constraint_island(const solve *solve, const solver_constraint *constraint) {
    return solve_island(solve, constraint->b ? constraint->b : constraint->a);
}

static inline bool constraint_is_kept(const solve *solve, const solver_constraint *constraint) {
    return !solve->has_rejected || !constraint_island(solve, constraint)->is_rejected;
}

#endif
