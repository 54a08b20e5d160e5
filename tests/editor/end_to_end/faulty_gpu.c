/* A Vulkan layer that makes the real driver fail, as files in the working folder say:
 *
 *   gpu-reset    the device is lost, once
 *   gpu-absent   the device is lost, and none can be opened
 *   gpu-twins    there is a second device, and the first that is tried cannot be opened
 *   gpu-small    there is no memory for multisampled images
 *   gpu-tiny     nor for any 3D view of more than a pixel */
#include <stdbool.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr next_of_instance;
static PFN_vkGetDeviceProcAddr next_of_device;
static bool lost, refused_a_twin;

#define NEXT_OF_INSTANCE(instance, name) ((PFN_##name)next_of_instance(instance, #name))
#define NEXT_OF_DEVICE(device, name) ((PFN_##name)next_of_device(device, #name))

static PFN_vkEnumeratePhysicalDevices next_list_devices;
static PFN_vkCreateDevice next_create_device;
static PFN_vkQueueSubmit next_submit;
static PFN_vkCreateImage next_create_image;

static bool is_asked(const char *fault) {
    return access(fault, F_OK) == 0;
}

static VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                           const VkAllocationCallbacks *allocator,
                                           VkInstance *created) {
    VkLayerInstanceCreateInfo *chain = (VkLayerInstanceCreateInfo *)info->pNext;
    while (chain->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           chain->function != VK_LAYER_LINK_INFO)
        chain = (VkLayerInstanceCreateInfo *)chain->pNext;
    next_of_instance = chain->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
    VkResult result = NEXT_OF_INSTANCE(NULL, vkCreateInstance)(info, allocator, created);
    if (result == VK_SUCCESS) {
        next_list_devices = NEXT_OF_INSTANCE(*created, vkEnumeratePhysicalDevices);
        next_create_device = NEXT_OF_INSTANCE(*created, vkCreateDevice);
    }
    refused_a_twin = false;
    return result;
}

static VkResult VKAPI_CALL list_devices(VkInstance owner, uint32_t *count,
                                        VkPhysicalDevice *devices) {
    uint32_t room = devices ? *count : 0;
    VkResult result = next_list_devices(owner, count, devices);
    if (result != VK_SUCCESS || !*count || !is_asked("gpu-twins") || (devices && *count == room))
        return result;
    if (devices)
        devices[*count] = devices[0];
    ++*count;
    return result;
}

static VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                         const VkAllocationCallbacks *allocator,
                                         VkDevice *created) {
    if (is_asked("gpu-absent") || (is_asked("gpu-twins") && !refused_a_twin)) {
        refused_a_twin = true;
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    VkLayerDeviceCreateInfo *chain = (VkLayerDeviceCreateInfo *)info->pNext;
    while (chain->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO ||
           chain->function != VK_LAYER_LINK_INFO)
        chain = (VkLayerDeviceCreateInfo *)chain->pNext;
    next_of_device = chain->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
    VkResult result = next_create_device(physical, info, allocator, created);
    if (result == VK_SUCCESS) {
        next_submit = NEXT_OF_DEVICE(*created, vkQueueSubmit);
        next_create_image = NEXT_OF_DEVICE(*created, vkCreateImage);
    }
    lost = false;
    return result;
}

static VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count, const VkSubmitInfo *work,
                                  VkFence fence) {
    lost = lost || unlink("gpu-reset") == 0 || is_asked("gpu-absent");
    return lost ? VK_ERROR_DEVICE_LOST : next_submit(queue, count, work, fence);
}

static VkResult VKAPI_CALL create_image(VkDevice device, const VkImageCreateInfo *info,
                                        const VkAllocationCallbacks *allocator, VkImage *created) {
    bool is_view = info->usage == VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if ((info->samples != VK_SAMPLE_COUNT_1_BIT && is_asked("gpu-small")) ||
        (is_view && info->extent.width > 1 && is_asked("gpu-tiny")))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return next_create_image(device, info, allocator, created);
}

static PFN_vkVoidFunction VKAPI_CALL find_of_device(VkDevice device, const char *name) {
    return !strcmp(name, "vkGetDeviceProcAddr") ? (PFN_vkVoidFunction)find_of_device
           : !strcmp(name, "vkQueueSubmit")     ? (PFN_vkVoidFunction)submit
           : !strcmp(name, "vkCreateImage")     ? (PFN_vkVoidFunction)create_image
                                                : next_of_device(device, name);
}

static PFN_vkVoidFunction VKAPI_CALL find_of_instance(VkInstance owner, const char *name) {
    return !strcmp(name, "vkGetInstanceProcAddr")        ? (PFN_vkVoidFunction)find_of_instance
           : !strcmp(name, "vkCreateInstance")           ? (PFN_vkVoidFunction)create_instance
           : !strcmp(name, "vkEnumeratePhysicalDevices") ? (PFN_vkVoidFunction)list_devices
           : !strcmp(name, "vkCreateDevice")             ? (PFN_vkVoidFunction)create_device
           : next_of_instance                            ? next_of_instance(owner, name)
                                                         : NULL;
}

__attribute__((visibility("default"))) VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->pfnGetInstanceProcAddr = find_of_instance;
    pVersionStruct->pfnGetDeviceProcAddr = find_of_device;
    return VK_SUCCESS;
}
