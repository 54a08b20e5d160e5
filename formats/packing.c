#include "formats/packing.h"

#include "formats/base64.h"

#include <stdlib.h>
#include <xxhash.h>
#include <zstd.h>

/* Higher levels take several times as long over a large texture, for a few percent. */
#define COMPRESSION_LEVEL 7

size_t layout_size(packing_layout layout) {
    return layout.tables[0].rows * layout.tables[0].row_size +
           layout.tables[1].rows * layout.tables[1].row_size;
}

/* Each byte becomes its difference from the same byte of the row before. */
static void to_columns(const uint8_t *from, uint8_t *to, size_t rows, size_t row_size) {
    for (size_t column = 0; column < row_size; column++) {
        uint8_t previous = 0;
        for (size_t row = 0; row < rows; row++) {
            uint8_t byte = from[row * row_size + column];
            *to++ = (uint8_t)(byte - previous);
            previous = byte;
        }
    }
}

static void to_rows(const uint8_t *from, uint8_t *to, size_t rows, size_t row_size) {
    for (size_t column = 0; column < row_size; column++) {
        uint8_t byte = 0;
        for (size_t row = 0; row < rows; row++) {
            byte = (uint8_t)(byte + *from++);
            to[row * row_size + column] = byte;
        }
    }
}

static void rearrange(const uint8_t *from, uint8_t *to, packing_layout layout,
                      void (*table)(const uint8_t *, uint8_t *, size_t, size_t)) {
    size_t first = layout.tables[0].rows * layout.tables[0].row_size;
    table(from, to, layout.tables[0].rows, layout.tables[0].row_size);
    table(from + first, to + first, layout.tables[1].rows, layout.tables[1].row_size);
}

bool pack(const void *data, packing_layout layout, byte_buffer *text) {
    size_t size = layout_size(layout), room = ZSTD_compressBound(size);
    uint8_t *columns = malloc(size + 1), *frame = malloc(room);
    bool done = columns && frame;
    if (done) {
        rearrange(data, columns, layout, to_columns);
        size_t frame_size = ZSTD_compress(frame, room, columns, size, COMPRESSION_LEVEL);
        done = !ZSTD_isError(frame_size) && base64_encode((cairn_bytes){frame, frame_size}, text);
    }
    free(columns);
    free(frame);
    return done;
}

void *unpack(cairn_bytes text, packing_layout layout, const char **problem) {
    size_t size = layout_size(layout);
    byte_buffer frame = {0};
    uint8_t *columns = malloc(size + 1), *data = malloc(size + 1), *result = NULL;
    if (!columns || !data) {
        *problem = "there is no memory for it";
    } else if (!base64_decode(text, &frame, NULL)) {
        *problem = "its data is not base64";
    } else if (ZSTD_decompress(columns, size, frame.data, frame.size) != size) {
        *problem = "its data is damaged, or not of the size that it states";
    } else {
        rearrange(columns, data, layout, to_rows);
        result = data;
        data = NULL;
    }
    buffer_release(&frame);
    free(columns);
    free(data);
    return result;
}

uint64_t packed_content(cairn_bytes text, packing_layout layout) {
    return XXH3_64bits_withSeed(text.data, text.size, XXH3_64bits(&layout, sizeof layout));
}
