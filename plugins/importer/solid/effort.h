/* How far a decomposition has got, and how much work it may still do. Work is counted and not
 * timed, so that the result does not depend on the machine. */
#ifndef IMPORTER_SOLID_EFFORT_H
#define IMPORTER_SOLID_EFFORT_H

#include "decomposition.h"

typedef struct effort {
    uint64_t spent;  /* in tests of a ray against a box, or their like */
    uint64_t budget; /* past which the stages settle for a coarser result */
    progress_meter progress;
    bool is_cancelled;
    bool was_hurried; /* cutting stopped short */
} effort;

/* Only a tangle of long triangles that all cross each other needs this many budgets. */
enum { MOST_BUDGETS = 2 };

static inline bool effort_is_exhausted(const effort *work) {
    return work->spent > MOST_BUDGETS * work->budget;
}

/* Reports the share that is done. False if the work must stop. */
static inline bool effort_continues(effort *work, double share) {
    if (work->progress.report && !work->is_cancelled)
        work->is_cancelled = !work->progress.report(work->progress.context, share);
    return !work->is_cancelled && !effort_is_exhausted(work);
}

/* The shares of the progress meter at which the stages start. */
#define SEALING_STARTS 0.04
#define WEIGHING_STARTS 0.07
#define CUTTING_STARTS 0.1
#define MERGING_STARTS 0.6

#endif
