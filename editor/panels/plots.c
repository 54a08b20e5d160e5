/* The world's energy, or a value of the selected part or joint, against time. */
#include "shell/shell.h"
#include "widgets/controls.h"

#include <formats/list.h>

typedef struct quantity {
    const char *label, *unit;
    item_kind of;
    size_t series_count;
    double (*read)(const sample *step, size_t series);
} quantity;

static double axis_or_size(const float values[3], size_t series) {
    return series < 3 ? values[series] : dvec3_length(dvec3_load_floats(values));
}

static double read_position(const sample *step, size_t series) {
    return step->part.position[series];
}

static double read_velocity(const sample *step, size_t series) {
    return axis_or_size(step->part.velocity, series);
}

static double read_spin(const sample *step, size_t series) {
    return axis_or_size(step->part.spin, series);
}

static double read_force(const sample *step, size_t series) {
    (void)series;
    return step->constraint.force;
}

/* A rod, rope or spring has no coordinate, so its length is plotted instead. */
static double read_coordinate(const sample *step, size_t series) {
    (void)series;
    const cairn_constraint_state *state = &step->constraint;
    return state->flags & CAIRN_CONSTRAINT_HAS_COORDINATE
               ? state->coordinate
               : dvec3_distance(dvec3_load(state->at_a), dvec3_load(state->at_b));
}

static const quantity quantities[] = {
    {"Energy of the world", "J"},
    {"Part's position", "m", ITEM_PART, 3, read_position},
    {"Part's velocity", "m/s", ITEM_PART, 4, read_velocity},
    {"Part's spin", "rad/s", ITEM_PART, 4, read_spin},
    {"Joint's force", "N", ITEM_CONSTRAINT, 1, read_force},
    {"Joint's angle or travel", "", ITEM_CONSTRAINT, 1, read_coordinate},
};

static cairn_id sampled_id(const sample *step, item_kind kind) {
    return kind == ITEM_PART ? step->part.id : step->constraint.id;
}

static void draw_item_plot(shell *self, const quantity *shown) {
    static const char *const axes[] = {"x", "y", "z", "length"};
    const plot_data *kept = &self->plot_data;
    cairn_id id = 0;
    for (size_t i = kept->count; i-- > 0 && !id;)
        id = sampled_id(plot_data_at(kept, i), shown->of);
    if (!id) {
        control_note(phrase_of("Select a %s, then play.", item_key(shown->of)).text);
        return;
    }
    phrase name = panels_item_name(self, (item){shown->of, id});
    chart lines = plot_begin(self, shown->unit);
    lines.series_count = shown->series_count;
    for (size_t i = 0; i < shown->series_count; i++) {
        lines.names[i] = shown->series_count == 1 ? name : phrase_of("%s: %s", name.text, axes[i]);
        for (size_t point = 0; point < lines.point_count; point++) {
            const sample *step = plot_data_at(kept, point);
            lines.values[i][point] = sampled_id(step, shown->of) == id ? shown->read(step, i) : NAN;
        }
    }
    chart_draw(&lines);
}

static void draw_plots(shell *self, void *state) {
    size_t *chosen = state;
    if (control_begin_choice("quantity", quantities[*chosen].label, gui_scaled(200))) {
        for (size_t i = 0; i < COUNT_OF(quantities); i++)
            if (control_option(i, quantities[i].label, i == *chosen))
                *chosen = i;
        gui_end_popup();
    }
    if (quantities[*chosen].read)
        draw_item_plot(self, &quantities[*chosen]);
    else
        plot_counters(self, quantities[*chosen].unit, NULL);
}

const panel plots_panel = {"Plots", SIDE_BOTTOM, draw_plots, sizeof(size_t), .plots = true};
