#include "passes/targets.h"

#define COLOR_TARGET VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
#define DEPTH_TARGET VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
#define SAMPLED VK_IMAGE_USAGE_SAMPLED_BIT

static bool fit_image(gpu_submissions *submissions, gpu_image *image, image_description wanted) {
    if (image->extent.width == wanted.extent.width && image->extent.height == wanted.extent.height)
        return true;
    submissions_retire_image(submissions, image);
    return !submissions->device->context->failed &&
           image_create(submissions->device, &wanted, image);
}

bool targets_fit(render_targets *targets, const frame_plan *plan) {
    gpu_submissions *submissions = plan->resources->submissions;
    const quality_preset *preset = plan->preset;
    if (targets->preset != preset) {
        submissions_retire_image(submissions, &targets->shadows);
        submissions_retire_image(submissions, &targets->multisampled);
        submissions_retire_image(submissions, &targets->depth);
        targets->preset = preset;
    }
    VkExtent2D view = {(uint32_t)plan->view.area.width, (uint32_t)plan->view.area.height};
    image_description shadows = {{preset->shadow_side, preset->shadow_side},
                                 SHADOW_FORMAT,
                                 .usage = DEPTH_TARGET | SAMPLED,
                                 .layers = preset->cascades};
    image_description multisampled = {view, FRAME_FORMAT, BLENDING_FORMAT, .usage = COLOR_TARGET,
                                      .samples = preset->samples};
    image_description depth = {view, SCENE_DEPTH_FORMAT, .usage = DEPTH_TARGET,
                               .samples = preset->samples};
    image_description scene = {view, FRAME_FORMAT, BLENDING_FORMAT,
                               .usage = COLOR_TARGET | SAMPLED};
    image_description frame = {{plan->frame->width, plan->frame->height},
                               FRAME_FORMAT,
                               .usage = COLOR_TARGET | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    return fit_image(submissions, &targets->shadows, shadows) &&
           (preset->samples == 1 || fit_image(submissions, &targets->multisampled, multisampled)) &&
           fit_image(submissions, &targets->depth, depth) &&
           fit_image(submissions, &targets->scene, scene) &&
           fit_image(submissions, &targets->frame, frame);
}

static void swap_red_and_blue(const uint8_t *from, uint8_t *to, size_t size) {
    for (size_t i = 0; i < size; i += 4) {
        to[i] = from[i + 2];
        to[i + 1] = from[i + 1];
        to[i + 2] = from[i];
        to[i + 3] = from[i + 3];
    }
}

bool targets_read(render_targets *targets, gpu_submissions *submissions, uint8_t *pixels) {
    gpu_device *device = submissions->device;
    VkExtent2D extent = targets->frame.extent;
    size_t size = (size_t)4 * extent.width * extent.height;
    gpu_submission *submission = submissions_open(submissions);
    gpu_buffer readback;
    if (!submission || !buffer_create(device, BUFFER_READBACK, size, &readback))
        return false;
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {extent.width, extent.height, 1}};
    image_prepare(device, submission->commands, &targets->frame, USE_COPY_SOURCE);
    device->vk.vkCmdCopyImageToBuffer(submission->commands, targets->frame.handle,
                                      VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, readback.handle, 1,
                                      &copy);
    await_copies(device, submission->commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    bool finished = submissions_finish(submissions);
    if (finished)
        swap_red_and_blue(readback.mapped, pixels, size);
    buffer_destroy(device, &readback);
    return finished;
}

void targets_destroy(render_targets *targets, gpu_device *device) {
    image_destroy(device, &targets->shadows);
    image_destroy(device, &targets->multisampled);
    image_destroy(device, &targets->depth);
    image_destroy(device, &targets->scene);
    image_destroy(device, &targets->frame);
}
