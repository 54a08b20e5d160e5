#include "shell/layout.h"

#include "shell/room_overlay.h"
#include "shell/shell.h"
#include "shell/view_labels.h"
#include "widgets/controls.h"

#include <formats/list.h>
#include <math.h>

#define SPLITTER_WIDTH gui_scaled(4)
#define TABS_HEIGHT floorf(gui_scaled(30))
#define SMALLEST_PANEL 150.0F /* before scaling */

static const char *const side_ids[SIDE_COUNT] = {"left", "right", "bottom"};

static float tab_width(const panel *shown) {
    return gui_measure(GUI_REGULAR, shown->title).x + 4 * GAP;
}

static void draw_tab(shell *self, const panel *shown, float width) {
    bool in_front = panels_shows(self, shown);
    gui_region tab = gui_add_region(shown->title, width, TABS_HEIGHT);
    if (in_front) {
        gui_paint_box(tab.box, GUI_PANEL, 0);
        gui_paint_box((gui_box){tab.box.x, tab.box.y, tab.box.width, gui_scaled(2)}, GUI_ACCENT, 0);
    }
    gui_paint_label(GUI_REGULAR, tab.box, 0.5F, in_front || tab.hovered ? GUI_TEXT : GUI_FAINT_TEXT,
                    shown->title);
    if (tab.clicked && in_front && shown->side == SIDE_BOTTOM)
        self->preferences.side_folded[SIDE_BOTTOM] = true;
    else if (tab.clicked)
        panels_show(self, shown);
    gui_same_line(0);
}

/* Tabs that do not fit shrink alike. */
static void draw_tabs(shell *self, panel_side side, float room) {
    float wanted = 0;
    FOR_EACH_IN (panel_tab, tab, &self->panels)
        wanted += tab->kind->side == side && panels_has_tab(self, tab) ? tab_width(tab->kind) : 0;
    for (size_t i = 0; i < LIST_COUNT(&self->panels, panel_tab); i++) {
        const panel_tab *tab = &LIST_ITEMS(&self->panels, panel_tab)[i];
        const panel *kind = tab->kind;
        if (kind->side != side || !panels_has_tab(self, tab))
            continue;
        gui_begin_numbered_scope(i);
        draw_tab(self, kind, fmaxf(tab_width(kind) * fminf(room / wanted, 1), 1));
        gui_end_scope();
    }
}

static void draw_panels(shell *self, panel_side side, gui_box box) {
    gui_begin_area(&(gui_area){.id = side_ids[side], .box = box, .fill = GUI_PANEL});
    gui_paint_box(cut_top(&box, TABS_HEIGHT), GUI_BAR, 0);
    draw_tabs(self, side, box.width);

    const panel_tab *front = panels_front(self, side);
    if (!self->preferences.side_folded[side] && box.height >= 1) {
        gui_move_to((gui_point){box.x, box.y});
        gui_begin_scrolling(front->kind->title, 0, 0, (gui_point){gui_scaled(8), gui_scaled(8)});
        front->kind->draw(self, front->state);
        gui_end_scrolling();
    }
    gui_end_area();
}

/* `outer` is the room that the side was cut from, and `largest` is before scaling. */
static void draw_splitter(shell *self, panel_side side, gui_box seam, gui_box outer,
                          float largest) {
    gui_begin_area(&(gui_area){
        .id = phrase_of("%s seam", side_ids[side]).text, .box = seam, .fill = GUI_BORDER});
    gui_region splitter = gui_add_region("splitter", 0, 0);
    if (splitter.hovered || splitter.held) {
        gui_paint_box(seam, GUI_SELECTED, 0);
        gui_set_cursor(side == SIDE_BOTTOM ? CAIRN_CURSOR_RESIZE_VERTICAL
                                           : CAIRN_CURSOR_RESIZE_HORIZONTAL);
    }
    gui_end_area();
    if (!splitter.dragged)
        return;

    gui_point at = gui_pointer();
    float reach = side == SIDE_LEFT    ? at.x - outer.x
                  : side == SIDE_RIGHT ? outer.x + outer.width - at.x
                                       : outer.y + outer.height - at.y;
    float size = (reach - SPLITTER_WIDTH / 2) / gui_scaled(1);
    self->preferences.side_folded[side] = size < SMALLEST_PANEL / 2;
    if (size >= SMALLEST_PANEL)
        self->preferences.side_sizes[side] = fminf(size, largest);
}

