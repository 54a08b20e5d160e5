/* Values against time, with axes, a legend and a read-out under the pointer. */
#ifndef EDITOR_WIDGETS_CHART_H
#define EDITOR_WIDGETS_CHART_H

#include "widgets/phrase.h"

enum { CHART_SERIES = 12 };

typedef struct chart {
    size_t point_count, series_count;
    phrase names[CHART_SERIES];
    const char *unit;
    bool from_zero;
    double now;    /* s: the moment that is read out while the pointer is elsewhere */
    double *times; /* s, ascending */
    double *values[CHART_SERIES]; /* what is not finite leaves a gap */
} chart;

/* Takes the room that is left. */
void chart_draw(const chart *shown);

#endif
