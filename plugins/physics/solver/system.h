/* Some of an island's constraints, written out as rows in doubles.
 *
 * The problem is always the same. Find velocities v and impulses λ with
 *
 *     M (v - free) = Jᵀ λ,
 *
 * where each row's λ obeys its rule for its speed, J v + imposed. A substep, an impact and the
 * projection of positions differ only in the rules. Relaxation and Newton's method both solve it.
 */
#ifndef PHYSICS_SOLVER_SYSTEM_H
#define PHYSICS_SOLVER_SYSTEM_H

#include "core/precise.h"
#include "solver/solve.h"
#include "solver/sparse.h"

enum {
    MOST_CONSTRAINT_ROWS = MOST_EXACT_ROWS,
    MOST_CONSTRAINT_EDGES = MOST_JOINT_BODIES * (MOST_JOINT_BODIES - 1) / 2,
    MOST_FRICTION_ROWS = 3,
    SWAY_ROWS = 2
};

/* A body's place at some instant of a slice. */
typedef struct placement {
    dvec3 shift; /* since the slice began */
    dquat rotation;
} placement;

typedef struct system_body {
    freedoms velocity, free;
    freedoms stride;       /* the velocity at which it is to move through the substep */
    placement now, ahead;  /* as the substep begins, and as that would end it */
    dquat axes;            /* of inertia */
    dvec3 inverse_moments; /* zero for a particle */
    dvec3 turning_stiffness, lent_moments, lent_momentum; /* see tension.c */
    double inverse_mass;
    axis_set locks; /* no row's Jacobian has a term along these */
    dsymmetric3 inverse_inertia;
    double mass; /* these two are for Newton's method, and hold what is lent */
    dsymmetric3 inertia;
} system_body;

/* What Newton's method keeps for a row. */
typedef struct row_penalty {
    double weight;       /* the impulse for each unit of speed by which the rule is missed */
    double multiplier;   /* the impulse that it gives when the rule is just met */
    double stiffness;    /* -dλ/dspeed, at the present speed */
    double factored;     /* that, as the factorised matrix has it */
    double slip;         /* and there, this row's part of the unit direction of slipping friction */
    double speed, slope; /* the second is along the search direction */
} row_penalty;

/* An impulse between `least` and `most` keeps speed + compliance * impulse between `slowest` and
 * `fastest`. Friction's rule is instead that of a few rows together: an impulse no longer than the
 * first one's `most` holds their speeds at zero, or else opposes them. */
typedef struct system_row {
    freedoms *jacobian; /* one for each of its constraint's bodies */
    double imposed;     /* the speed that kinematic bodies, drives and curvature add */
    double curvature;   /* the last of those */
    double slowest, fastest, compliance, least, most;
    double impulse;
    double response; /* the speed that a unit impulse adds */

    /* The coordinate whose rate is the speed, and the bounds that a lock or a limit keeps it in. */
    double position, low, high;
    double ahead; /* the position as the substep would end */

    float friction;     /* `most` over the load; for a contact's point, its lever against twist */
    float restitution;  /* of a hit on either bound */
    vec3 bend;          /* see joint_row */
    vec3 force, torque; /* on b, for a unit impulse; the torque is about its anchor */
    uint8_t slot;       /* among the constraint's impulses */
    uint8_t width;      /* how many rows of friction start here; zero for any other rule */
    bool is_rate;       /* its rule is about the speed alone, so its position is not followed */
    row_penalty penalty;
} system_row;

typedef struct system_constraint {
    solver_constraint source; /* with its bodies as the solve counts them */
    constraint_class type;
    uint32_t body_count, bodies[MOST_JOINT_BODIES]; /* those that can move, each once */
    uint32_t first_edge;                            /* it has one for each two of those */

    system_row *rows;
    uint32_t row_count;
    uint32_t point_count; /* a contact's first rows; the rest are friction */
    dvec3 levers[2];      /* from its first two bodies' centres to where it acts */
    double length;        /* of a line, whose last rows are then its sway rows */

    double impulses[MOST_CONSTRAINT_ROWS]; /* by slot, as the last substep left them */
    dvec3 linear, angular;                 /* the impulse on b, over the substeps so far */
    float approach;                        /* m/s: of a contact's fastest hit */
    double travel;                         /* of a counted angle, since the slice began */
} system_constraint;

typedef struct row_system {
    solve *solve;
    heap *heap;
    island *island;
    uint32_t bodies_before;    /* the island's first, in the solve */
    ARRAY(system_body) bodies; /* the island's, from 1 */
    ARRAY(system_constraint) constraints;
    ARRAY(system_row) rows;
    ARRAY(freedoms) jacobians;
    uint32_t jacobian_room;
    double mass, span_square; /* kg and m²: the island's whole mass, and its radius squared */
    edge_list edges;
    sparse matrix;
    ARRAY(freedoms) direction; /* Newton's */
    /* Spent since it was emptied, and what Newton's method may reach, in units of about 0.1 µs. */
    uint64_t work, budget;
} row_system;

