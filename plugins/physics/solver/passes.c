#include "solver/passes.h"

#include "dynamics/workers.h"

/* The fewest constraints or bodies that are worth a task of their own. */
enum { CONSTRAINT_GRAIN = 128, BODY_GRAIN = 512, SCALAR_GRAIN = 96 };

typedef struct share {
    solve *solve;
    kernel *kernel;
    uint32_t first;
} share;

static void run_range(void *context, worker *worker, uint32_t first, uint32_t end) {
    const share *share = context;
    share->kernel(share->solve, worker, share->first + first, share->first + end);
}

static void over(run *run, kernel *kernel, uint32_t first, uint32_t end, uint32_t grain) {
    if (run->shared)
        workers_run(run->solve.dynamics, run_range, &(share){&run->solve, kernel, first},
                    end - first, grain);
    else
        kernel(&run->solve, run->worker, first, end);
}

void over_each_body(run *run, kernel *kernel) {
    over(run, kernel, 0, run->solve.group->bodies.count, SCALAR_GRAIN);
}

void over_bodies(run *run, kernel *kernel) {
    over(run, kernel, 0, body_batches(&run->solve), BODY_GRAIN / run->solve.group->kernels->lanes);
}

/* A pass that changes bodies has to be shared out a colour at a time. */
void over_constraints(run *run, constraint_class type, solver_pass pass) {
    static const bool changes_bodies[PASS_COUNT] = {
        [DEPENETRATE] = true, [WARM] = true, [SOLVE] = true, [RELAX] = true};
    const kernels *kernels = run->solve.group->kernels;
    const colouring *colouring = &run->solve.group->colourings[type];
    if (!colouring->constraint_count)
        return;
    const uint32_t *starts = colouring->starts, colours = colouring->colour_count;
    uint32_t stride = run->shared && changes_bodies[pass] ? 1 : colours;
    for (uint32_t colour = 0; colour < colours; colour += stride)
        over(run, kernels->constraints[type]->passes[pass], starts[colour], starts[colour + stride],
             CONSTRAINT_GRAIN / kernels->lanes);
    uint32_t grain = changes_bodies[pass] ? NONE : CONSTRAINT_GRAIN;
    if (starts[colours] < colouring->first_articulated)
        over(run, scalar_kernels.constraints[type]->passes[pass], starts[colours],
             colouring->first_articulated, grain);
    if (colouring->first_articulated < colouring->span_count && pass != SOLVE && pass != RELAX)
        over(run, kernels->constraints[type]->passes[pass], colouring->first_articulated,
             colouring->span_count, grain);
}
