/* Buffers and images with their memory, and the barriers between an image's uses. */
#ifndef RENDERER_MEMORY_H
#define RENDERER_MEMORY_H

#include "gpu/device.h"

#define MAX_IMAGE_LAYERS 4

typedef enum buffer_kind {
    BUFFER_GEOMETRY, /* on the device, filled by a copy */
    BUFFER_STREAM,   /* written by the CPU, read by the device */
    BUFFER_READBACK  /* the other way round */
} buffer_kind;

typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *mapped; /* NULL for geometry */
} gpu_buffer;

typedef enum image_use {
    USE_NONE,
    USE_COLOR_TARGET,
    USE_DEPTH_TARGET,
    USE_SAMPLED,
    USE_COPY_SOURCE,
    USE_COPY_TARGET,
    USE_ACQUIRED, /* a swapchain's image, once its semaphore has been waited for */
    USE_PRESENTED
} image_use;

typedef struct image_description {
    VkExtent2D extent;
    VkFormat format;
    VkFormat second_format; /* for a second target view, of an image that is not an array */
    VkImageUsageFlags usage;
    uint32_t levels, samples; /* zero means 1 */
    uint32_t layers;          /* zero: not an array */
} image_description;

typedef struct gpu_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView sampled;
    VkImageView targets[MAX_IMAGE_LAYERS]; /* one for each layer, or for each format */
    VkExtent2D extent;
    VkImageAspectFlags aspect;
    image_use use; /* the last one recorded */
} gpu_image;

/* These leave nothing behind when they fail. */
bool buffer_create(gpu_device *device, buffer_kind kind, VkDeviceSize size, gpu_buffer *buffer);
bool image_create(gpu_device *device, const image_description *description, gpu_image *image);
/* Destroys it at once. For a buffer that the device may still be using, call
 * submissions_retire_buffer. */
void buffer_destroy(gpu_device *device, gpu_buffer *buffer);
void image_destroy(gpu_device *device, gpu_image *image);

/* Records the barrier from the image's last use to its next. */
void image_prepare(gpu_device *device, VkCommandBuffer commands, gpu_image *image, image_use next);
/* The same for one mip level, whose use the caller tracks. */
void image_prepare_level(gpu_device *device, VkCommandBuffer commands, const gpu_image *image,
                         uint32_t level, image_use last, image_use next);
/* Scales a level of one colour image, a copy source, onto a level of another, a copy target. */
void image_blit(gpu_device *device, VkCommandBuffer commands, const gpu_image *from,
                uint32_t from_level, const gpu_image *to, uint32_t to_level);
/* Makes the copies recorded so far visible to a later stage. */
void await_copies(gpu_device *device, VkCommandBuffer commands, VkPipelineStageFlags stage,
                  VkAccessFlags access);

#endif
