/* Shows finished frames in the window, and follows its size. */
#ifndef RENDERER_SWAPCHAIN_H
#define RENDERER_SWAPCHAIN_H

#include "gpu/submissions.h"

#define MAX_SWAPCHAIN_IMAGES 16

typedef struct gpu_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D extent;
    VkExtent2D requested; /* the size of the frame that it was made for */
    bool stale;
    uint32_t image_count;
    VkImage images[MAX_SWAPCHAIN_IMAGES];
    /* One for each image, since only acquiring an image again shows that its last presentation has
     * finished. */
    VkSemaphore presentable[MAX_SWAPCHAIN_IMAGES];
} gpu_swapchain;

/* Ends the open submission with a copy of `frame` to the window, submits it and presents. While
 * the window has no area or is hidden, it only submits. */
bool swapchain_present(gpu_swapchain *swapchain, gpu_submissions *submissions, gpu_image *frame);
/* The device must be idle. */
void swapchain_destroy(gpu_swapchain *swapchain, gpu_device *device);

#endif
