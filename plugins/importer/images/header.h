/* What an image file says of itself, without decoding it. */
#ifndef IMPORTER_IMAGES_HEADER_H
#define IMPORTER_IMAGES_HEADER_H

#include <cairn/base.h>

#define MAX_IMAGE_FILE_BYTES (1u << 30)
#define MAX_IMAGE_PIXELS (1u << 28) /* 16384 each way */

typedef enum image_format { IMAGE_OTHER, IMAGE_PNG, IMAGE_PNM, IMAGE_TIFF } image_format;

typedef struct image_header {
    image_format format;
    uint64_t width, height;  /* zero if it does not say */
    bool is_deep;            /* its samples have more than eight bits */
    bool is_colour_readable; /* false for samples that only a heightfield can take */
    unsigned orientation;    /* as EXIF numbers it, from 1 */
} image_header;

/* Refuses a file that is empty or past the limit. */
bool image_header_read(cairn_bytes file, image_header *header, cairn_error *error);
bool image_check_size(uint64_t width, uint64_t height, cairn_error *error);

#endif
