#include "images/header.h"

#include "images/pnm.h"
#include "images/tiff.h"

#include <formats/array.h>
#include <formats/buffer.h>
#include <formats/error.h>
#include <inttypes.h>
#include <libexif/exif-data.h>
#include <stb_image.h>
#include <webp/decode.h>

static bool has_at(cairn_bytes file, size_t offset, const char *text, size_t size) {
    return file.size >= offset + size && !memcmp((const char *)file.data + offset, text, size);
}

static uint32_t word_at(cairn_bytes file, size_t offset, ExifByteOrder order) {
    return file.size >= offset + 4 ? exif_get_long((const uint8_t *)file.data + offset, order) : 0;
}

/* `bytes` is a JPEG file, or starts as that file's EXIF segment does. */
static unsigned exif_orientation(cairn_bytes bytes) {
    ExifData *data = exif_data_new();
    if (data)
        exif_data_load_data(data, bytes.data, (unsigned)bytes.size);
    const ExifEntry *entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    unsigned orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                               ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                               : 1;
    exif_data_unref(data);
    return orientation;
}

/* PNG and WebP hold that segment in a chunk, and should leave out its first six bytes. */
static unsigned chunk_orientation(cairn_bytes file, size_t offset, size_t size) {
    static const char marker[6] = "Exif";
    byte_buffer segment = {0};
    if (!has_at(file, offset, marker, sizeof marker))
        buffer_append(&segment, marker, sizeof marker);
    if (size <= file.size - offset)
        buffer_append(&segment, (const char *)file.data + offset, size);
    unsigned orientation = exif_orientation(buffer_bytes(&segment));
    buffer_release(&segment);
    return orientation;
}

/* stb gives no size for a PNG file that is past its own limit. */
static void read_png(cairn_bytes file, image_header *header) {
    header->format = IMAGE_PNG;
    header->width = word_at(file, 16, EXIF_BYTE_ORDER_MOTOROLA);
    header->height = word_at(file, 20, EXIF_BYTE_ORDER_MOTOROLA);
    header->is_deep = has_at(file, 24, "\x10", 1);
    for (size_t at = 8, size; at + 8 <= file.size; at += 12 + size) {
        size = word_at(file, at, EXIF_BYTE_ORDER_MOTOROLA);
        if (has_at(file, at + 4, "eXIf", 4))
            header->orientation = chunk_orientation(file, at + 8, size);
    }
}

static void read_webp(cairn_bytes file, image_header *header) {
    int width = 0, height = 0;
    WebPGetInfo(file.data, file.size, &width, &height);
    header->width = (unsigned)width;
    header->height = (unsigned)height;
    for (size_t at = 12, size; at + 8 <= file.size; at += 8 + size + size % 2) {
        size = word_at(file, at + 4, EXIF_BYTE_ORDER_INTEL);
        if (has_at(file, at, "EXIF", 4))
            header->orientation = chunk_orientation(file, at + 8, size);
    }
}

/* JPEG, BMP, GIF and TGA. */
static void read_other(cairn_bytes file, image_header *header) {
    int width = 0, height = 0, channels;
    if (stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels)) {
        header->width = (uint64_t)llabs(width);
        header->height = (uint64_t)llabs(height);
    }
    if (has_at(file, 0, "\xFF\xD8", 2))
        header->orientation = exif_orientation(file);
}

bool image_check_size(uint64_t width, uint64_t height, cairn_error *error) {
    return (double)width * (double)height <= MAX_IMAGE_PIXELS ||
           error_set(error,
                     "the image has %" PRIu64 " by %" PRIu64
                     " pixels, past the limit of %u (16384 by 16384)",
                     width, height, MAX_IMAGE_PIXELS);
}

bool image_header_read(cairn_bytes file, image_header *header, cairn_error *error) {
    *header = (image_header){.is_colour_readable = true, .orientation = 1};
    if (!file.size)
        return error_set(error, "the image is empty");
    if (file.size > MAX_IMAGE_FILE_BYTES)
        return error_set(error, "the image is past the limit of %u bytes", MAX_IMAGE_FILE_BYTES);
    if (has_at(file, 0, "\x89PNG", 4)) {
        read_png(file, header);
    } else if (has_at(file, 0, "RIFF", 4) && has_at(file, 8, "WEBP", 4)) {
        read_webp(file, header);
    } else if (has_at(file, 0, "qoif", 4)) {
        header->width = word_at(file, 4, EXIF_BYTE_ORDER_MOTOROLA);
        header->height = word_at(file, 8, EXIF_BYTE_ORDER_MOTOROLA);
    } else if (has_at(file, 0, "II", 2) || has_at(file, 0, "MM", 2)) {
        if (!tiff_read_header(file, header, error))
            return false;
    } else if (!pnm_read_header(file, header)) {
        read_other(file, header);
    }
    if (header->orientation < 1 || header->orientation > 8)
        header->orientation = 1;
    return image_check_size(header->width, header->height, error);
}
