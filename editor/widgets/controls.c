#include "widgets/controls.h"

#include <math.h>
#include <string.h>

gui_box cut_left(gui_box *box, float width) {
    gui_box strip = {box->x, box->y, floorf(width), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

gui_box cut_right(gui_box *box, float width) {
    box->width -= floorf(width);
    return (gui_box){box->x + box->width, box->y, floorf(width), box->height};
}

gui_box cut_top(gui_box *box, float height) {
    gui_box strip = {box->x, box->y, box->width, floorf(height)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

gui_box cut_bottom(gui_box *box, float height) {
    box->height -= floorf(height);
    return (gui_box){box->x, box->y + box->height, box->width, floorf(height)};
}

gui_box box_inset(gui_box box, float across, float down) {
    return (gui_box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

bool box_contains(gui_box box, gui_point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

void control_align_right(float width) {
    gui_box room = gui_room();
    gui_move_to((gui_point){room.x + fmaxf(room.width - width, 0), room.y});
}

gui_region control_label(const char *id, float width, gui_color color, const char *text) {
    gui_region region = gui_add_region(id, width, gui_row_height());
    gui_describe(text);
    gui_paint_label(GUI_REGULAR, region.box, 0, color, text);
    return region;
}

void control_caption(gui_color color, const char *text) {
    control_label("text", gui_measure(GUI_REGULAR, text).x + 1, color, text);
}

gui_region control_row(const char *label, const char *help) {
    float width = fminf(gui_room().width * 0.41F, gui_scaled(150));
    gui_region region = control_label("label", width, GUI_FAINT_TEXT, label);
    bool cut = gui_measure(GUI_REGULAR, label).x > width;
    gui_tooltip(cut ? phrase_of("%s. %s", label, help ? help : "").text : help);
    gui_same_line(GAP / 2);
    return region;
}

void control_heading(const char *text) {
    gui_region region = gui_add_region("heading", 0, gui_row_height());
    gui_describe(text);
    gui_paint_label(GUI_BOLD, region.box, 0, GUI_TEXT, text);
}

bool control_section(const char *title, bool open_at_first, bool *removed) {
    gui_space(0, 1);
    gui_box band = gui_room();
    band.height = gui_row_height();
    gui_paint_box(band, GUI_RAISED, ROUNDING);
    bool clicked = gui_add_region("section", removed ? -band.height : 0, band.height).clicked;
    gui_describe(title);
    bool open = *gui_flag("open", open_at_first) ^= clicked;
    icon_paint(open ? "open" : "closed", cut_left(&band, band.height), gui_scaled(14),
               GUI_FAINT_TEXT);
    cut_right(&band, band.height);
    gui_paint_label(GUI_BOLD, band, 0, GUI_TEXT, title);
    if (removed) {
        gui_same_line(0);
        *removed = control_icon_button("close", "Remove");
    }
    return open;
}

void control_flow(size_t index, float width) {
    gui_box next_row = gui_room();
    if (index == 0)
        return;
    gui_same_line(GAP);
    if (gui_room().width < width)
        gui_move_to((gui_point){next_row.x, next_row.y});
}

void control_note(const char *text) {
    gui_space(0, GAP / 2);
    gui_paragraph(GUI_FAINT_TEXT, text);
    gui_space(0, GAP / 2);
}

float control_button_width(const char *label) {
    return gui_measure(GUI_REGULAR, label).x + 4 * GAP;
}

static bool button(const char *id, const char *label, gui_color fill, gui_color hovered_fill) {
    gui_region region = gui_add_region(id, control_button_width(label), gui_row_height());
    gui_describe(label);
    gui_paint_box(region.box, region.hovered ? hovered_fill : fill, ROUNDING);
    gui_paint_label(GUI_REGULAR, region.box, 0.5F, GUI_TEXT, label);
    return region.clicked;
}

bool control_text_button(const char *id, const char *label) {
    return button(id, label, GUI_RAISED, GUI_HOVERED);
}

bool control_button(const char *label) {
    return control_text_button(label, label);
}

bool control_main_button(const char *label) {
    return button(label, label, GUI_SELECTED, with_alpha(GUI_ACCENT, 0xB0));
}

bool control_icon_button(const char *icon, const char *help) {
    gui_region region = gui_add_region(icon, gui_row_height(), gui_row_height());
    gui_tooltip(help);
    if (region.hovered)
        gui_paint_box(region.box, GUI_HOVERED, ROUNDING);
    icon_paint(icon, region.box, gui_scaled(14), region.hovered ? GUI_TEXT : GUI_FAINT_TEXT);
    return region.clicked;
}

bool control_checkbox(const char *id, const char *label, bool value, bool mixed) {
    float height = gui_row_height(), side = floorf(gui_scaled(16));
    float text_width = *label ? GAP + gui_measure(GUI_REGULAR, label).x + 1 : 0;
    gui_region region = gui_add_region(id, side + text_width, height);
    gui_describe(mixed ? "mixed" : value ? "on" : "off");
    gui_box square = box_inset(cut_left(&region.box, side), 0, floorf((height - side) / 2));
    gui_paint_box(square, value || mixed ? GUI_SELECTED : GUI_FIELD, ROUNDING);
    gui_paint_outline(square, region.hovered ? GUI_ACCENT : GUI_HOVERED, ROUNDING);
    if (value || mixed)
        icon_paint(mixed ? "mixed" : "check", square, side, GUI_TEXT);
    gui_paint_label(GUI_REGULAR, region.box, 1, GUI_TEXT, label);
    return region.clicked;
}

gui_region control_list_row(const char *text, float height, bool chosen) {
    gui_region region = gui_add_region("row", 0, height);
    gui_describe(text);
    if (chosen || region.hovered)
        gui_paint_box(region.box, chosen ? GUI_SELECTED : GUI_RAISED, ROUNDING);
    return region;
}

gui_region control_entry(uint64_t number, const char *icon, const char *text, const char *detail,
                         bool chosen) {
    gui_begin_numbered_scope(number);
    gui_region region = control_list_row(text, gui_row_height(), chosen);
    gui_end_scope();
    gui_box rest = box_inset(region.box, GAP, 0);
    if (icon) {
        icon_paint(icon, cut_left(&rest, gui_scaled(14)), gui_scaled(14), GUI_FAINT_TEXT);
        cut_left(&rest, GAP);
    }
    float spare = rest.width - gui_measure(GUI_REGULAR, text).x - 2 * GAP;
    float detail_width =
        fminf(gui_measure(GUI_REGULAR, detail).x + 1, fmaxf(spare, rest.width / 4));
    gui_paint_label(GUI_REGULAR, cut_right(&rest, detail_width), 1, GUI_FAINT_TEXT, detail);
    gui_paint_label(GUI_REGULAR, rest, 0, GUI_TEXT, text);
    return region;
}

bool control_begin_choice(const char *id, const char *shown, float width) {
    gui_region region = gui_add_region(id, width, gui_row_height());
    gui_describe(shown);
    gui_box rest = region.box;
    gui_paint_box(rest, region.hovered ? GUI_HOVERED : GUI_RAISED, ROUNDING);
    icon_paint("open", cut_right(&rest, gui_scaled(20)), gui_scaled(14), GUI_FAINT_TEXT);
    cut_left(&rest, GAP);
    gui_paint_label(GUI_REGULAR, rest, 0, GUI_TEXT, shown);
    if (region.clicked)
        gui_open_popup(id);
    return gui_begin_popup(id, &(gui_point){region.box.x, region.box.y + region.box.height});
}

bool control_option(uint64_t number, const char *label, bool chosen) {
    gui_begin_numbered_scope(number);
    bool clicked = gui_menu_item("option", label, NULL, chosen);
    gui_end_scope();
    return clicked;
}

bool control_choice(const char *id, const char *const *keys, size_t *chosen, float width) {
    if (!control_begin_choice(id, phrase_from_key(keys[*chosen]).text, width))
        return false;
    size_t before = *chosen;
    for (size_t i = 0; keys[i]; i++)
        if (control_option(i, phrase_from_key(keys[i]).text, i == before))
            *chosen = i;
    gui_end_popup();
    return *chosen != before;
}

const char *control_text(const char *id, const char *text, const char *placeholder, float width) {
    gui_edit edit = gui_text_field(
        &(gui_field){.id = id, .text = text, .placeholder = placeholder, .width = width});
    return edit.finished && edit.text && strcmp(edit.text, text) != 0 ? edit.text : NULL;
}

gui_edit control_search(const char *id, phrase *query, const char *placeholder, float width,
                        bool focus) {
    gui_edit edit = gui_text_field(&(gui_field){
        .id = id, .text = query->text, .placeholder = placeholder, .width = width, .focus = focus});
    if (edit.text)
        *query = phrase_of("%s", edit.text);
    return edit;
}
