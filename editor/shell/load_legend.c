/* What the colours of loaded joints mean. */
#include "shell/view_labels.h"

#include "shell/shell.h"
#include "tools/gauges.h"
#include "widgets/controls.h"

enum { BANDS = 32 };

static gui_color band_color(double share) {
    float channels[3];
    gui_color color = 0;
    load_color(share, channels);
    for (int channel = 0; channel < 3; channel++)
        color = color << 8 | (gui_color)lroundf(255 * channels[channel]);
    return color << 8 | 0xFF;
}

static phrase reading_at(const joint_loads *loads, double share) {
    double value = share * loads->top;
    if (loads->measure == LOAD_STRENGTH)
        return phrase_of("%.0f%%", 100 * value);
    const char *prefix = value >= 1e6 ? "M" : value >= 1e3 ? "k" : "";
    value /= value >= 1e6 ? 1e6 : value >= 1e3 ? 1e3 : 1;
    return phrase_of("%s %s%s", phrase_number(value).text, prefix,
                     loads->measure == LOAD_FORCE ? "N" : "N·m");
}

static void add_text(const char *id, gui_box box, float alignment, gui_color color,
                     const char *text) {
    gui_move_to((gui_point){box.x, box.y});
    gui_add_region(id, box.width, box.height);
    gui_describe(text);
    gui_paint_label(GUI_REGULAR, box, alignment, color, text);
}

static void draw_scale(const joint_loads *loads, gui_box room) {
    static const char *const ids[] = {"low", "middle", "top"};
    gui_box bar = cut_top(&room, gui_scaled(10));
    for (int band = 0; band < BANDS; band++) {
        float from = floorf(bar.width * (float)band / BANDS);
        float to = floorf(bar.width * (float)(band + 1) / BANDS);
        gui_paint_box((gui_box){bar.x + from, bar.y, to - from, bar.height},
                      band_color((band + 0.5) / BANDS), 0);
    }
    for (int mark = 0; mark < 3; mark++)
        add_text(ids[mark], room, (float)mark / 2, GUI_FAINT_TEXT,
                 mark ? reading_at(loads, mark / 2.0).text : "0");
}

static const char *why_no_scale(const snapshot *moment) {
    if (moment->loads->measure == LOAD_STRENGTH)
        return "No joint has a breaking load.";
    return moment->run.state == CAIRN_RUN_STOPPED ? "Play to see it." : "No joint carries any.";
}

void load_legend_draw(shell *self, gui_box room) {
    static const char *const titles[] = {[LOAD_FORCE] = "Force on joints",
                                         [LOAD_TORQUE] = "Torque on joints",
                                         [LOAD_STRENGTH] = "Share of the breaking load"};
    const snapshot *moment = shell_snapshot(self);
    if (!moment->loads)
        return;
    gui_box column = cut_right(&room, gui_scaled(216)), box = cut_bottom(&column, gui_scaled(62));
    gui_begin_area(&(gui_area){.id = "legend",
                               .box = box,
                               .fill = with_alpha(GUI_BAR, 0xE0),
                               .floating = true,
                               .passive = true});
    box = box_inset(box, 2 * GAP, GAP / 2);
    add_text("title", cut_top(&box, gui_scaled(24)), 0, GUI_TEXT, titles[moment->loads->measure]);
    if (moment->loads->top > 0)
        draw_scale(moment->loads, box);
    else
        add_text("note", box, 0, GUI_FAINT_TEXT, why_no_scale(moment));
    gui_end_area();
}
