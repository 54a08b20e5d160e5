#include "heightmap.h"

#include "image.h"
#include "images/orientation.h"
#include "images/pnm.h"
#include "images/tiff.h"

#include <formats/error.h>
#include <formats/path.h>
#include <math.h>
#include <stb_image.h>

/* m: the limit of a shape's coordinates. Surveys mark a gap with a number beyond any height. */
#define HIGHEST_MEASUREMENT 1e6f

static bool read_deep_png(cairn_bytes file, levels *read, cairn_error *error) {
    int width, height, channels;
    uint16_t *pixels =
        stbi_load_16_from_memory(file.data, (int)file.size, &width, &height, &channels, 0);
    if (!pixels || (uint32_t)width != read->width || (uint32_t)height != read->height) {
        stbi_image_free(pixels);
        return error_set(error, "not an image that can be read: %s",
                         pixels ? "it has two sizes" : stbi_failure_reason());
    }
    for (size_t i = 0; i < (size_t)read->width * read->height; i++) {
        const uint16_t *pixel = &pixels[i * channels];
        read->samples[i] = channels < 3 ? pixel[0] : (float)(pixel[0] + pixel[1] + pixel[2]) / 3;
    }
    read->white = UINT16_MAX;
    stbi_image_free(pixels);
    return true;
}

static bool read_deep(cairn_bytes file, const image_header *header, levels *read,
                      cairn_error *error) {
    *read = (levels){(uint32_t)header->width, (uint32_t)header->height,
                     .samples = calloc(header->width * header->height + 1, sizeof(float))};
    if (!read->samples)
        return error_out_of_memory(error);
    if (!(header->format == IMAGE_PNG   ? read_deep_png
          : header->format == IMAGE_PNM ? pnm_read_levels
                                        : tiff_read_levels)(file, read, error))
        return false;
    read->samples = turn_upright(read->samples, &read->width, &read->height, header->orientation);
    return read->samples || error_out_of_memory(error);
}

/* Each sample takes the place of its pixel, which is as large. */
static bool read_shallow(cairn_bytes file, const char *path, levels *read, cairn_error *error) {
    image picture = {0};
    if (!image_decode_as(file, path, PIXELS_UPRIGHT, &picture, error))
        return false;
    *read = (levels){picture.width, picture.height, (float *)picture.pixels, 3 * UINT8_MAX};
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        const uint8_t *pixel = &picture.pixels[4 * i];
        read->samples[i] = (float)(pixel[0] + pixel[1] + pixel[2]);
    }
    return true;
}

static bool is_gap(float sample) {
    return !(fabsf(sample) <= HIGHEST_MEASUREMENT) || sample == -9999 || sample == -32767 ||
           sample == -32768;
}

/* Gives how many there were. */
static size_t fill_gaps(levels *read) {
    size_t count = (size_t)read->width * read->height, gaps = 0;
    float lowest = INFINITY;
    FOR_EACH_OF (sample, read->samples, count)
        lowest = is_gap(*sample) ? lowest : fminf(lowest, *sample);
    FOR_EACH_OF (sample, read->samples, count) {
        if (is_gap(*sample)) {
            *sample = isfinite(lowest) ? lowest : 0;
            gaps++;
        }
    }
    return gaps;
}

bool heightmap_read(const services *tools, const char *path, levels *read, cairn_error *error) {
    byte_buffer bytes = {0};
    cairn_sink sink = buffer_sink(&bytes);
    image_header header;
    bool done = tools->files->read(path, MAX_IMAGE_FILE_BYTES, &sink, error) &&
                ((image_header_read(buffer_bytes(&bytes), &header, error) &&
                  (header.is_deep ? read_deep(buffer_bytes(&bytes), &header, read, error)
                                  : read_shallow(buffer_bytes(&bytes), path, read, error))) ||
                 error_prefix(error, "%s", path));
    buffer_release(&bytes);
    size_t gaps = done && !read->white ? fill_gaps(read) : 0;
    if (gaps)
        host_log(tools->host, CAIRN_LOG_WARNING,
                 "%s: samples with no height are set to the lowest: %zu of them", path, gaps);
    return done;
}

uint32_t heightmap_shrink(levels *read, uint32_t side) {
    const levels whole = *read;
    uint32_t longest = whole.width > whole.height ? whole.width : whole.height;
    uint32_t factor = (longest + side - 1) / side;
    if (factor <= 1)
        return 1;
    read->width = (whole.width + factor - 1) / factor;
    read->height = (whole.height + factor - 1) / factor;
    /* This can work in place, since each mean is stored in front of the samples still to be read.
     */
    for (size_t i = 0; i < (size_t)read->width * read->height; i++) {
        size_t left = i % read->width * factor, top = i / read->width * factor;
        double sum = 0, count = 0;
        for (size_t y = top; y < top + factor && y < whole.height; y++)
            for (size_t x = left; x < left + factor && x < whole.width; x++, count++)
                sum += whole.samples[y * whole.width + x];
        read->samples[i] = (float)(sum / count);
    }
    return factor;
}
