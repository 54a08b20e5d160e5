#include "gpu/device.h"

#include <string.h>

#define MAX_DEVICES 16
#define MAX_QUEUE_FAMILIES 16

static bool has_extension(gpu_device *device, VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *all = context_allocate(device->context, (count + 1) * sizeof *all);
    bool found = false;
    if (all && vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all) >= VK_SUCCESS) {
        for (uint32_t i = 0; i < count && !found; i++) {
            found = strcmp(all[i].extensionName, name) == 0;
        }
    }
    context_release(device->context, all);
    return found;
}

static bool find_queue_family(const gpu_instance *instance, VkPhysicalDevice physical,
                              uint32_t *family) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        VkBool32 presents = !instance->surface;
        if (instance->surface) {
            instance->surface_support(physical, *family, instance->surface, &presents);
        }
        if (presents && (families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
            return true;
        }
    }
    return false;
}

/* Higher is better, and zero will not do. */
static int rank_device(gpu_device *device, VkPhysicalDevice physical, uint32_t *family) {
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceProperties(physical, &properties);
    vkGetPhysicalDeviceFeatures(physical, &features);
    if (properties.apiVersion < VK_API_VERSION_1_3 || !features.depthClamp ||
        !has_extension(device, physical, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME) ||
        !find_queue_family(&device->instance, physical, family)) {
        return 0;
    }
    switch (properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 1;
    default:
        return 2;
    }
}

static bool choose_device(gpu_device *device) {
    VkPhysicalDevice candidates[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(device->instance.handle, &count, candidates) < VK_SUCCESS) {
        count = 0;
    }
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t family = 0;
        int rank = rank_device(device, candidates[i], &family);
        if (rank > best) {
            best = rank;
            device->physical = candidates[i];
            device->queue_family = family;
        }
    }
    return best > 0 ||
           context_fail(device->context, "no device here has Vulkan 1.3%s. " DRIVER_ADVICE,
                        device->instance.surface ? " and can draw to this display" : "");
}

static bool open_device(gpu_device *device) {
    static const char *const extensions[] = {VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME,
                                             VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(device->physical, &offered);
    vkGetPhysicalDeviceProperties(device->physical, &device->properties);
    vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    device->software = device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    device->anisotropy = offered.samplerAnisotropy && !device->software;

    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkPhysicalDeviceFeatures features = {.depthClamp = VK_TRUE,
                                         .samplerAnisotropy = device->anisotropy};
    VkPhysicalDeviceVulkan13Features newer = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &newer,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = device->instance.surface ? 2 : 1,
                               .ppEnabledExtensionNames = extensions,
                               .pEnabledFeatures = &features};
    VkDevice handle;
    if (!vulkan_check(device->context, vkCreateDevice(device->physical, &info, NULL, &handle),
                      "open the graphics device")) {
        return false;
    }
    device->handle = handle;
    volkLoadDeviceTable(&device->vk, handle);
    device->vk.vkGetDeviceQueue(handle, device->queue_family, 0, &device->queue);
    return true;
}

bool device_create(gpu_device *device, render_context *context,
                   const cairn_render_surface *surface) {
    device->context = context;
    return instance_create(&device->instance, context, surface) && choose_device(device) &&
           open_device(device);
}

void device_destroy(gpu_device *device) {
    if (device->handle) {
        device->vk.vkDestroyDevice(device->handle, NULL);
    }
    instance_destroy(&device->instance);
}
