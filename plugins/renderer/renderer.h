/* One renderer: its parts, and the course of a frame through them. */
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "gpu/swapchain.h"
#include "passes/targets.h"

struct cairn_renderer {
    render_context context;
    gpu_device device;
    gpu_submissions submissions;
    gpu_swapchain swapchain;
    gpu_pipelines pipelines;
    render_resources resources;
    render_targets targets;
    frame_plan plan;
    cairn_render_statistics statistics;
    bool has_picture; /* the frame's image holds a finished frame */
};

/* `renderer` is zeroed, but for its context. */
bool renderer_start(cairn_renderer *renderer, const cairn_render_surface *surface);
void renderer_stop(cairn_renderer *renderer);

/* These leave any failure in the context. */
void renderer_draw(cairn_renderer *renderer, const cairn_frame *frame);
void renderer_read_pixels(cairn_renderer *renderer, uint8_t *pixels, size_t size);

#endif
