#include "container_layout.h"

#include "formats/binary.h"
#include "formats/error.h"
#include "formats/text.h"

#include <xxhash.h>
#include <zstd.h>

/* The oldest reader that can open what this writer writes. */
enum { OLDEST_READER = 1 };

static const int zstd_levels[] = {[CONTAINER_SMALL] = 3, [CONTAINER_FAST] = -1};

static void seal(container_writer *writer, size_t start) {
    byte_buffer *file = writer->file;
    if (!file->failed)
        writer->checksum =
            XXH3_64bits_withSeed(file->data + start, file->size - start, writer->checksum);
    put_u64(file, writer->checksum);
}

void container_start(container_writer *writer, byte_buffer *file, container_effort effort) {
    *writer = (container_writer){.file = file, .compressor = ZSTD_createCCtx(), .effort = effort};
    file->failed |= !writer->compressor;
    size_t start = file->size;
    buffer_append(file, SIGNATURE, SIGNATURE_SIZE);
    put_u32(file, CONTAINER_VERSION);
    put_u32(file, OLDEST_READER);
    seal(writer, start);
}

static void put_frame(container_writer *writer, cairn_bytes content) {
    byte_buffer *file = writer->file;
    size_t start = file->size, bound = ZSTD_compressBound(content.size);
    uint8_t *room = buffer_extend(file, sizeof(uint64_t) + bound);
    if (!room)
        return;
    size_t stored = ZSTD_compressCCtx(writer->compressor, room + sizeof(uint64_t), bound,
                                      content.data, content.size, zstd_levels[writer->effort]);
    file->size = start;
    file->failed = ZSTD_isError(stored);
    put_u64(file, stored);
    buffer_extend(file, stored);
}

static void put_chunk(container_writer *writer, const cairn_chunk *chunk) {
    byte_buffer *file = writer->file;
    size_t start = file->size;
    buffer_append(file, chunk->type, TYPE_SIZE);
    put_u32(file, chunk->schema);
    put_u32(file, chunk->flags);
    put_u8(file, (uint8_t)strlen(chunk->owner));
    buffer_append_text(file, chunk->owner);
    put_u64(file, chunk->content.size);
    if (chunk->content.size)
        put_frame(writer, chunk->content);
    else
        put_u64(file, 0);
    seal(writer, start);
}

bool container_add(container_writer *writer, const cairn_chunk *chunk) {
    if (writer->fault)
        return false;
    if (++writer->chunk_count > CONTAINER_CHUNK_LIMIT)
        writer->fault = "the world has more chunks and sections than a file may hold";
    else if (chunk->content.size > CONTAINER_CONTENT_LIMIT - writer->content_size)
        writer->fault = "the world is larger than a file may hold";
    else if (!chunk->owner || strlen(chunk->owner) > CONTAINER_OWNER_LIMIT ||
             !text_is_utf8(text_bytes(chunk->owner)) || !memcmp(chunk->type, END_TYPE, TYPE_SIZE))
        writer->fault = "a chunk has a type or an owner that a file cannot hold";
    else
        put_chunk(writer, chunk);
    writer->content_size += chunk->content.size;
    return !writer->fault && !writer->file->failed;
}

void container_add_list(container_writer *writer, const chunk_list *chunks) {
    for (size_t i = 0; i < chunks->count; i++)
        container_add(writer, &chunks->chunks[i]);
}

static bool write_to_container(void *context, const cairn_chunk *chunk) {
    return container_add(context, chunk);
}

cairn_chunk_sink container_sink(container_writer *writer) {
    return (cairn_chunk_sink){writer, write_to_container};
}

bool container_finish(container_writer *writer, cairn_error *error) {
    put_chunk(writer, &(cairn_chunk){.type = END_TYPE, .owner = ""});
    ZSTD_freeCCtx(writer->compressor);
    if (writer->fault)
        return error_set(error, "%s", writer->fault);
    return !writer->file->failed || error_out_of_memory(error);
}

bool container_write(const chunk_list *chunks, container_effort effort, byte_buffer *file,
                     cairn_error *error) {
    container_writer writer;
    container_start(&writer, file, effort);
    container_add_list(&writer, chunks);
    return container_finish(&writer, error);
}
