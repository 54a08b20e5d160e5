/* The row of tools, and the current tool's options above the 3D view. */
#include "shell/layout.h"
#include "shell/shell.h"
#include "widgets/controls.h"

#include <math.h>

enum { ACTION_BUTTONS = 5, TOOLBAR_GAPS = 3 };
#define GROUP_GAP (3 * GAP)
#define CAMERA_CHOICE_WIDTH gui_scaled(132)

typedef struct tool_button {
    const action *offered;
    const char *icon, *label;
    const char *help;
    gui_color tint; /* of the icon; zero for none */
} tool_button;

static bool has_room_for_labels(float width) {
    return gui_measure(GUI_REGULAR, "Connect").x < width;
}

static void draw_button(shell *self, tool_button button, float width) {
    bool chosen = action_is_checked(self, button.offered);
    gui_begin_disabled(!action_is_enabled(self, button.offered));
    gui_region region = gui_add_region(button.label, width, 0);
    phrase shortcut = action_shortcut(button.offered);
    gui_tooltip(phrase_of("%s%s%s%s", action_label(self, button.offered).text,
                          *shortcut.text ? phrase_of(" (%s)", shortcut.text).text : "",
                          button.help ? "\n" : "", button.help ? button.help : "")
                    .text);
    if (chosen || region.hovered)
        gui_paint_box(box_inset(region.box, 1, 0), chosen ? GUI_SELECTED : GUI_RAISED, ROUNDING);
    gui_box face = box_inset(region.box, 0, gui_scaled(2));
    if (has_room_for_labels(width))
        gui_paint_label(GUI_REGULAR, cut_bottom(&face, gui_scaled(18)), 0.5F,
                        chosen ? GUI_TEXT : GUI_FAINT_TEXT, button.label);
    icon_paint(button.icon, face, gui_scaled(18), button.tint ? button.tint : GUI_TEXT);
    gui_end_disabled();
    if (region.clicked)
        action_choose(self, button.offered);
    gui_same_line(0);
}

static void draw_divider(void) {
    gui_box room = gui_room();
    gui_paint_box(
        box_inset((gui_box){floorf(room.x + GROUP_GAP / 2), room.y, 1, room.height}, 0, GAP),
        GUI_RAISED, 0);
    gui_same_line(GROUP_GAP);
}

static void draw_camera_choice(shell *self) {
    static const char *const modes[] = {[CAMERA_FREE] = "Free camera",
                                        [CAMERA_FOLLOW] = "Following",
                                        [CAMERA_ENTITY] = "World's camera",
                                        [CAMERA_WALK] = "Walking"};
    gui_box room = gui_room();
    float width = CAMERA_CHOICE_WIDTH;
    if (room.width < width)
        return;
    gui_move_to((gui_point){room.x + room.width - width,
                            floorf(room.y + (room.height - gui_row_height()) / 2)});
    if (control_begin_choice("camera", modes[viewport_mode(self->viewport)], width)) {
        menus_draw_actions(self, "View/Camera");
        gui_end_popup();
    }
}

/* The buttons leave room for the choice of camera, unless that would cost them their labels. */
static float button_width(size_t count) {
    float room = gui_room().width - TOOLBAR_GAPS * GROUP_GAP;
    float narrower = floorf((room - CAMERA_CHOICE_WIDTH) / (float)count);
    return floorf(
        fminf(gui_scaled(62), has_room_for_labels(narrower) ? narrower : room / (float)count));
}

static bool has_button(const shell *self, size_t tool) {
    return !toolbox_info(self->toolbox, tool)->off_toolbar ||
           tool == toolbox_current(self->toolbox);
}

