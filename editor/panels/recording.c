#include "shell/shell.h"
#include "widgets/chart.h"
#include "widgets/controls.h"

#include <math.h>
#include <string.h>

/* Up to here sampling costs too little to notice, so a plot opened late has its past. */
enum { MOST_PARTS_ALWAYS_SAMPLED = 1000 };

static bool is_wanted(const shell *self) {
    for (size_t i = 0; i < panel_count(); i++)
        if (panel_at(i)->plots && panels_shows(self, panel_at(i)))
            return true;
    return shell_moment(self)->world.part_count <= MOST_PARTS_ALWAYS_SAMPLED;
}

static void keep(recording *kept, const sample *next) {
    /* After a rewind, what follows takes the place of what followed before. */
    while (kept->count && recording_at(kept, kept->count - 1)->step >= next->step)
        kept->count--;
    kept->ring[(kept->first + kept->count) % RECORDING_LIMIT] = *next;
    if (kept->count == RECORDING_LIMIT)
        kept->first = (kept->first + 1) % RECORDING_LIMIT;
    else
        kept->count++;
}

void recording_update(shell *self) {
    recording *kept = &self->recording;
    if (kept->sampling != is_wanted(self)) {
        kept->sampling = !kept->sampling;
        runner_set_sampling(self->document->runner, kept->sampling);
    }
    for (sample next; runner_next_sample(self->document->runner, &next);)
        keep(kept, &next);
    if (kept->opened != shell_moment(self)->opened) {
        kept->opened = shell_moment(self)->opened;
        kept->count = 0;
    }
}

double recording_now(const shell *self) {
    const snapshot *moment = shell_moment(self);
    return moment->run.state == RUN_PAUSED ? moment->world.time : INFINITY;
}

typedef struct counter_plot {
    const recording *kept;
    size_t counters[CHART_SERIES]; /* SNAPSHOT_COUNTERS stands for the whole step's time */
} counter_plot;

static double counter_time(const void *context, size_t point) {
    return recording_at(((const counter_plot *)context)->kept, point)->time;
}

static double counter_value(const void *context, size_t series, size_t point) {
    const counter_plot *plot = context;
    const sample *step = recording_at(plot->kept, point);
    size_t counter = plot->counters[series];
    return counter < SNAPSHOT_COUNTERS ? step->counters[counter] : 1e3 * step->step_seconds;
}

void recording_plot_counters(const shell *self, const char *unit, const char *whole_step) {
    const snapshot *moment = shell_moment(self);
    counter_plot plot = {&self->recording};
    chart lines = {.point_count = self->recording.count,
                   .unit = unit,
                   .from_zero = whole_step,
                   .now = recording_now(self),
                   .context = &plot,
                   .time = counter_time,
                   .value = counter_value};
    if (whole_step) {
        plot.counters[0] = SNAPSHOT_COUNTERS;
        lines.names[lines.series_count++] = phrase_of("%s", whole_step);
    }
    for (size_t i = 0; i < moment->counter_count && lines.series_count < CHART_SERIES; i++) {
        if (strcmp(moment->counters[i].unit, unit) != 0)
            continue;
        plot.counters[lines.series_count] = i;
        lines.names[lines.series_count++] = phrase_from_key(moment->counters[i].name);
    }
    if (!lines.point_count)
        control_note("Play the world to see this plot.");
    else if (!lines.series_count)
        control_note("This physics plugin does not publish it.");
    chart_draw(&lines);
}
