#include "formats/container.h"
#include "expect.h"
#include "formats/binary.h"

#include <xxhash.h>
#include <zstd.h>

static cairn_error error;

static const cairn_chunk samples[] = {
    {"ONE ", 7, CAIRN_CHUNK_REQUIRED, "org.example", {"aaaaaaaaaaaaaaaaaaaaaaaa\r\n", 26}},
    {"NONE", 1, CAIRN_CHUNK_SAFE_TO_COPY, "橋", {"", 0}},
    {"\0\1\2\3", 0, 1u << 31, "", {"\0\377", 2}},
};
enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

static byte_buffer write_samples(void) {
    byte_buffer file = {0};
    chunk_list list = {(cairn_chunk *)samples, SAMPLE_COUNT};
    assert_done(container_write(&list, CONTAINER_SMALL, &file, &error));
    return file;
}

static bool opens(cairn_bytes file) {
    chunk_list chunks = {0};
    error.message[0] = 0;
    bool done = container_read(file, &chunks, &error);
    chunk_list_release(&chunks);
    assert_true(done || error.message[0]);
    return done;
}

/* A second writer, made from docs/file-format.md alone. */
typedef struct forgery {
    byte_buffer file;
    size_t start;
    uint64_t checksum;
} forgery;

static void seal(forgery *made) {
    made->checksum = XXH3_64bits_withSeed(made->file.data + made->start,
                                          made->file.size - made->start, made->checksum);
    put_u64(&made->file, made->checksum);
    made->start = made->file.size;
}

static forgery forge_header(uint32_t version, uint32_t oldest_reader) {
    forgery made = {0};
    buffer_append(&made.file, (uint8_t[]){0x89, 0x43, 0x52, 0x4E, 0x0D, 0x0A, 0x1A, 0x0A}, 8);
    put_u32(&made.file, version);
    put_u32(&made.file, oldest_reader);
    seal(&made);
    return made;
}

static void forge_frame(forgery *made, const char *type, uint64_t size, cairn_bytes frame) {
    buffer_append(&made->file, type, 4);
    put_u32(&made->file, 0);
    put_u32(&made->file, 0);
    put_u8(&made->file, 0);
    put_u64(&made->file, size);
    put_u64(&made->file, frame.size);
    buffer_append(&made->file, frame.data, frame.size);
    seal(made);
}

static void forge_chunk(forgery *made, const char *type, uint64_t size, const char *content) {
    char frame[128];
    size_t stored = *content ? ZSTD_compress(frame, sizeof frame, content, strlen(content), 1) : 0;
    forge_frame(made, type, size, (cairn_bytes){frame, stored});
}

static bool finish_and_open(forgery *made) {
    forge_chunk(made, "END ", 0, "");
    bool done = opens(buffer_bytes(&made->file));
    buffer_release(&made->file);
    return done;
}

TEST(chunks_read_back) {
    byte_buffer file = write_samples();
    chunk_list chunks = {0};
    assert_true(container_recognize(buffer_bytes(&file)));
    assert_done(container_read(buffer_bytes(&file), &chunks, &error));
    assert_int_equal(chunks.count, SAMPLE_COUNT);
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const cairn_chunk *chunk = &chunks.chunks[i];
        assert_memory_equal(chunk->type, samples[i].type, sizeof chunk->type);
        assert_true(chunk->schema == samples[i].schema && chunk->flags == samples[i].flags);
        assert_string_equal(chunk->owner, samples[i].owner);
        assert_true(same_bytes(chunk->content, samples[i].content));
    }
    chunk_list_release(&chunks);
    buffer_release(&file);
}

TEST(every_truncation_and_flipped_bit_is_refused) {
    byte_buffer file = write_samples();
    for (size_t size = 0; size < file.size; size++)
        assert_false(opens((cairn_bytes){file.data, size}));
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.data[bit / 8] ^= 1u << bit % 8;
        assert_false(opens(buffer_bytes(&file)));
        file.data[bit / 8] ^= 1u << bit % 8;
    }
    put_u8(&file, '\n');
    assert_refused(opens(buffer_bytes(&file)), "past its end");
    buffer_release(&file);
}

TEST(damage_by_a_text_channel_is_named) {
    const cairn_bytes starts[] = {BYTES("\211CRN\n\032\n\1\0\0\0"), BYTES("\011CRN\r\n\032\n\1"),
                                  BYTES("\xEF\xBF\xBD"
                                        "CRN\r\n\032\n")};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        assert_true(container_recognize(starts[i]));
        assert_refused(opens(starts[i]), "sent as text");
    }
    assert_false(container_recognize(BYTES("{\"CRN\": 1}")));
}

TEST(a_newer_file_opens_or_says_what_it_needs) {
    forgery made = forge_header(9, 1);
    forge_chunk(&made, "DATA", 5, "hello");
    assert_done(finish_and_open(&made));
    made = forge_header(9, 7);
    assert_refused(finish_and_open(&made), "reads version 7");
}

TEST(sizes_are_not_believed) {
    forgery made = forge_header(1, 1);
    forge_chunk(&made, "DATA", CONTAINER_CONTENT_LIMIT + 1, "hello");
    assert_refused(finish_and_open(&made), "past the limit");
    made = forge_header(1, 1);
    forge_chunk(&made, "DATA", CONTAINER_CONTENT_LIMIT, "hello");
    assert_refused(finish_and_open(&made), "stated size");
    made = forge_header(1, 1);
    forge_chunk(&made, "DATA", 5, "");
    assert_refused(finish_and_open(&made), "stated size");
    /* A frame that says 1 GiB too, and has one empty block. */
    made = forge_header(1, 1);
    forge_frame(&made, "DATA", 1u << 30, BYTES("\x28\xB5\x2F\xFD\xA0\0\0\0\x40\1\0\0"));
    assert_refused(finish_and_open(&made), "stated size");
}

TEST(reader_and_writer_have_one_limit_on_chunks) {
    for (uint32_t count = CONTAINER_CHUNK_LIMIT; count <= CONTAINER_CHUNK_LIMIT + 1; count++) {
        forgery made = forge_header(1, 1);
        byte_buffer file = {0};
        container_writer writer;
        container_start(&writer, &file, CONTAINER_FAST);
        for (uint32_t i = 0; i < count; i++) {
            forge_chunk(&made, "DATA", 0, "");
            container_add(&writer, &samples[1]);
        }
        assert_int_equal(finish_and_open(&made), count == CONTAINER_CHUNK_LIMIT);
        assert_int_equal(container_finish(&writer, &error), count == CONTAINER_CHUNK_LIMIT);
        buffer_release(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_read_back),
        cmocka_unit_test(every_truncation_and_flipped_bit_is_refused),
        cmocka_unit_test(damage_by_a_text_channel_is_named),
        cmocka_unit_test(a_newer_file_opens_or_says_what_it_needs),
        cmocka_unit_test(sizes_are_not_believed),
        cmocka_unit_test(reader_and_writer_have_one_limit_on_chunks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
