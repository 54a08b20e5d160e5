#include "shell/shell.h"
#include "widgets/chart.h"
#include "widgets/controls.h"

#include <formats/list.h>
#include <math.h>
#include <string.h>

/* A world of up to this many parts is cheap to sample all the time, so that a plot which is opened
 * late has a history. */
enum { MOST_PARTS_ALWAYS_SAMPLED = 1000 };

static bool is_wanted(const shell *self) {
    FOR_EACH_IN (panel_tab, tab, &self->panels)
        if (tab->kind->plots && panels_shows(self, tab->kind))
            return true;
    return shell_snapshot(self)->world.part_count <= MOST_PARTS_ALWAYS_SAMPLED;
}

static void keep(plot_data *kept, const sample *next) {
    /* After a rewind, new samples replace those of the same and later steps. */
    while (kept->count && plot_data_at(kept, kept->count - 1)->step >= next->step)
        kept->count--;
    kept->ring[(kept->first + kept->count) % PLOT_DATA_LIMIT] = *next;
    if (kept->count == PLOT_DATA_LIMIT)
        kept->first = (kept->first + 1) % PLOT_DATA_LIMIT;
    else
        kept->count++;
}

void plot_data_update(shell *self) {
    plot_data *kept = &self->plot_data;
    if (kept->sampling != is_wanted(self)) {
        kept->sampling = !kept->sampling;
        runner_set_sampling(self->document->runner, kept->sampling);
    }
    for (sample next; runner_next_sample(self->document->runner, &next);)
        keep(kept, &next);
    if (kept->opened != shell_snapshot(self)->opened) {
        kept->opened = shell_snapshot(self)->opened;
        kept->count = 0;
    }
}

double plot_data_now(const shell *self) {
    const snapshot *moment = shell_snapshot(self);
    return moment->run.state == CAIRN_RUN_PAUSED ? moment->world.time : INFINITY;
}

typedef struct counter_plot {
    const plot_data *kept;
    size_t counters[CHART_SERIES]; /* SNAPSHOT_COUNTERS stands for the whole step's time */
} counter_plot;

static double counter_time(const void *context, size_t point) {
    return plot_data_at(((const counter_plot *)context)->kept, point)->time;
}

static double counter_value(const void *context, size_t series, size_t point) {
    const counter_plot *plot = context;
    const sample *step = plot_data_at(plot->kept, point);
    size_t counter = plot->counters[series];
    return counter < SNAPSHOT_COUNTERS ? step->counters[counter] : 1e3 * step->step_seconds;
}

void plot_counters(const shell *self, const char *unit, const char *whole_step) {
    const snapshot *moment = shell_snapshot(self);
    counter_plot plot = {&self->plot_data};
    chart lines = {.point_count = self->plot_data.count,
                   .unit = unit,
                   .from_zero = whole_step,
                   .now = plot_data_now(self),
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
