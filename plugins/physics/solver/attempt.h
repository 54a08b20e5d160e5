/* One try at a slice of a step: it changes nothing outside the solve until it is kept. */
#ifndef PHYSICS_SOLVER_ATTEMPT_H
#define PHYSICS_SOLVER_ATTEMPT_H

#include "solver/exact.h"
#include "solver/impacts.h"
#include "solver/passes.h"

typedef struct attempt {
    run run;
    exact *exact;     /* the constraints that are not in the lanes, or NULL */
    impacts *impacts; /* or NULL */
} attempt;

/* The group has to be coloured. */
void attempt_begin(attempt *attempt, dynamics *dynamics, worker *worker, const group *group,
                   slice slice, bool shared);
void attempt_make(attempt *attempt);
/* Keeps the results of each island that is not marked as rejected. */
void attempt_keep(attempt *attempt);

#endif