void toolbar_draw(shell *self, gui_box *room) {
    gui_box box = cut_top(room, gui_scaled(54));
    gui_begin_area(
        &(gui_area){.id = "toolbar", .box = box, .fill = GUI_BAR, .padding = {GAP, gui_scaled(4)}});
    gui_paint_box(cut_bottom(&box, 1), GUI_BORDER, 0);
    size_t buttons = ACTION_BUTTONS;
    for (size_t i = 0; i < toolbox_count(self->toolbox); i++)
        buttons += has_button(self, i);
    float width = button_width(buttons);
    bool playing = shell_snapshot(self)->run.state == CAIRN_RUN_PLAYING;
    draw_button(self,
                (tool_button){actions_find(self, "Play or pause"), playing ? "pause" : "play",
                              playing ? "Pause" : "Play", .tint = playing ? GUI_WARNING : GUI_GOOD},
                width);
    draw_button(self,
                (tool_button){actions_find(self, "Stop"), "stop", "Stop",
                              "Returns to the world as it was built.", GUI_ERROR},
                width);
    draw_divider();
    const action *tools = self->actions.all + self->actions.first_tool;
    for (size_t i = 0; i < toolbox_count(self->toolbox); i++) {
        if (!has_button(self, i))
            continue;
        const tool_info *info = toolbox_info(self->toolbox, i);
        gui_begin_numbered_scope(i);
        draw_button(self, (tool_button){tools + i, info->icon, info->label, info->help}, width);
        gui_end_scope();
    }
    draw_divider();
    draw_button(self, (tool_button){actions_find(self, "Undo"), "undo", "Undo"}, width);
    draw_button(self, (tool_button){actions_find(self, "Redo"), "redo", "Redo"}, width);
    draw_divider();
    draw_button(self, (tool_button){actions_find(self, "Command palette…"), "search", "Search"},
                width);
    draw_camera_choice(self);
    gui_end_area();
}

static float control_width(const cairn_tool_option *option) {
    if (option->type != CAIRN_OPTION_CHOICE)
        return gui_scaled(option->type == CAIRN_OPTION_BOOLEAN ? 16 : 50) +
               (option->unit ? gui_measure(GUI_REGULAR, option->unit).x : 0);
    float widest = 0;
    for (size_t i = 0; option->choices[i]; i++)
        widest =
            fmaxf(widest, gui_measure(GUI_REGULAR, phrase_from_key(option->choices[i]).text).x);
    return widest + gui_scaled(30);
}

/* Returns the value, changed or not. */
static double draw_option(const cairn_tool_option *option, double value) {
    if (option->type == CAIRN_OPTION_BOOLEAN) {
        bool clicked = control_checkbox(option->label, option->label, value != 0, false);
        gui_tooltip(option->help);
        return clicked != (value != 0);
    }
    control_caption(GUI_FAINT_TEXT, option->label);
    gui_tooltip(option->help);
    gui_same_line(GAP);
    if (option->type == CAIRN_OPTION_CHOICE) {
        size_t chosen = (size_t)value;
        control_choice(option->label, option->choices, &chosen, control_width(option));
        return (double)chosen;
    }
    number_field field = {.id = option->label,
                          .value = value,
                          .low = option->low,
                          .high = option->high,
                          .unit = option->unit,
                          .width = control_width(option)};
    return control_number(&field) == NUMBER_CLEARED ? option->standard : field.value;
}

/* The bar lies over the 3D view, so that changing tool never moves the picture. */
void tool_options_draw(shell *self, gui_box view) {
    size_t tool = toolbox_current(self->toolbox);
    const tool_info *info = toolbox_info(self->toolbox, tool);
    if (!info->option_count)
        return;
    gui_box room = box_inset(view, GAP, GAP);
    gui_point padding = {1.5F * GAP, GAP}, used = {0, gui_row_height()};
    gui_begin_area(&(gui_area){.id = "options",
                               .box = {room.x, room.y, self->options_size.x, self->options_size.y},
                               .fill = with_alpha(GUI_PANEL, 0xF0),
                               .floating = true});
    gui_begin_scope(info->name);
    float across = 0;
    for (size_t i = 0; i < info->option_count; i++) {
        if (!toolbox_uses_option(self->toolbox, tool, i))
            continue;
        const cairn_tool_option *option = &info->options[i];
        float width = gui_measure(GUI_REGULAR, option->label).x + GAP + control_width(option);
        if (across > 0 && across + width > room.width - 2 * padding.x) {
            across = 0;
            used.y += gui_row_height() + GAP;
        }
        gui_move_to((gui_point){room.x + padding.x + across,
                                room.y + padding.y + used.y - gui_row_height()});
        gui_begin_numbered_scope(i);
        double value = toolbox_option(self->toolbox, tool, i), wanted = draw_option(option, value);
        gui_end_scope();
        if (wanted != value)
            toolbox_set_option(self->toolbox, tool, i, wanted);
        used.x = fmaxf(used.x, across + width);
        across += width + 2 * GAP;
    }
    gui_end_scope();
    gui_end_area();
    self->options_size = (gui_point){used.x + 2 * padding.x, used.y + 2 * padding.y};
}
