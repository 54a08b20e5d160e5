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

static picked_color pick_apart(const json_t *value) {
    vector linear = vector_from_json(value);
    const json_t *alpha = json_array_get(value, 3);
    picked_color color = {.channels[3] = alpha ? (float)json_number_value(alpha) : 1,
                          .brightness = fmax(1, linear.at[longest_axis(linear)])};
    for (int i = 0; i < 3; i++)
        color.channels[i] = to_srgb(linear.at[i] / color.brightness);
    return color;
}

static json_t *put_together(const picked_color *color, size_t count) {
    const double finest = 1e-5; /* well below the darkest step of eight bits */
    json_t *value = json_array();
    for (size_t i = 0; i < count; i++) {
        double channel =
            i < 3 ? to_linear(color->channels[i]) * color->brightness : color->channels[i];
        json_array_append_new(value, number_to_json(snap(channel, finest)));
    }
    return value;
}

static gui_color swatch_color(const picked_color *color) {
    gui_color packed = 0;
    for (int i = 0; i < 3; i++)
        packed = packed << 8 | (gui_color)lround(255 * clamp(color->channels[i], 0, 1));
    return packed << 8 | 0xFF;
}

static bool draw_picker(const field *shown, picked_color *color, size_t count) {
    bool changed = gui_color_picker("picker", color->channels, count);
    double brightest = json_number_value(json_object_get(shown->property, "high"));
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

json_t *field_color(const field *shown) {
    static picked_color picked; /* in the one picker that can be open */
    const json_t *standard = json_object_get(shown->property, "default");
    const char *placeholder = shown->mixed ? MIXED : json_string_value(shown->value);
    picked_color color = pick_apart(json_is_array(shown->value) ? shown->value : standard);
    gui_region swatch = gui_add_region("swatch", 0, gui_row_height());
    gui_paint_box(swatch.box, placeholder ? GUI_FIELD : swatch_color(&color), ROUNDING);
    gui_paint_outline(swatch.box, swatch.hovered ? GUI_ACCENT : GUI_HOVERED, ROUNDING);
    if (placeholder)
        gui_paint_label(GUI_REGULAR, box_inset(swatch.box, GAP, 0), 0, GUI_FAINT_TEXT, placeholder);
    if (swatch.clicked) {
        picked = color;
        gui_open_popup("color");
    }
    if (!gui_begin_popup("color", &(gui_point){swatch.box.x, swatch.box.y + swatch.box.height}))
        return NULL;
    size_t count = json_array_size(standard) == 4 ? 4 : 3;
    bool changed = draw_picker(shown, &picked, count);
    gui_end_popup();
    shown->whole->dragging |= changed;
    return changed ? put_together(&picked, count) : NULL;
}
