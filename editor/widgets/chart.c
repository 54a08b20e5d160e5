#include "widgets/chart.h"

#include "widgets/controls.h"

#include <math.h>

static const gui_color series_colors[CHART_SERIES] = {
    0x5C9DF5FF, 0xF27B72FF, 0x6CC88AFF, 0xEBB65AFF, 0xB48EF0FF, 0x55C7D0FF,
    0xE88BC0FF, 0xB5C95CFF, 0xE8925AFF, 0x8C9BF0FF, 0xC7A98AFF, 0xDFE3EAFF};

typedef struct axis {
    double low, high;
} axis;

typedef struct plot_area {
    gui_box box;
    axis time, value;
} plot_area;

static float share(axis along, double value) {
    return (float)((value - along.low) / (along.high - along.low));
}

static gui_point place(const plot_area *area, double time, double value) {
    return (gui_point){area->box.x + area->box.width * share(area->time, time),
                       area->box.y + area->box.height * (1 - share(area->value, value))};
}

static axis value_axis(const chart *shown) {
    axis range = {shown->from_zero ? 0 : INFINITY, -INFINITY};
    for (size_t series = 0; series < shown->series_count; series++)
        for (size_t point = 0; point < shown->point_count; point++) {
            double value = shown->values[series][point];
            if (isfinite(value))
                range = (axis){fmin(range.low, value), fmax(range.high, value)};
        }
    if (range.low > range.high)
        return (axis){0, 1};
    /* A constant value gets a margin round it, so that its rounding noise is not magnified to fill
     * the chart. */
    double margin = fmax((range.high - range.low) * 0.05, fmax(fabs(range.high) * 1e-4, 1e-3));
    return (axis){shown->from_zero ? range.low : range.low - margin, range.high + margin};
}

/* 1, 2 or 5 times a power of ten, for at most that many ticks. */
static double tick_step(axis along, float most_ticks) {
    double least = (along.high - along.low) / fmax(most_ticks, 2);
    double power = pow(10, floor(log10(least)));
    return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* In thousands or millions where the ticks are that far apart. */
static phrase tick_label(double value, double step) {
    if (value == 0 || step < 1e3)
        return phrase_of("%.6g", value);
    return step < 1e6 ? phrase_of("%.6g k", value / 1e3) : phrase_of("%.6g M", value / 1e6);
}

static void paint_grid(const plot_area *area, float margin) {
    gui_box box = area->box;
    float line = gui_row_height();
    double step = tick_step(area->value, box.height / line);
    for (int64_t tick = (int64_t)ceil(area->value.low / step);
         (double)tick * step <= area->value.high; tick++) {
        float y = floorf(place(area, 0, (double)tick * step).y);
        gui_paint_box((gui_box){box.x, y, box.width, 1}, GUI_PANEL, 0);
        gui_paint_label(GUI_REGULAR, (gui_box){box.x - margin, y - line / 2, margin - GAP, line}, 1,
                        GUI_FAINT_TEXT, tick_label((double)tick * step, step).text);
    }
    step = tick_step(area->time, box.width / gui_scaled(70));
    for (int64_t tick = (int64_t)ceil(area->time.low / step);
         (double)tick * step <= area->time.high; tick++) {
        float x = floorf(place(area, (double)tick * step, 0).x);
        gui_paint_box((gui_box){x, box.y, 1, box.height}, GUI_PANEL, 0);
        gui_paint_label(GUI_REGULAR, (gui_box){x - margin / 2, box.y + box.height, margin, line},
                        0.5F, GUI_FAINT_TEXT, phrase_of("%g s", (double)tick * step).text);
    }
}

/* A segment at a time: mitred joins would make a spike look taller than it is. */
static void paint_series(const chart *shown, const plot_area *area, size_t series) {
    gui_point ends[2] = {{NAN, NAN}, {NAN, NAN}};
    for (size_t point = 0; point < shown->point_count; point++) {
        ends[0] = ends[1];
        ends[1] = place(area, shown->times[point], shown->values[series][point]);
        if (isfinite(ends[0].y) && isfinite(ends[1].y))
            gui_paint_lines(ends, 2, series_colors[series], gui_scaled(1.5F), false);
    }
}

static void draw_legend(const chart *shown, gui_box box, size_t point) {
    float line = fminf(gui_row_height(), box.height / (float)shown->series_count);
    for (size_t series = 0; series < shown->series_count; series++) {
        gui_box row = cut_top(&box, line);
        double value = shown->values[series][point];
        phrase reading = isfinite(value) ? phrase_reading(value, shown->unit) : phrase_of("–");
        gui_move_to((gui_point){row.x, row.y});
        gui_add_region("series", row.width, row.height);
        gui_describe(shown->names[series].text);
        gui_paint_circle((gui_point){row.x + GAP, row.y + line / 2}, gui_scaled(4),
                         series_colors[series], 0);
        cut_left(&row, 2.5F * GAP);
        gui_paint_label(GUI_REGULAR,
                        cut_right(&row, gui_measure(GUI_REGULAR, reading.text).x + GAP), 1,
                        GUI_TEXT, reading.text);
        gui_paint_label(GUI_REGULAR, row, 0, GUI_FAINT_TEXT, shown->names[series].text);
    }
}

/* The point whose value is shown: the one under the pointer, or else the one at `now`. It is marked
 * unless it is the last. */
static size_t point_to_read(const chart *shown, const plot_area *area) {
    gui_move_to((gui_point){area->box.x, area->box.y});
    bool hovered = gui_add_region("chart", area->box.width, area->box.height).hovered;
    float wanted = hovered ? gui_pointer().x : place(area, shown->now, 0).x;
    size_t point = shown->point_count - 1;
    while (point > 0 && place(area, shown->times[point], 0).x > wanted)
        point--;
    float x = floorf(place(area, shown->times[point], 0).x);
    if (point + 1 < shown->point_count)
        gui_paint_box((gui_box){x, area->box.y, 1, area->box.height}, GUI_FAINT_TEXT, 0);
    return point;
}

void chart_draw(const chart *shown) {
    if (!shown->point_count || !shown->series_count)
        return;
    gui_box rest = gui_room();
    gui_box legend = cut_right(&rest, fminf(gui_scaled(200), rest.width / 3));
    float margin = gui_scaled(58);
    cut_left(&rest, margin);
    cut_right(&rest, 2 * GAP);
    cut_top(&rest, GAP);
    cut_bottom(&rest, gui_row_height());
    if (rest.width < 1 || rest.height < 1)
        return;

    double start = shown->times[0];
    double end = shown->times[shown->point_count - 1];
    plot_area area = {rest, {start, fmax(end, start + 1)}, value_axis(shown)};
    gui_paint_box(area.box, GUI_FIELD, ROUNDING);
    paint_grid(&area, margin);
    for (size_t series = 0; series < shown->series_count; series++)
        paint_series(shown, &area, series);
    draw_legend(shown, legend, point_to_read(shown, &area));
}
