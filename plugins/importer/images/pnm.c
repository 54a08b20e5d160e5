#include "images/pnm.h"

#include <ctype.h>
#include <formats/binary.h>
#include <formats/error.h>

typedef struct pnm {
    byte_reader rest;
    bool is_text;
    int channels;
    uint32_t width, height, white;
} pnm;

/* Skips spaces and comments before it, and takes the one character after it. */
static uint32_t take_decimal(byte_reader *text) {
    uint8_t next = take_u8(text);
    for (bool in_comment = false; !text->failed && (in_comment || isspace(next) || next == '#');
         next = take_u8(text))
        in_comment = next == '#' || (in_comment && next != '\n' && next != '\r');
    text->failed |= !isdigit(next);
    uint64_t number = 0;
    for (; isdigit(next) && !text->failed; next = reader_remaining(text) ? take_u8(text) : 0) {
        number = 10 * number + (uint64_t)(next - '0');
        text->failed |= number > UINT32_MAX;
    }
    return (uint32_t)number;
}

static pnm pnm_open(cairn_bytes file) {
    pnm map = {.rest = reader_over(file)};
    bool is_netpbm = take_u8(&map.rest) == 'P';
    uint8_t kind = take_u8(&map.rest);
    map.rest.failed |= !is_netpbm || !kind || !strchr("2356", kind);
    map.is_text = kind <= '3';
    map.channels = kind == '3' || kind == '6' ? 3 : 1;
    map.width = take_decimal(&map.rest);
    map.height = take_decimal(&map.rest);
    map.white = take_decimal(&map.rest);
    return map;
}

bool pnm_read_header(cairn_bytes file, image_header *header) {
    pnm map = pnm_open(file);
    if (!map.rest.failed)
        *header = (image_header){IMAGE_PNM, map.width, map.height, .is_deep = map.white > UINT8_MAX,
                                 .is_colour_readable = map.white <= UINT8_MAX};
    return !map.rest.failed;
}

static uint32_t take_sample(pnm *map) {
    if (map->is_text)
        return take_decimal(&map->rest);
    uint32_t high = take_u8(&map->rest);
    return high << 8 | take_u8(&map->rest);
}

bool pnm_read_levels(cairn_bytes file, levels *read, cairn_error *error) {
    pnm map = pnm_open(file);
    read->white = map.white;
    for (size_t i = 0; !map.rest.failed && i < (size_t)read->width * read->height; i++) {
        double sum = 0;
        for (int channel = 0; channel < map.channels; channel++)
            sum += take_sample(&map);
        read->samples[i] = (float)(sum / map.channels);
    }
    return !map.rest.failed ||
           error_set(error, "not an image that can be read: its samples end early");
}
