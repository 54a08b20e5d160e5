#include "shell/graphics.h"

#include "runner/messages.h"

#include <formats/error.h>
#include <math.h>
#include <string.h>

/* In seconds. Failures further apart than this are unrelated, such as resets of the driver. Closer
 * ones mean that the renderer should fall back to a lower level. */
static const double PROBATION = 60;
/* Seconds between retries at the lowest level. Each retry blocks the window. */
static const double RETRY_INTERVAL = 2;

static const char *const remedies[] = {[GRAPHICS_WHOLE] = "It was started again.",
                                       [GRAPHICS_LOW] = "It was started again, at low quality.",
                                       [GRAPHICS_PANELS_ONLY] =
                                           "It was started again, without the 3D view."};

void graphics_open(graphics *self, const services *tables,
                   const cairn_renderer_interface *rendering, cairn_render_surface surface) {
    *self = (graphics){
        .tables = tables, .rendering = rendering, .surface = surface, .failed_at = -INFINITY};
}

void graphics_close(graphics *self) {
    if (!self->renderer)
        return;
    self->tables->views->close(self->view);
    self->rendering->destroy(self->renderer);
    self->view = NULL;
    self->renderer = NULL;
    self->generation++;
}

static void tell(graphics *self, const cairn_error *cause, const char *remedy) {
    cairn_error news;
    size_t length = strlen(cause->message);
    error_set(&news, MESSAGE_RENDERER_FAILED "%s%s %s", cause->message,
              length && cause->message[length - 1] == '.' ? "" : ".", remedy);
    if (!self->is_down || strcmp(news.message, self->news.message) != 0)
        host_log(self->tables->host, CAIRN_LOG_ERROR, "%s", news.message);
    self->news = news;
}

static void give_up(graphics *self, const cairn_error *cause) {
    tell(self, cause, "The editor keeps trying, and Ctrl+S still saves.");
    self->is_down = true;
    self->retry_at = services_clock(self->tables) + RETRY_INTERVAL;
}

void graphics_revive(graphics *self) {
    if (self->renderer || services_clock(self->tables) < self->retry_at)
        return;
    const cairn_host *host = self->tables->host;
    cairn_renderer_description description = {.size = sizeof description,
                                              .surface = &self->surface};
    cairn_error cause;
    self->renderer = self->rendering->create(host, &description, &cause);
    if (self->renderer) {
        self->generation++;
        self->view = self->tables->views->open(host, self->rendering, self->renderer, &cause);
    }
    if (self->view)
        return;
    graphics_close(self);
    give_up(self, &cause);
}

void graphics_fail(graphics *self, const cairn_error *cause) {
    double now = services_clock(self->tables);
    bool repeated = now - self->failed_at < PROBATION;
    self->failed_at = now;
    graphics_close(self);
    if (repeated && self->level == GRAPHICS_PANELS_ONLY) {
        give_up(self, cause);
        return;
    }
    self->level += repeated;
    tell(self, cause, remedies[self->level]);
}

bool graphics_draw(graphics *self, const cairn_frame *frame) {
    cairn_error cause;
    if (!self->rendering->draw(self->renderer, frame, &cause)) {
        graphics_fail(self, &cause);
        return false;
    }
    if (self->is_down)
        host_log(self->tables->host, CAIRN_LOG_INFO, MESSAGE_RENDERER_WORKS);
    self->is_down = false;
    return true;
}

void graphics_retry(graphics *self) {
    self->level = GRAPHICS_WHOLE;
    self->failed_at = -INFINITY;
    self->retry_at = 0;
}

cairn_texture graphics_create_texture(graphics *self, const cairn_texture_description *description,
                                      cairn_error *error) {
    cairn_error ignored;
    if (self->renderer)
        return self->rendering->create_texture(self->renderer, description,
                                               error ? error : &ignored);
    error_set(error, "there is no renderer");
    return 0;
}

void graphics_destroy_texture(graphics *self, cairn_texture texture) {
    if (self->renderer)
        self->rendering->destroy_texture(self->renderer, texture);
}
