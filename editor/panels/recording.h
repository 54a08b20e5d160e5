/* The last few hundred steps' values, which the plots and the profiler draw. */
#ifndef EDITOR_PANELS_RECORDING_H
#define EDITOR_PANELS_RECORDING_H

#include "runner/runner.h"
#include "shell/request.h"

enum { RECORDING_LIMIT = 900 };

typedef struct recording {
    sample ring[RECORDING_LIMIT];
    size_t first, count;
    uint64_t opened; /* the world that they are of */
    bool sampling;
} recording;

/* Oldest first. */
static inline const sample *recording_at(const recording *kept, size_t index) {
    return &kept->ring[(kept->first + index) % RECORDING_LIMIT];
}

void recording_update(shell *self);
/* Charts the counters that have this unit; and the time of the whole step, if it is given a name.
 */
void recording_plot_counters(const shell *self, const char *unit, const char *whole_step);

/* The time that plots read out: that of a paused world, which may be rewound, or else the latest.
 */
double recording_now(const shell *self);

#endif
