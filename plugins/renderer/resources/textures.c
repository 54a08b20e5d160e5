#include "resources/resources.h"

#include <string.h>

static bool check_texture(render_context *context, const cairn_texture_description *texture) {
    if (texture->kind > CAIRN_TEXTURE_INTERFACE)
        return context_fail(context, "there is no texture kind %u", texture->kind);
    if (!texture->width || texture->width > CAIRN_RENDER_MAX_SIDE || !texture->height ||
        texture->height > CAIRN_RENDER_MAX_SIDE)
        return context_fail(context, "a texture is %ux%u pixels; each side must be from 1 to %u",
                            texture->width, texture->height, CAIRN_RENDER_MAX_SIDE);
    return texture->pixels || context_fail(context, "a texture has no pixels");
}

static uint32_t count_levels(uint32_t width, uint32_t height) {
    uint32_t levels = 1;
    while ((width | height) >> levels)
        levels++;
    return levels;
}

/* Each level is the one before at half the size. An sRGB format averages in linear colour. */
static void record_mipmaps(gpu_device *device, VkCommandBuffer commands, gpu_image *image,
                           uint32_t levels) {
    for (uint32_t level = 0; level < levels; level++) {
        image_prepare_level(device, commands, image, level, USE_COPY_TARGET, USE_COPY_SOURCE);
        if (level + 1 < levels)
            image_blit(device, commands, image, level, image, level + 1);
    }
    image->use = USE_COPY_SOURCE;
}

bool texture_upload(gpu_submissions *submissions, const cairn_texture_description *description,
                    render_texture *texture) {
    gpu_device *device = submissions->device;
    bool flat = description->kind == CAIRN_TEXTURE_INTERFACE;
    image_description image = {
        .extent = {description->width, description->height},
        .format = description->kind == CAIRN_TEXTURE_COLOR ? VK_FORMAT_R8G8B8A8_SRGB
                                                           : VK_FORMAT_R8G8B8A8_UNORM,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .levels = flat ? 1 : count_levels(description->width, description->height)};
    size_t size = (size_t)4 * description->width * description->height;
    stream_slice staged = submissions_stage(submissions, size);
    if (!staged.data || !image_create(device, &image, &texture->image))
        return false;
    memcpy(staged.data, description->pixels, size);
    texture->sampler = flat ? SAMPLER_CLAMPED : SAMPLER_MATERIAL;

    VkCommandBuffer commands = submissions_open(submissions)->commands;
    VkBufferImageCopy copy = {.bufferOffset = staged.offset,
                              .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {description->width, description->height, 1}};
    image_prepare(device, commands, &texture->image, USE_COPY_TARGET);
    device->vk.vkCmdCopyBufferToImage(commands, staged.buffer, texture->image.handle,
                                      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    record_mipmaps(device, commands, &texture->image, image.levels);
    image_prepare(device, commands, &texture->image, USE_SAMPLED);
    return true;
}

cairn_texture texture_create(render_resources *resources,
                             const cairn_texture_description *description) {
    render_texture texture;
    if (!check_texture(resources->context, description) ||
        !texture_upload(resources->submissions, description, &texture))
        return 0;
    return handles_add(&resources->textures, &texture, sizeof texture);
}

void texture_release(gpu_submissions *submissions, void *texture) {
    submissions_retire_image(submissions, &((render_texture *)texture)->image);
}
