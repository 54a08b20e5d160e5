#include "shell/fonts.h"
#include "shell/shell.h"

#include <formats/error.h>
#include <formats/png.h>
#include <string.h>

static bool create_surface(void *context, void *instance, uint64_t *surface, cairn_error *error) {
    const display *screen = context;
    return screen->windows->create_vulkan_surface(screen->window, instance, surface, error);
}

bool display_open(shell *self, cairn_error *error) {
    display *screen = &self->display;
    const cairn_host *host = self->tables.host;
    screen->windows = host->find_interface(host, CAIRN_WINDOW);
    screen->rendering = host->find_interface(host, CAIRN_RENDERER);
    if (!screen->windows || !screen->rendering)
        return error_set(error, "the editor needs the %s plugin, which did not load",
                         screen->windows ? "renderer" : "window");

    cairn_window_options options = {.size = sizeof options,
                                    .title = "Cairn",
                                    .width = (uint32_t)self->preferences.window_width,
                                    .height = (uint32_t)self->preferences.window_height};
    screen->window = screen->windows->open(&options, error);
    if (!screen->window)
        return false;
    gui_open(screen->windows, screen->window);

    cairn_render_surface surface = {.context = screen, .create = create_surface};
    surface.extensions =
        screen->windows->vulkan_extensions(screen->window, &surface.extension_count);
    cairn_renderer_description description = {.size = sizeof description, .surface = &surface};
    screen->renderer = screen->rendering->create(host, &description, error);
    if (!screen->renderer)
        return false;
    screen->view = self->tables.views->open(host, screen->rendering, screen->renderer, error);
    return screen->view != NULL;
}

void display_close(shell *self) {
    display *screen = &self->display;
    if (!screen->window)
        return;
    self->tables.views->close(screen->view);
    screen->rendering->destroy(screen->renderer);
    gui_close();
    screen->windows->close(screen->window);
}

static bool rescale(shell *self, float scale, cairn_error *error) {
    display *screen = &self->display;
    cairn_texture_description atlas;
    fonts_load(self->tables.files, scale, &atlas);
    screen->rendering->destroy_texture(screen->renderer, screen->atlas);
    screen->atlas = screen->rendering->create_texture(screen->renderer, &atlas, error);
    screen->atlas_scale = scale;
    gui_use_atlas(screen->atlas);
    return screen->atlas != 0;
}

static void update_title(display *screen, const file_status *file) {
    phrase title = phrase_of("%s%s - Cairn", *file->path ? path_name(file->path) : "Untitled",
                             file->dirty ? " *" : "");
    if (strcmp(title.text, screen->title.text) != 0)
        screen->windows->set_title(screen->window, title.text);
    screen->title = title;
}

bool display_update(shell *self, cairn_error *error) {
    display *screen = &self->display;
    screen->windows->status(screen->window, &screen->status);
    if (!screen->fullscreen && !screen->status.minimized) {
        self->preferences.window_width = (float)screen->status.width / screen->status.scale;
        self->preferences.window_height = (float)screen->status.height / screen->status.scale;
    }
    update_title(screen, &shell_moment(self)->file);
    float scale = screen->status.scale * (float)self->preferences.zoom;
    return scale == screen->atlas_scale || rescale(self, scale, error);
}

static bool prepare_frame(shell *self, cairn_frame *frame, cairn_error *error) {
    const display *screen = &self->display;
    *frame = (cairn_frame){.size = sizeof *frame,
                           .quality = (uint32_t)self->preferences.quality,
                           .width = screen->status.width,
                           .height = screen->status.height,
                           .pixel_scale = gui_scaled(1)};
    return viewport_prepare(self->viewport, screen->view, frame, error);
}

bool display_draw(shell *self, cairn_error *error) {
    const double smoothing = 0.2; /* the share of the newest frame */
    display *screen = &self->display;
    double start = services_clock(&self->tables);
    cairn_frame frame;
    /* Without its picture the world can still be saved, or the edit at fault undone. */
    if (!prepare_frame(self, &frame, error))
        notices_report_once(self, error->message);
    toolbox_draw(self->toolbox, &frame);
    frame.draw_lists = gui_draw_lists(&frame.draw_list_count);
    if (!screen->rendering->draw(screen->renderer, &frame, error))
        return false;
    /* The first frame builds the pipelines, and says nothing of those that follow. */
    if (screen->frames++ > 0)
        screen->frame_seconds +=
            smoothing * (services_clock(&self->tables) - start - screen->frame_seconds);
    return true;
}

bool display_save_screenshot(shell *self, const char *path, cairn_error *error) {
    const display *screen = &self->display;
    cairn_frame frame;
    if (!prepare_frame(self, &frame, error))
        return false;
    frame.viewport = (cairn_rectangle){0};
    frame.outline_count = 0;

    byte_buffer pixels = {0}, file = {0};
    bool saved = buffer_extend(&pixels, (size_t)4 * frame.width * frame.height)
                     ? screen->rendering->draw(screen->renderer, &frame, error)
                     : error_out_of_memory(error);
    saved = saved &&
            screen->rendering->read_pixels(screen->renderer, pixels.data, pixels.size, error) &&
            png_encode(pixels.data, frame.width, frame.height, &file, error) &&
            self->tables.files->write(path, buffer_bytes(&file), error);
    buffer_release(&file);
    buffer_release(&pixels);
    return saved;
}