/* system.c */

/* Leaves it with the island's bodies, not yet loaded, and no constraints. */
void system_empty(row_system *system, solve *solve, island *island, heap *heap);
/* The constraint has no rows yet, and no impulses. */
system_constraint *system_add(row_system *system, constraint_class type,
                              const solver_constraint *source);
/* Prepares for Newton's method. False if that is beyond the budget. */
bool system_order(row_system *system);
/* Whether the count of contacts alone leaves that possible. */
bool system_may_be_ordered(uint32_t contacts, uint32_t joints);
/* Before a substep's constraints are measured. */
void system_drop_rows(row_system *system);
void system_load_body(row_system *system, uint32_t index);
void system_load_velocity(row_system *system, uint32_t index);
void system_store_velocity(const row_system *system, uint32_t index);
/* Moves a body in the solve, as a velocity would in so much time, without giving it speed. */
void system_displace(const row_system *system, uint32_t index, const freedoms *by, double time);

/* As constraint_add_row(), with a Jacobian of zero. */
system_row *constraint_add_empty_row(row_system *system, system_constraint *constraint,
                                     uint32_t slot);
double row_response(const row_system *system, const system_constraint *constraint,
                    const system_row *row);
/* Sets the bound of each friction from its points' impulses. Returns the greatest speed by which
 * that changes what a friction does, of any whose bound changes by more than `share`. */
double constraint_bound_friction(system_constraint *constraint, double share);
/* Adds the rows' impulses to the constraint's sums. */
void constraint_tally(system_constraint *constraint);

/* contact_rows.c, joint_rows.c: each gives a constraint its rows, for the bodies as they are `now`.
 */

/* The warm starts give a constraint the impulses that its last forces would in so much time. */
void contact_warm_start(system_constraint *constraint, double time);
/* In the coming substep, at the solve's velocities. */
bool contact_may_be_hit(const solve *solve, const solver_constraint *source);
void contact_measure(row_system *system, system_constraint *constraint);
/* Adds an impulse, and the speed of a hit, to what the step's events will say. */
void contact_report(const solver_constraint *source, dvec3 impulse, float approach, worker *worker);
/* Does that, and keeps its forces and separations for the next slice. */
void contact_keep(const row_system *system, const system_constraint *constraint, worker *worker);

void joint_warm_start(system_constraint *constraint, double time);
void joint_measure_rows(row_system *system, system_constraint *constraint);
/* Sets its rows' `ahead`, from its bodies'. */
void joint_measure_ahead(const row_system *system, system_constraint *constraint);
void joint_keep(const row_system *system, const system_constraint *constraint);

static inline void constraint_measure(row_system *system, system_constraint *constraint) {
    constraint->rows = system->rows.items + system->rows.count;
    constraint->row_count = constraint->point_count = 0;
    (constraint->type == CONTACTS ? contact_measure : joint_measure_rows)(system, constraint);
}

/* relaxation.c */

/* One Gauss-Seidel sweep of a constraint's rows. Returns the greatest speed that it had to correct.
 */
double constraint_relax(row_system *system, system_constraint *constraint);
/* A few sweeps of every constraint, from the free velocities, and from the rows' impulses or from
 * none. That is stable whether or not it converges. Returns the last sweep's greatest correction.
 */
double system_relax(row_system *system, bool is_warm);

/* newton.c */

typedef struct newton_goal {
    double tolerance; /* m/s or rad/s, of each row's speed */
    /* Optional. Brings the rows up to date with the velocities, and says what has changed. */
    enum newton_change { NOTHING_CHANGED, SPEEDS_CHANGED, MATRIX_CHANGED } (*revise)(void *context);
    void *context;
} newton_goal;

/* Starts from the rows' impulses and the bodies' velocities. Returns the greatest speed by which a
 * rule is still missed. If it cannot find a minimum, it leaves what system_relax() gives. */
double newton_solve(row_system *system, newton_goal goal);

/* Small things that all of these share. */

/* The solve's index for one of the system's bodies. */
static inline uint32_t system_solve_index(const row_system *system, uint32_t index) {
    return index ? system->bodies_before + index : 0;
}

static inline body *system_source_body(const row_system *system, uint32_t index) {
    return solve_body(system->solve, system_solve_index(system, index));
}

