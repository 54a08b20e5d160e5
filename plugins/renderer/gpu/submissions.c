#include "gpu/submissions.h"

#include <string.h>

#define STREAM_ALIGNMENT 256u /* the most that Vulkan lets a device ask of a uniform's offset */
#define SMALLEST_STREAM (1u << 20)

static VkResult build_submission(gpu_device *device, gpu_submission *submission) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->queue_family};
    VkResult result =
        device->vk.vkCreateCommandPool(device->handle, &pool, NULL, &submission->pool);
    if (result == VK_SUCCESS) {
        VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = submission->pool,
                                            .commandBufferCount = 1};
        result = device->vk.vkAllocateCommandBuffers(device->handle, &info, &submission->commands);
    }
    if (result == VK_SUCCESS) {
        VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        result = device->vk.vkCreateFence(device->handle, &info, NULL, &submission->done);
    }
    if (result == VK_SUCCESS) {
        VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        result =
            device->vk.vkCreateSemaphore(device->handle, &info, NULL, &submission->image_acquired);
    }
    return result;
}

bool submissions_create(gpu_submissions *submissions, gpu_device *device) {
    submissions->device = device;
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < SUBMISSIONS_IN_FLIGHT && result == VK_SUCCESS; i++)
        result = build_submission(device, &submissions->ring[i]);
    return vulkan_check(device->context, result, "create a command buffer");
}

static void destroy_retired(gpu_device *device, gpu_submission *submission) {
    FOR_EACH_IN (gpu_buffer, buffer, &submission->retired_buffers)
        buffer_destroy(device, buffer);
    FOR_EACH_IN (gpu_image, image, &submission->retired_images)
        image_destroy(device, image);
    buffer_release(&submission->retired_buffers);
    buffer_release(&submission->retired_images);
}

void submissions_destroy(gpu_submissions *submissions) {
    gpu_device *device = submissions->device;
    for (int i = 0; device && i < SUBMISSIONS_IN_FLIGHT; i++) {
        gpu_submission *submission = &submissions->ring[i];
        device->vk.vkDestroyCommandPool(device->handle, submission->pool, NULL);
        device->vk.vkDestroyFence(device->handle, submission->done, NULL);
        device->vk.vkDestroySemaphore(device->handle, submission->image_acquired, NULL);
        buffer_destroy(device, &submission->stream);
        destroy_retired(device, submission);
    }
}

static bool await_submission(gpu_device *device, gpu_submission *submission) {
    if (!submission->running)
        return true;
    VkResult result =
        device->vk.vkWaitForFences(device->handle, 1, &submission->done, VK_TRUE, UINT64_MAX);
    if (result == VK_SUCCESS)
        result = device->vk.vkResetFences(device->handle, 1, &submission->done);
    submission->running = result != VK_SUCCESS;
    return vulkan_check(device->context, result, "finish a frame");
}

gpu_submission *submissions_open(gpu_submissions *submissions) {
    gpu_device *device = submissions->device;
    gpu_submission *submission = &submissions->ring[submissions->current];
    if (submission->recording)
        return submission;
    if (!await_submission(device, submission))
        return NULL;
    VkResult result = device->vk.vkResetCommandPool(device->handle, submission->pool, 0);
    destroy_retired(device, submission);
    submission->stream_used = 0;
    if (result == VK_SUCCESS) {
        VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        result = device->vk.vkBeginCommandBuffer(submission->commands, &info);
    }
    submission->recording = vulkan_check(device->context, result, "begin a frame");
    return submission->recording ? submission : NULL;
}

