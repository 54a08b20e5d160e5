/* The last few hundred steps' values, which the plots and the profiler draw. */
#ifndef EDITOR_PANELS_PLOT_DATA_H
#define EDITOR_PANELS_PLOT_DATA_H

#include "runner/runner.h"
#include "shell/request.h"
#include "widgets/chart.h"

enum { PLOT_DATA_LIMIT = 900 };

typedef struct plot_data {
    sample ring[PLOT_DATA_LIMIT];
    size_t first, count;
    uint64_t opened; /* the world that they are of */
    bool sampling;
} plot_data;

/* Oldest first. */
static inline const sample *plot_data_at(const plot_data *kept, size_t index) {
    return &kept->ring[(kept->first + index) % PLOT_DATA_LIMIT];
}

void plot_data_update(shell *self);
/* Charts the counters that have this unit; and the time of the whole step, if it is given a name.
 */
void plot_counters(const shell *self, const char *unit, const char *whole_step);

/* A chart with the time of each sample, and room for the values of every series. It has no points
 * if memory runs out, and lasts for this frame. */
chart plot_begin(const shell *self, const char *unit);

#endif