static void draw_side(shell *self, panel_side side, gui_box *room) {
    static gui_box (*const cuts[SIDE_COUNT])(gui_box *, float) = {cut_left, cut_right, cut_bottom};
    /* The largest share of the remaining room that each side takes, so that the 3D view never
     * vanishes. */
    static const float shares[SIDE_COUNT] = {0.27F, 0.42F, 0.7F};
    gui_box outer = *room;
    float largest =
        shares[side] * (side == SIDE_BOTTOM ? outer.height : outer.width) / gui_scaled(1);
    float size = gui_scaled(
        fminf(fmaxf((float)self->preferences.side_sizes[side], SMALLEST_PANEL), largest));
    if (self->preferences.side_folded[side])
        size = side == SIDE_BOTTOM ? TABS_HEIGHT : 0;
    gui_box box = cuts[side](room, size);
    if (size >= 1)
        draw_panels(self, side, box);
    draw_splitter(self, side, cuts[side](room, SPLITTER_WIDTH), outer, largest);
}

static void draw_over_view(shell *self, gui_box view) {
    room_overlay_draw(self, view);
    tool_labels_draw(self, view);
    tool_options_draw(self, view);
    activity_draw(self);
    graphics_badge_draw(self);
    gui_box room = box_inset(view, 1.5F * GAP, 1.5F * GAP);
    gui_box over_compass = room;
    cut_bottom(&over_compass, gui_scaled(80));
    load_legend_draw(self, over_compass);
    compass_draw(self, &room);
    run_badge_draw(self, &room);
    room_badge_draw(self, &room);
    ghost_badge_draw(self, &room);
    view_badges_draw(self, &room);
    caption_draw(self, &room);
    exporting_draw(self, &room);
    notices_draw(self, room);
}

static void draw_over_stage(shell *self, gui_box view) {
    room_overlay_draw(self, view);
    activity_draw(self);
    graphics_badge_draw(self);
    gui_box room = box_inset(view, 1.5F * GAP, 1.5F * GAP);
    stage_draw_controls(self, &room);
    caption_draw(self, &room);
    exporting_draw(self, &room);
    notices_draw(self, room);
}

static void draw_bars_and_panels(shell *self, gui_box *room) {
    menus_draw(self);
    cut_top(room, gui_row_height());
    toolbar_draw(self, room);
    status_draw(self, room);
    for (panel_side side = 0; side < SIDE_COUNT; side++)
        draw_side(self, side, room);
}

static void draw_window(shell *self) {
    const cairn_window_status *window = &self->display.status;
    gui_box room = {0, 0, (float)window->width, (float)window->height};
    if (!self->stage.is_on)
        draw_bars_and_panels(self, &room);
    if (!self->stage.is_on || shell_snapshot(self)->replay == REPLAY_WATCHED)
        timeline_draw(self, &room);

    room.width = fmaxf(room.width, 1);
    room.height = fmaxf(room.height, 1);
    self->view_box = room;
    viewport_resize(self->viewport,
                    (cairn_rectangle){(int32_t)room.x, (int32_t)room.y, (int32_t)room.width,
                                      (int32_t)room.height},
                    gui_scaled(1));
    (self->stage.is_on ? draw_over_stage : draw_over_view)(self, room);
}

void layout_run_widgets(shell *self) {
    const cairn_window_status *window = &self->display.status;
    double now = services_clock(&self->tables);
    gui_begin_frame((float)window->width, (float)window->height, now - self->widgets_time);
    self->widgets_time = now;
    draw_window(self);
    context_menu_draw(self);
    dialog_draw(self);
    gui_end_frame();
    self->widgets_seconds += services_clock(&self->tables) - now;

    if (!gui_is_editing())
        self->gesture = 0;
    if (self->dialog.closing)
        dialog_release(&self->dialog);
    while (self->deferred.run) {
        request asked = self->deferred;
        self->deferred.run = NULL;
        asked.run(self, &asked);
    }
}
