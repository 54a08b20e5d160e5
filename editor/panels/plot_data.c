#include "shell/shell.h"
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

chart plot_begin(const shell *self, const char *unit) {
    const snapshot *moment = shell_snapshot(self);
    size_t count = self->plot_data.count;
    /* A paused world, which may be rewound, is read out at its own time; any other at the latest.
     */
    chart lines = {
        .unit = unit,
        .now = moment->run.state == CAIRN_RUN_PAUSED ? moment->world.time : INFINITY,
        .times = arena_allocate(shell_scratch(self), (1 + CHART_SERIES) * count * sizeof(double))};
    for (size_t series = 0; lines.times && series < CHART_SERIES; series++)
        lines.values[series] = lines.times + (1 + series) * count;
    for (; lines.times && lines.point_count < count; lines.point_count++)
        lines.times[lines.point_count] = plot_data_at(&self->plot_data, lines.point_count)->time;
    return lines;
}

void plot_counters(const shell *self, const char *unit, const char *whole_step) {
    const snapshot *moment = shell_snapshot(self);
    const plot_data *kept = &self->plot_data;
    chart lines = plot_begin(self, unit);
    lines.from_zero = whole_step;
    if (whole_step) {
        for (size_t point = 0; point < lines.point_count; point++)
            lines.values[0][point] = 1e3 * plot_data_at(kept, point)->step_seconds;
        lines.names[lines.series_count++] = phrase_of("%s", whole_step);
    }
    for (size_t i = 0; i < moment->counter_count && lines.series_count < CHART_SERIES; i++) {
        if (strcmp(moment->counters[i].unit, unit) != 0)
            continue;
        for (size_t point = 0; point < lines.point_count; point++)
            lines.values[lines.series_count][point] = plot_data_at(kept, point)->counters[i];
        lines.names[lines.series_count++] = phrase_from_key(moment->counters[i].name);
    }
    if (!lines.point_count)
        control_note("Play the world to see this plot.");
    else if (!lines.series_count)
        control_note("This physics plugin does not publish it.");
    chart_draw(&lines);
}
