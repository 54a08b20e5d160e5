/* Runs a kernel over the whole of a group, on one thread or on all. */
#ifndef PHYSICS_SOLVER_PASSES_H
#define PHYSICS_SOLVER_PASSES_H

#include "solver/solve.h"

/* A group that is shared spreads each pass over all threads; any other is one worker's. */
typedef struct run {
    solve solve;
    worker *worker;
    bool shared;
} run;

/* For a kernel that takes one body at a time, counted from 0. */
void over_each_body(run *run, kernel *kernel);
void over_bodies(run *run, kernel *kernel);
/* SOLVE and RELAX leave out the joints of articulations. */
void over_constraints(run *run, constraint_class type, solver_pass pass);

/* articulations.c: for a group that articulates, in the order of a slice. */

/* Once the joints are prepared. */
void articulations_prepare(run *run);
/* Before the warm start, which leaves light bodies with spins that mean nothing until the solve. */
void articulations_aim(run *run);
void articulations_solve(run *run);
void articulations_relax(run *run);

static inline uint32_t body_batches(const solve *solve) {
    uint32_t lanes = solve->group->kernels->lanes;
    return (solve->group->bodies.count + lanes - 1) / lanes;
}

#endif
