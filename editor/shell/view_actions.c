#include "shell/view_actions.h"

#include "shell/shell.h"

#include <formats/list.h>
#include <math.h>

void view_frame(shell *self, const request *asked) {
    (void)asked;
    viewport_frame_selection(self->viewport);
}

void view_teleport(shell *self, const request *asked) {
    (void)asked;
    gui_box view = self->view_box;
    gui_point middle = {view.x + view.width / 2, view.y + view.height / 2};
    gui_point at = self->input.over_view ? gui_pointer() : middle;
    viewport_teleport(self->viewport, at.x, at.y);
}

void view_look_along(shell *self, const request *asked) {
    viewport_look_along(self->viewport, asked->number % 3, asked->number < 3);
    viewport_set_orthographic_until_turned(self->viewport);
}

void view_set_camera(shell *self, const request *asked) {
    viewport_set_mode(self->viewport, view_has_camera(self, asked->number)
                                          ? CAMERA_FREE
                                          : (camera_mode)asked->number);
}

bool view_has_camera(const shell *self, int mode) {
    return viewport_mode(self->viewport) == (camera_mode)mode;
}

void view_toggle_overlay(shell *self, const request *asked) {
    self->overlays ^= (uint32_t)asked->number;
    runner_set_overlays(self->document->runner, self->overlays);
}

bool view_has_overlay(const shell *self, int flag) {
    return self->overlays & (uint32_t)flag;
}

void view_set_quality(shell *self, const request *asked) {
    self->preferences.quality = asked->number;
    graphics_retry(&self->display.graphics);
}

bool view_has_quality(const shell *self, int quality) {
    return (int)self->preferences.quality == quality;
}

void ghost_choose(shell *self, const request *asked) {
    runner_choose_ghost(self->document->runner, *asked->path ? asked->path : NULL);
    panels_show(self, &ghost_panel);
}

void ghost_remove(shell *self, const request *asked) {
    (void)asked;
    runner_remove_ghost(self->document->runner);
}

void window_show_panel(shell *self, const request *asked) {
    panels_show(self, LIST_ITEMS(&self->panels, panel_tab)[asked->number].kind);
}

bool window_shows_panel(const shell *self, int index) {
    return panels_shows(self, LIST_ITEMS(&self->panels, panel_tab)[index].kind);
}

void window_toggle_panels(shell *self, const request *asked) {
    (void)asked;
    bool *folded = self->preferences.side_folded;
    folded[SIDE_LEFT] = folded[SIDE_RIGHT] = !(folded[SIDE_LEFT] && folded[SIDE_RIGHT]);
    folded[SIDE_BOTTOM] = true;
}

void window_reset_layout(shell *self, const request *asked) {
    (void)asked;
    preferences_reset_layout(&self->preferences);
}

void window_zoom(shell *self, const request *asked) {
    const double step = 0.1;
    double *zoom = &self->preferences.zoom;
    *zoom = asked->number ? fmin(fmax(*zoom + step * asked->number, LEAST_ZOOM), MOST_ZOOM) : 1;
}

void window_toggle_fullscreen(shell *self, const request *asked) {
    (void)asked;
    display *screen = &self->display;
    screen->fullscreen = !screen->fullscreen;
    screen->windows->set_fullscreen(screen->window, screen->fullscreen);
}