bool submissions_submit(gpu_submissions *submissions, VkSemaphore presentable) {
    gpu_device *device = submissions->device;
    gpu_submission *submission = submissions_open(submissions);
    if (!submission)
        return false;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = presentable != VK_NULL_HANDLE,
                         .pWaitSemaphores = &submission->image_acquired,
                         .pWaitDstStageMask =
                             &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
                         .commandBufferCount = 1,
                         .pCommandBuffers = &submission->commands,
                         .signalSemaphoreCount = presentable != VK_NULL_HANDLE,
                         .pSignalSemaphores = &presentable};
    VkResult result = device->vk.vkEndCommandBuffer(submission->commands);
    if (result == VK_SUCCESS)
        result = device->vk.vkQueueSubmit(device->queue, 1, &info, submission->done);
    submission->recording = false;
    submission->running = result == VK_SUCCESS;
    submissions->current = (submissions->current + 1) % SUBMISSIONS_IN_FLIGHT;
    return vulkan_check(device->context, result, "submit a frame");
}

bool submissions_finish(gpu_submissions *submissions) {
    gpu_submission *last = &submissions->ring[submissions->current];
    return submissions_submit(submissions, VK_NULL_HANDLE) &&
           await_submission(submissions->device, last);
}

/* Moves the object into the list, and leaves zeros in its place. */
static bool keep(gpu_submissions *submissions, byte_buffer *retired, void *object, size_t size) {
    return context_append(submissions->device->context, retired, object, size) &&
           memset(object, 0, size);
}

stream_slice submissions_stream(gpu_submissions *submissions, VkDeviceSize size) {
    gpu_submission *submission = submissions_open(submissions);
    if (!submission)
        return (stream_slice){0};
    gpu_buffer *stream = &submission->stream;
    if (submission->stream_used + size >= stream->size) {
        VkDeviceSize grown = 2 * (stream->size + size);
        if (!keep(submissions, &submission->retired_buffers, stream, sizeof *stream))
            return (stream_slice){0};
        submission->stream_used = 0;
        if (!buffer_create(submissions->device, BUFFER_STREAM,
                           grown > SMALLEST_STREAM ? grown : SMALLEST_STREAM, stream))
            return (stream_slice){0};
    }
    VkDeviceSize offset = submission->stream_used;
    submission->stream_used += (size + STREAM_ALIGNMENT - 1) / STREAM_ALIGNMENT * STREAM_ALIGNMENT;
    submissions->uploaded_bytes += size;
    return (stream_slice){(char *)stream->mapped + offset, stream->handle, offset};
}

stream_slice submissions_stage(gpu_submissions *submissions, VkDeviceSize size) {
    gpu_submission *submission = submissions_open(submissions);
    if (!submission || submission->stream_used + size < submission->stream.size)
        return submissions_stream(submissions, size);
    gpu_device *device = submissions->device;
    gpu_buffer *buffer =
        context_extend(device->context, &submission->retired_buffers, sizeof *buffer);
    if (!buffer || !buffer_create(device, BUFFER_STREAM, size, buffer))
        return (stream_slice){0};
    submissions->uploaded_bytes += size;
    return (stream_slice){buffer->mapped, buffer->handle, 0};
}

void *submissions_upload(gpu_submissions *submissions, VkDeviceSize size, gpu_buffer *buffer) {
    gpu_device *device = submissions->device;
    stream_slice staged = submissions_stage(submissions, size);
    if (!staged.data || !buffer_create(device, BUFFER_GEOMETRY, size, buffer))
        return NULL;
    device->vk.vkCmdCopyBuffer(submissions->ring[submissions->current].commands, staged.buffer,
                               buffer->handle, 1, &(VkBufferCopy){staged.offset, 0, size});
    return staged.data;
}

/* With no memory to list an object in, these wait until it is safe to destroy it at once. */
void submissions_retire_buffer(gpu_submissions *submissions, gpu_buffer *buffer) {
    gpu_submission *submission = buffer->handle ? submissions_open(submissions) : NULL;
    if (submission && !keep(submissions, &submission->retired_buffers, buffer, sizeof *buffer))
        submissions_finish(submissions);
    buffer_destroy(submissions->device, buffer);
}

void submissions_retire_image(gpu_submissions *submissions, gpu_image *image) {
    gpu_submission *submission = image->handle ? submissions_open(submissions) : NULL;
    if (submission && !keep(submissions, &submission->retired_images, image, sizeof *image))
        submissions_finish(submissions);
    image_destroy(submissions->device, image);
}
