/* What one thread keeps for solving, from step to step. */
#ifndef PHYSICS_SOLVER_WORKSPACE_H
#define PHYSICS_SOLVER_WORKSPACE_H

#include "solver/exact.h"
#include "solver/impacts.h"
#include "solver/party.h"

typedef struct solver_workspace {
    party party;
    exact exact;
    impacts impacts;
} solver_workspace;

static inline solver_workspace *workspace_of(worker *worker) {
    if (!worker->solver_workspace)
        worker->solver_workspace = heap_allocate_zeroed(&worker->heap, sizeof(solver_workspace));
    return worker->solver_workspace;
}

#endif
