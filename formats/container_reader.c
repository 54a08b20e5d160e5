#include "container_layout.h"

#include "formats/binary.h"
#include "formats/error.h"
#include "formats/text.h"

#include <inttypes.h>
#include <xxhash.h>
#include <zstd.h>

/* A zstd block takes at least four bytes. So a frame's own size limits what is allocated for it. */
enum { GREATEST_EXPANSION = ZSTD_BLOCKSIZE_MAX / 4 };

/* A chunk as the file holds it. */
typedef struct stored_chunk {
    size_t offset;
    cairn_bytes type, owner, frame;
    uint32_t schema, flags;
    uint64_t content_size;
} stored_chunk;

bool container_recognize(cairn_bytes bytes) {
    const char *start = bytes.data;
    if (bytes.size < 4)
        return bytes.size && !memcmp(start, SIGNATURE, bytes.size);
    /* A text editor may have turned the first byte into U+FFFD or into two bytes of UTF-8. */
    for (size_t at = 1; at <= 3 && at + 3 <= bytes.size; at++)
        if (!memcmp(start + at, "CRN", 3) && (at == 1 || start[0] & 0x80))
            return true;
    return false;
}

static bool refuse_as_short(const byte_reader *reader, cairn_error *error) {
    return error_set(error, "byte %zu: the file ends too soon; it is cut short or damaged",
                     reader->size);
}

/* Each checksum is the seed of the next, so no chunk can be moved or lost unnoticed. */
static bool check_seal(byte_reader *reader, size_t start, uint64_t *checksum, cairn_error *error) {
    size_t end = reader->offset;
    uint64_t stored = take_u64(reader);
    if (reader->failed)
        return refuse_as_short(reader, error);
    *checksum = XXH3_64bits_withSeed(reader->data + start, end - start, *checksum);
    return stored == *checksum ||
           error_set(error, "bytes %zu to %zu: the checksum is wrong; the file is damaged", start,
                     reader->offset);
}

static bool read_header(byte_reader *reader, uint64_t *checksum, cairn_error *error) {
    cairn_bytes signature = take_bytes(reader, SIGNATURE_SIZE);
    if (!reader->failed && !text_equals(signature, SIGNATURE))
        return error_set(error, "byte 0: the signature is damaged; was the file sent as text?");
    uint32_t version = take_u32(reader), oldest_reader = take_u32(reader);
    if (!check_seal(reader, 0, checksum, error))
        return false;
    return oldest_reader <= CONTAINER_VERSION ||
           error_set(error,
                     "the file is of format version %" PRIu32 " and needs a Cairn that reads "
                     "version %" PRIu32 "; this one reads up to version %u",
                     version, oldest_reader, CONTAINER_VERSION);
}

static stored_chunk take_chunk(byte_reader *reader) {
    stored_chunk chunk = {.offset = reader->offset};
    chunk.type = take_bytes(reader, TYPE_SIZE);
    chunk.schema = take_u32(reader);
    chunk.flags = take_u32(reader);
    chunk.owner = take_bytes(reader, take_u8(reader));
    chunk.content_size = take_u64(reader);
    chunk.frame = take_bytes(reader, take_u64(reader));
    return chunk;
}

static bool check_chunk(const stored_chunk *chunk, uint64_t room, cairn_error *error) {
    cairn_bytes frame = chunk->frame;
    if (chunk->content_size > room)
        return error_set(error, "the content is past the limit of %llu bytes",
                         CONTAINER_CONTENT_LIMIT);
    if (!text_is_utf8(chunk->owner) || memchr(chunk->owner.data, 0, chunk->owner.size))
        return error_set(error, "the owner's name is not text");
    if (!chunk->content_size && !frame.size)
        return true;
    return (chunk->content_size / GREATEST_EXPANSION <= frame.size &&
            ZSTD_findFrameCompressedSize(frame.data, frame.size) == frame.size &&
            ZSTD_getFrameContentSize(frame.data, frame.size) == chunk->content_size) ||
           error_set(error, "the content is not one zstd frame of the stated size");
}

static bool verify_chunks(byte_reader reader, uint64_t checksum, size_t *count,
                          cairn_error *error) {
    uint64_t room = CONTAINER_CONTENT_LIMIT;
    for (*count = 0; *count <= CONTAINER_CHUNK_LIMIT; ++*count) {
        stored_chunk chunk = take_chunk(&reader);
        if (!check_seal(&reader, chunk.offset, &checksum, error))
            return false;
        if (!check_chunk(&chunk, room, error))
            return error_prefix(error, "the chunk at byte %zu", chunk.offset);
        room -= chunk.content_size;
        if (text_equals(chunk.type, END_TYPE))
            return !reader_remaining(&reader) ||
                   error_set(error, "byte %zu: the file goes on past its end", reader.offset);
    }
    return error_set(error, "the file is past the limit of %u chunks", CONTAINER_CHUNK_LIMIT);
}

static bool unpack(const stored_chunk *stored, chunk_list *chunks, cairn_error *error) {
    char owner[CONTAINER_OWNER_LIMIT + 1] = {0};
    cairn_chunk chunk = {.schema = stored->schema,
                         .flags = stored->flags,
                         .owner = memcpy(owner, stored->owner.data, stored->owner.size),
                         .content.size = stored->content_size};
    memcpy(chunk.type, stored->type.data, TYPE_SIZE);
    void *content = chunk_list_insert(chunks, chunks->count, &chunk);
    if (!content)
        return error_out_of_memory(error);
    size_t size =
        ZSTD_decompress(content, chunk.content.size, stored->frame.data, stored->frame.size);
    return size == chunk.content.size ||
           error_set(error, "the chunk at byte %zu cannot be decompressed: %s", stored->offset,
                     ZSTD_getErrorName(size));
}

bool container_read(cairn_bytes file, chunk_list *chunks, cairn_error *error) {
    byte_reader reader = reader_over(file);
    uint64_t checksum = 0;
    size_t count = 0;
    if (!read_header(&reader, &checksum, error) || !verify_chunks(reader, checksum, &count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        stored_chunk stored = take_chunk(&reader);
        take_bytes(&reader, sizeof checksum);
        if (!unpack(&stored, chunks, error))
            return false;
    }
    return true;
}

uint64_t container_content_size(cairn_bytes file) {
    byte_reader reader = reader_over(file);
    uint64_t checksum = 0, size = 0;
    if (!read_header(&reader, &checksum, NULL))
        return 0;
    for (;;) {
        stored_chunk chunk = take_chunk(&reader);
        if (!check_seal(&reader, chunk.offset, &checksum, NULL) ||
            !check_chunk(&chunk, CONTAINER_CONTENT_LIMIT - size, NULL))
            return size;
        size += chunk.content_size;
    }
}