/* The system's index for a body of its island, by slot. */
static inline uint32_t system_index(const row_system *system, uint32_t slot) {
    const dynamics *dynamics = system->solve->dynamics;
    return dynamics->plan.nodes.items[dynamics->awake_places.items[slot]].index -
           system->island->bodies.first + 1;
}

/* It has no bounds on its position, and a rule that does nothing. Its Jacobian is not yet set. */
static inline system_row *constraint_add_row(row_system *system, system_constraint *constraint,
                                             uint32_t slot) {
    assert(constraint->row_count < MOST_CONSTRAINT_ROWS && slot < MOST_CONSTRAINT_ROWS);
    system_row *row = &system->rows.items[system->rows.count++];
    constraint->row_count++;
    row->jacobian = system->jacobians.items + system->jacobians.count;
    system->jacobians.count += constraint->body_count;
    row->imposed = row->slowest = row->fastest = row->compliance = row->least = row->most = 0;
    row->impulse = constraint->impulses[slot];
    row->position = row->ahead = row->curvature = 0;
    row->low = -UNLIMITED;
    row->high = UNLIMITED;
    row->friction = row->restitution = 0;
    row->force = row->torque = row->bend = vec3_all(0);
    row->slot = (uint8_t)slot;
    row->width = 0;
    row->is_rate = true;
    return row;
}

static inline freedoms freedoms_of(dvec3 linear, dvec3 angular) {
    return (freedoms){{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}

static inline void freedoms_drop(freedoms *a, axis_set locks) {
    for (uint32_t axis = 0; locks >> axis; axis++)
        a->of[axis] = locks >> axis & 1 ? 0 : a->of[axis];
}

static inline dvec3 linear_part(const freedoms *a) {
    return (dvec3){a->of[0], a->of[1], a->of[2]};
}

static inline dvec3 angular_part(const freedoms *a) {
    return (dvec3){a->of[3], a->of[4], a->of[5]};
}

/* The change of velocity that an impulse gives. */
static inline freedoms body_response(const system_body *body, const freedoms *impulse) {
    return freedoms_of(dvec3_scale(linear_part(impulse), body->inverse_mass),
                       dsymmetric3_apply(body->inverse_inertia, angular_part(impulse)));
}

/* Once Newton's method has weighed it. */
static inline freedoms body_momentum(const system_body *body, const freedoms *velocity) {
    return freedoms_of(dvec3_scale(linear_part(velocity), body->mass),
                       dsymmetric3_apply(body->inertia, angular_part(velocity)));
}

static inline system_body *constraint_body(const row_system *system,
                                           const system_constraint *constraint, uint32_t i) {
    return &system->bodies.items[constraint->bodies[i]];
}

static inline double row_speed(const row_system *system, const system_constraint *constraint,
                               const system_row *row) {
    double speed = row->imposed;
    for (uint32_t i = 0; i < constraint->body_count; i++)
        speed += freedoms_dot(&row->jacobian[i], &constraint_body(system, constraint, i)->velocity);
    return speed;
}

/* The Jacobian times a vector that has an item for each body. */
static inline double row_project(const system_constraint *constraint, const system_row *row,
                                 const freedoms *vector) {
    double sum = 0;
    for (uint32_t i = 0; i < constraint->body_count; i++)
        sum += freedoms_dot(&row->jacobian[i], &vector[constraint->bodies[i]]);
    return sum;
}

static inline void row_push(const row_system *system, const system_constraint *constraint,
                            const system_row *row, double impulse) {
    for (uint32_t i = 0; i < constraint->body_count; i++) {
        system_body *body = constraint_body(system, constraint, i);
        freedoms change = body_response(body, &row->jacobian[i]);
        freedoms_add_scaled(&body->velocity, &change, impulse);
    }
}

static inline bool row_is_bounded(const system_row *row) {
    return row->low > -UNLIMITED || row->high < UNLIMITED;
}

/* How far a position is outside the row's bounds; negative if it is below them. */
static inline double row_excess(const system_row *row, double position) {
    return position - dclamp(position, row->low, row->high);
}

/* The impulse that a rule gives, if `mass` turns each unit of speed that is missed into impulse. */
static inline double rule_impulse(const system_row *row, double speed, double mass) {
    return mass * (dclamp(speed, row->slowest, row->fastest) - speed);
}

#define FOR_EACH_ROW(row, constraint) FOR_EACH_OF (row, (constraint)->rows, (constraint)->row_count)

/* Declares `row`, the first of each rule in turn. */
#define FOR_EACH_RULE(row, constraint)                         \
    for (system_row * (row) = (constraint)->rows;              \
         (row) < (constraint)->rows + (constraint)->row_count; \
         (row) += (row)->width ? (row)->width : 1)

#endif
