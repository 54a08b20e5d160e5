#include "formats/png.h"

#include "formats/error.h"

#include <png.h>
#include <string.h>

static bool compress(const uint8_t *pixels, uint32_t format, uint32_t width, uint32_t height,
                     byte_buffer *file, cairn_error *error) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    size_t start = file->size, size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *room = buffer_extend(file, size);
    if (!room)
        return error_out_of_memory(error);
    bool done = png_image_write_to_memory(&image, room, &size, false, pixels, 0, NULL);
    file->size = start + (done ? size : 0);
    return done || error_set(error, "cannot make a PNG: %s", image.message);
}

bool png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, byte_buffer *file,
                cairn_error *error) {
    size_t count = (size_t)width * height;
    byte_buffer opaque = {0};
    uint8_t *rgb = buffer_extend(&opaque, 3 * count);
    if (!rgb)
        return error_out_of_memory(error);
    for (size_t i = 0; i < count; i++)
        memcpy(rgb + 3 * i, pixels + 4 * i, 3);
    bool done = compress(rgb, PNG_FORMAT_RGB, width, height, file, error);
    buffer_release(&opaque);
    return done;
}

bool png_encode_with_alpha(const uint8_t *pixels, uint32_t width, uint32_t height,
                           byte_buffer *file, cairn_error *error) {
    return compress(pixels, PNG_FORMAT_RGBA, width, height, file, error);
}
