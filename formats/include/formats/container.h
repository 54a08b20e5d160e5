/* The world file: a header, compressed and checksummed chunks, and an end. docs/file-format.md
 * gives the layout. */
#ifndef FORMATS_CONTAINER_H
#define FORMATS_CONTAINER_H

#include "buffer.h"
#include "chunk_list.h"

#define CONTAINER_VERSION 1u
#define CONTAINER_CHUNK_LIMIT 4096u
#define CONTAINER_OWNER_LIMIT 255u           /* bytes */
#define CONTAINER_CONTENT_LIMIT (2ull << 30) /* bytes, of all chunks once decompressed */

/* Whether the bytes begin as a world file does, even a damaged one. */
bool container_recognize(cairn_bytes bytes);

/* Verifies the whole file before it decompresses any of it, and appends its chunks. */
bool container_read(cairn_bytes file, chunk_list *chunks, cairn_error *error);

/* The bytes that its chunks say that they decompress to, up to any damage. */
uint64_t container_content_size(cairn_bytes file);

typedef enum container_effort { CONTAINER_SMALL, CONTAINER_FAST } container_effort;

/* A failure sticks, and container_finish reports it. */
typedef struct container_writer {
    byte_buffer *file;
    struct ZSTD_CCtx_s *compressor;
    container_effort effort;
    uint64_t checksum, content_size;
    uint32_t chunk_count;
    const char *fault;
} container_writer;

/* Appends to `file`. Always call container_finish. */
void container_start(container_writer *writer, byte_buffer *file, container_effort effort);
bool container_add(container_writer *writer, const cairn_chunk *chunk);
void container_add_list(container_writer *writer, const chunk_list *chunks);
cairn_chunk_sink container_sink(container_writer *writer);
bool container_finish(container_writer *writer, cairn_error *error);

/* All three steps, for chunks that are at hand. */
bool container_write(const chunk_list *chunks, container_effort effort, byte_buffer *file,
                     cairn_error *error);

#endif
