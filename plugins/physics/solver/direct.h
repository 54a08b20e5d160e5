/* The direct solver: all of a machine's rows at once, in doubles, whatever its ratios of mass. */
#ifndef PHYSICS_SOLVER_DIRECT_H
#define PHYSICS_SOLVER_DIRECT_H

#include "joints/joints.h"
#include "solver/solve.h"

typedef enum row_state {
    ROW_AT_SLOWEST, /* these two are solved for */
    ROW_AT_FASTEST,
    ROW_SLACK, /* these two have a known impulse */
    ROW_CAPPED
} row_state;

/* How one body enters a row. */
typedef struct row_term {
    uint32_t body;
    vec3 linear, angular;
} row_term;

/* As a joint_row, but over any bodies. */
typedef struct direct_row {
    row_term terms[MOST_JOINT_BODIES];
    uint32_t term_count;
    uint32_t first; /* the first row that it may share a body with */
    float *force;   /* its joint's record of it */
    vec3 direction; /* of its force on the joint's b */
    double speed;   /* before this pass, with what is imposed */
    double slowest, fastest, give, least, most;

    row_state state;
    size_t start;        /* of its entries in the matrix, less `first` */
    double held, change; /* impulse: before this pass, and in it */
    double outcome;      /* the speed that `change` leads to */
} direct_row;

enum { SWAY_ROWS = 2 };

#define SMALLEST_MACHINE 0.01f /* m */

typedef struct direct_joint {
    uint32_t slot, first_row, row_count;
    uint32_t bodies[2];
    vec3 anchors[2];
    float length; /* of a line, whose first row is followed by its sway rows; or else zero */
    float sway, damped_sway; /* kg: tension over length, times the substep squared */
    float travel;            /* of a counted angle */
} direct_joint;

/* machine_rows.c: fills in the joint and its rows, up to each one's `state`. */
void machine_measure(const solve *solve, bool relaxing, direct_joint *out, direct_row *rows);

/* skyline.c */

/* A symmetric matrix's lower half, each row stored from its `first` column. */
typedef struct skyline {
    direct_row *rows;
    uint32_t count;
    double *entries, *factor;
    double *work; /* one for each row */
} skyline;

/* Gives it room for so many entries, in the worker's scratch memory. */
void skyline_lay_out(skyline *matrix, worker *worker, size_t entries);
/* Finds the impulses that satisfy every row: sets `change`, starting from a guess at `state`. False
 * if the guesses did not settle, and some row is left unsatisfied. */
bool skyline_solve(const skyline *matrix, double linear_give, double angular_give);

typedef struct machine_body {
    quat axes;
    vec3 inverse_moments; /* with what is lent */
    float inverse_mass;
    vec3 turning_stiffness; /* about each axis, times the substep squared */
    float swaying_stiffness, undamped_stiffness;
    symmetric3 inverse_inertia;
    vec3 braking; /* of its spin */
    double change[6];
    bool listed;
} machine_body;

/* One machine, in one pass. */
typedef struct workspace {
    const solve *solve;
    const machine *machine;
    machine_body *bodies; /* by index in the group */
    uint32_t *body_list, body_count;
    float size; /* m: of the largest of them */
    direct_joint *joints;
    skyline matrix;
} workspace;

/* tension.c */

/* The size of the force that the joint's rows have on record. */
float machine_joint_force(const workspace *work, const direct_joint *joint);
/* From those forces. */
void tension_measure(const workspace *work);
/* Slows the vibrations that were measured, as far as the substeps need. */
void tension_steady(const workspace *work, bool relaxing);
bool tension_is_stable(const workspace *work);
void tension_ask_for_substeps(const workspace *work);

#endif
