#include "image.h"

#include "images/orientation.h"

#include <SDL_image.h>
#include <formats/error.h>
#include <formats/path.h>

static bool copy_pixels(SDL_Surface *decoded, image *picture, cairn_error *error) {
    if (decoded->w < 1 || decoded->h < 1)
        return error_set(error, "the image is empty");
    if (!image_check_size((uint64_t)decoded->w, (uint64_t)decoded->h, error))
        return false;
    SDL_Surface *rgba = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
    if (!rgba)
        return error_set(error, "%s", SDL_GetError());
    size_t row_size = 4 * (size_t)rgba->w;
    *picture = (image){(uint32_t)rgba->w, (uint32_t)rgba->h, malloc(row_size * (size_t)rgba->h)};
    for (size_t row = 0; picture->pixels && row < picture->height; row++)
        memcpy(picture->pixels + row * row_size, (uint8_t *)rgba->pixels + row * rgba->pitch,
               row_size);
    SDL_FreeSurface(rgba);
    return picture->pixels || error_out_of_memory(error);
}

static bool decode(cairn_bytes file, const char *format, image_header *header, image *picture,
                   cairn_error *error) {
    if (!image_header_read(file, header, error))
        return false;
    if (!header->is_colour_readable)
        return error_set(error, "its samples are too deep for a texture; it can be a heightfield");
    SDL_Surface *decoded =
        IMG_LoadTyped_RW(SDL_RWFromConstMem(file.data, (int)file.size), 1, format);
    if (!decoded)
        return error_set(error, "not an image that can be read: %s", IMG_GetError());
    bool done = copy_pixels(decoded, picture, error);
    SDL_FreeSurface(decoded);
    return done;
}

bool image_decode(cairn_bytes file, const char *format, image *picture, cairn_error *error) {
    image_header header;
    return decode(file, format, &header, picture, error);
}

/* libtiff has made the flips of orientations 2 to 4. It takes 5 to 8 for 1 to 4, which leaves a
 * transposition, with or without a half turn. */
static unsigned orientation_left(const image_header *header) {
    if (header->format != IMAGE_TIFF)
        return header->orientation;
    return header->orientation < 5 ? 1 : header->orientation % 2 ? 5 : 7;
}

bool image_decode_as(cairn_bytes file, const char *path, pixel_order order, image *picture,
                     cairn_error *error) {
    const char *extension = path_extension(path);
    image_header header;
    if (!decode(file, extension + !!*extension, &header, picture, error))
        return false;
    if (order == PIXELS_UPRIGHT)
        picture->pixels = turn_upright(picture->pixels, &picture->width, &picture->height,
                                       orientation_left(&header));
    return picture->pixels || error_out_of_memory(error);
}

bool image_read(const services *tools, const char *path, pixel_order order, image *picture,
                cairn_error *error) {
    byte_buffer bytes = {0};
    cairn_sink sink = buffer_sink(&bytes);
    bool done = tools->files->read(path, MAX_IMAGE_FILE_BYTES, &sink, error) &&
                (image_decode_as(buffer_bytes(&bytes), path, order, picture, error) ||
                 error_prefix(error, "%s", path));
    buffer_release(&bytes);
    return done;
}

static void average_square(const image *picture, size_t left, size_t top, size_t side,
                           uint8_t mean[4]) {
    uint64_t sums[4] = {0}, count = 0;
    for (size_t y = top; y < top + side && y < picture->height; y++)
        for (size_t x = left; x < left + side && x < picture->width; x++, count++)
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += picture->pixels[4 * (y * picture->width + x) + channel];
    for (int channel = 0; count && channel < 4; channel++)
        mean[channel] = (uint8_t)((sums[channel] + count / 2) / count);
}

/* Averages squares of pixels until no side is longer than `side`. Gives the squares' side. */
static uint32_t image_shrink(image *picture, uint32_t side) {
    uint32_t longest = picture->width > picture->height ? picture->width : picture->height;
    uint32_t factor = (longest + side - 1) / side;
    if (factor <= 1)
        return 1;
    uint32_t width = (picture->width + factor - 1) / factor;
    uint32_t height = (picture->height + factor - 1) / factor;
    /* This can work in place, since each mean is stored in front of the pixels still to be read. */
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            average_square(picture, x * factor, y * factor, factor,
                           &picture->pixels[4 * (y * width + x)]);
    picture->width = width;
    picture->height = height;
    return factor;
}

bool source_add_image(const services *tools, source *file, image *picture, const char *path,
                      const char *label, cairn_error *error) {
    if (image_shrink(picture, MAX_TEXTURE_SIDE) > 1)
        host_log(tools->host, CAIRN_LOG_WARNING, "%s: an image is shrunk to %u by %u pixels", path,
                 picture->width, picture->height);
    item form = {.type = "texture",
                 .sizes = {{"width", picture->width}, {"height", picture->height}}};
    return source_add(file, &form, picture->pixels, texture_layout(picture->width, picture->height),
                      path, label, error);
}
