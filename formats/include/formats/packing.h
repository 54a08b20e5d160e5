/* How a resource's bytes are kept in a world: laid out by column, delta-coded, compressed as one
 * zstd frame and spelled in base64. No decoder of an image or model format reads a world. */
#ifndef FORMATS_PACKING_H
#define FORMATS_PACKING_H

#include "buffer.h"

#include <cairn/renderer.h>

#define MAX_TEXTURE_SIDE 4096u
#define MAX_MESH_VERTICES (1u << 22)
#define MAX_MESH_TRIANGLES (1u << 22)
#define MAX_FILE_BYTES (1u << 25)

/* Up to two tables, one after the other. */
typedef struct packing_layout {
    struct {
        size_t rows, row_size;
    } tables[2];
} packing_layout;

static inline packing_layout texture_layout(size_t width, size_t height) {
    return (packing_layout){{{width * height, 4}}};
}

static inline packing_layout mesh_layout(size_t vertices, size_t triangles) {
    return (packing_layout){{{vertices, sizeof(cairn_vertex)}, {triangles * 3, sizeof(uint32_t)}}};
}

/* A file has no columns: it is one row. */
static inline packing_layout file_layout(size_t bytes) {
    return (packing_layout){{{1, bytes}}};
}

size_t layout_size(packing_layout layout);

/* Appends to `text`. Fails only when memory runs out. */
bool pack(const void *data, packing_layout layout, byte_buffer *text);

/* Bytes for the caller to free; or NULL, and the cause in `problem`. */
void *unpack(cairn_bytes text, packing_layout layout, const char **problem);

/* Names the content that `pack` gave this text for. */
uint64_t packed_content(cairn_bytes text, packing_layout layout);

#endif
