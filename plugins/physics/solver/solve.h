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

/* A contact with something immovable has this many times the natural frequency of any other. */
#define FOOTING_STIFFNESS 1.5f

typedef struct velocity_row {
    ROW vec3 velocity;
    float unused;
    vec3 spin;
    float also_unused;
} velocity_row;

/* Since the step began. */
typedef struct motion_row {
    ROW vec3 shift;
    float unused;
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

typedef struct softness {
    float rate; /* 1/s: the speed of correction, for each unit of error */
    float give; /* compliance, as a share of the constraint's own inverse mass */
} softness;

typedef struct batched_links {
    const solver_link *links;
    const link_span *spans;
    char *batches;
} batched_links;

/* One batch, and the links in its lanes. */
typedef struct link_batch {
    void *lanes;
    const solver_link *links;
    uint32_t count;
} link_batch;

/* Of a repeated pass, the last rounds, which alone have friction. Earlier it would answer the
 * wobble of a hit that is not yet shared among its points, and send a level landing sideways. */
enum { GRIP_ROUNDS = 3 };

/* What a REBOUND pass does with the points that were hit. */
typedef enum rebound_stage { GUESS_HITS, HOLD_HITS, SOLVE_HITS } rebound_stage;

typedef struct solve {
    dynamics *dynamics;
    const group *group;
    const uint32_t *body_slots, *body_islands; /* for body 1 onward */
    batched_links links[LINK_TYPES];

    velocity_row *velocities;
    velocity_row *displacements; /* in a group that is easing */
    velocity_row *earlier;       /* in one that has limited islands: theirs, before a rebound */
    motion_row *motions;
    inertia_row *inertias;
    swing_row *swings; /* in a group that has slender bodies */
    void *body_batches;

    float substep_time, substep_rate; /* s, and its inverse */
    uint32_t substep;
    bool last_round;                  /* of a pass that is repeated */
    bool grips;                       /* it is a round with friction */
    softness contact, footing, joint; /* a footing is a contact with something immovable */
    float sag_per_load, stretch_per_load;
    rebound_stage stage;
    atomic_bool bounces; /* some contact may rebound */
} solve;

/* Does the batches from `first` up to `end`. */
typedef void kernel(solve *solve, worker *worker, uint32_t first, uint32_t end);

/* In the order of a step. Joints have none of those that ease or rebound. */
typedef enum link_pass {
    PREPARE,
    EASE,
    FORGIVE,
    WARM,
    SOLVE,
    SWING,
    RELAX,
    RECALL,
    FORGET,
    AIM,
    REBOUND,
    RELEASE,
    RELAY,
    STORE,
    PASS_COUNT
} link_pass;

typedef struct link_kernels {
    uint32_t kind_count;
    bool mixes_kinds; /* in one batch, which is then of the greatest */
    size_t (*batch_size)(uint32_t kind);
    kernel *passes[PASS_COUNT];
} link_kernels;

typedef struct body_kernels {
    size_t batch_size;
    kernel *load, *displace, *accelerate, *advance, *turn_inertia, *swing;
} body_kernels;

typedef struct kernels {
    uint32_t lanes;
    const body_kernels *bodies;
    const link_kernels *links[LINK_TYPES];
} kernels;

/* For links that are solved one at a time. */
extern const kernels scalar_kernels;

/* NULL for a width that this processor lacks. */
const kernels *kernels_for(cairn_simd simd);

/* islands.c */
void islands_find(dynamics *dynamics);
/* After a step: ends the easing of those that no longer overlap, or have had their time. */
void islands_count_down(dynamics *dynamics);

/* plan.c */
void plan_update(dynamics *dynamics);

/* colouring.c */
void group_colour(dynamics *dynamics, worker *worker, group *group);

/* substeps.c */

/* A contact is overloaded when it sags by more than a share of the thinner body's inner radius, or
 * by more than so many metres. Its island then gets the substeps that bring that down to the goal.
 */
#define WORST_SAG 0.06f
#define DEEPEST_SAG 0.01f
#define GOAL_SAG 0.025f
/* Likewise an iterated joint, by its stretch over the distance between its bodies. */
#define WORST_STRETCH 0.005f
#define GOAL_STRETCH 0.0025f
/* A column of n bodies buckles once n squared times its lowest contact's sag reaches about twice
 * the inner radius (Greenhill's height, for a contact's stiffness against rocking). This much is
 * safe. */
#define SAFE_SWAY 0.5f

void island_choose_substeps(const dynamics *dynamics, island *island);
/* The sag, in m, for each m/s² of load on a link of this stiffness at the base substeps. */
float substeps_sag_per_load(const dynamics *dynamics, float stiffness);
/* Notes what the contact's load asks of its island. [any worker] */
void substeps_weigh_contact(const solve *solve, const solver_link *link, float force);
/* The same for a joint that stretches by `share` of its span. [any worker] */
void substeps_weigh_joint(const solve *solve, const solver_link *link, float share);
/* Notes a vibration, in rad/s, that the island's substeps have to follow. [any worker] */
void substeps_follow(const solve *solve, uint32_t body, float frequency);
/* After a step: gives more substeps to the islands that need them, and takes back the rest. */
void substeps_adapt(dynamics *dynamics);

/* solve.c */
void solve_groups(dynamics *dynamics);

/* finish.c: moves the group's bodies, counted from 0, to where the substeps left them. */
kernel finish_bodies;

/* energy_limit.c: holds the change of velocities between these two to what an island can afford. */
void energy_remember(solve *solve);
void energy_limit(solve *solve);

/* direct.c */
/* Applies this share of the machines' last impulses. */
void machines_lean(const solve *solve, worker *worker, float share);
void machines_solve(const solve *solve, worker *worker, bool relaxing);

/* squeeze.c: for a group of one island, in scalar batches. */
/* Does the work of a SOLVE, RELAX or REBOUND pass. */
void squeeze_solve(const solve *solve, worker *worker, link_pass pass);

/* Among the awake; zero for a body that the solver does not move. */
static inline uint32_t place_of(const dynamics *dynamics, uint32_t body) {
    uint32_t place = body == NONE ? 0 : dynamics->awake_places.items[body];
    return dynamics->plan.nodes.items[place].inverse_mass > 0 ? place : 0;
}

static inline size_t lines_for(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE;
}

static inline link_batch solve_batch(const solve *solve, link_type type, uint32_t index) {
    const batched_links *all = &solve->links[type];
    link_span span = all->spans[index];
    return (link_batch){all->batches + (size_t)span.line * CACHE_LINE, all->links + span.first,
                        span.count};
}

/* [any worker] */
static inline void solve_note_bounce(solve *solve) {
    if (!atomic_load_explicit(&solve->bounces, memory_order_relaxed))
        atomic_store_explicit(&solve->bounces, true, memory_order_relaxed);
}

static inline body *solve_body(const solve *solve, uint32_t index) {
    return body_at(solve->dynamics, solve->body_slots[index - 1]);
}

static inline island *solve_island(const solve *solve, uint32_t body) {
    return &solve->dynamics->plan.islands.items[solve->body_islands[body - 1]];
}

#endif
