/* Colours are kept linear, and picked in sRGB. */
#include "document/space.h"
#include "forms/field.h"

static float to_srgb(double linear) {
    return (float)(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static double to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

typedef struct picked_color {
    float channels[4]; /* sRGB and alpha */
    double brightness; /* at least 1: a factor on all three, for what glows */
} picked_color;

static picked_color pick_apart(const cairn_value *value) {
    dvec3 linear = vector_from_value(value);
    const cairn_value *alpha = value_at(value, 3);
    picked_color color = {.channels[3] = alpha ? (float)value_number(alpha) : 1,
                          .brightness = fmax(1, dvec3_at(linear, dvec3_longest_axis(linear)))};
    for (int i = 0; i < 3; i++)
        color.channels[i] = to_srgb(dvec3_at(linear, i) / color.brightness);
    return color;
}

static cairn_value put_together(arena *memory, const picked_color *color, size_t count) {
    const double finest = 1e-5; /* well below the darkest step of eight bits */
    cairn_value value = EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        double channel =
            i < 3 ? to_linear(color->channels[i]) * color->brightness : color->channels[i];
        value_add(memory, &value, NULL, number_value(snap(channel, finest)));
    }
    return value;
}

static gui_color swatch_color(const picked_color *color) {
    gui_color packed = 0;
    for (int i = 0; i < 3; i++)
        packed = packed << 8 | (gui_color)lround(255 * dclamp(color->channels[i], 0, 1));
    return packed << 8 | 0xFF;
}

static bool draw_picker(const field *shown, picked_color *color, size_t count) {
    bool changed = gui_color_picker("picker", color->channels, count);
    double brightest = value_number(value_get(shown->property, "high"));
    if (brightest <= 1)
        return changed;
    control_caption(GUI_FAINT_TEXT, "Brightness");
    gui_same_line(GAP);
    number_field control = {
        .id = "brightness", .value = color->brightness, .low = 1, .high = brightest};
    changed |= control_number(&control) != NUMBER_KEPT;
    color->brightness = control.value;
    return changed;
}

void field_color(const field *shown) {
    static picked_color picked; /* in the one picker that can be open */
    const cairn_value *standard = value_get(shown->property, "default");
    const char *placeholder = shown->mixed ? MIXED : value_text(shown->value);
    picked_color color =
        pick_apart(value_is(shown->value, CAIRN_VALUE_LIST) ? shown->value : standard);
    if (!placeholder && color.channels[3] == 0 && swatch_color(&color) >> 8 == 0) {
        placeholder = "None";
        color.channels[3] = 1; /* or the colour that is picked for it would not be seen */
    }
    gui_region swatch = gui_add_region("swatch", 0, gui_row_height());
    gui_paint_box(swatch.box, placeholder ? GUI_FIELD : swatch_color(&color), ROUNDING);
    gui_paint_outline(swatch.box, swatch.hovered ? GUI_ACCENT : GUI_HOVERED, ROUNDING);
    if (placeholder)
        gui_paint_label(GUI_REGULAR, box_inset(swatch.box, GAP, 0), 0, GUI_FAINT_TEXT, placeholder);
    gui_describe(phrase_of("#%06X", swatch_color(&color) >> 8).text);
    if (swatch.clicked) {
        picked = color;
        gui_open_popup("color");
    }
    if (!gui_begin_popup("color", &(gui_point){swatch.box.x, swatch.box.y + swatch.box.height}))
        return;
    size_t count = value_count(standard) == 4 ? 4 : 3;
    bool changed = draw_picker(shown, &picked, count);
    gui_end_popup();
    shown->whole->dragging |= changed;
    if (changed)
        field_change(shown, put_together(form_memory(shown->whole), &picked, count));
}
