/* The images that a frame is drawn through. */
#ifndef RENDERER_TARGETS_H
#define RENDERER_TARGETS_H

#include "prepare/plan.h"

typedef struct render_targets {
    gpu_image shadows;
    gpu_image multisampled, depth, scene; /* the size of the 3D view */
    gpu_image frame;                      /* the 3D view in its place, under the 2D lists */
    const quality_preset *preset;
} render_targets;

/* Replaces those that do not suit the plan's sizes and preset. */
bool targets_fit(render_targets *targets, const frame_plan *plan);
/* Copies the frame out as RGBA, once the device has drawn it. */
bool targets_read(render_targets *targets, gpu_submissions *submissions, uint8_t *pixels);
/* The device must be idle. */
void targets_destroy(render_targets *targets, gpu_device *device);

#endif
