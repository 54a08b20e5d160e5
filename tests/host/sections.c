/* What a world carries for other programs. */
#include "fixture.h"
#include "formats/container.h"

static cairn_bytes read_section(const char *name) {
    byte_buffer content = {0};
    cairn_sink sink = buffer_sink(&content);
    assert_done(simulations->read_section(simulation, name, &sink, &error));
    return keep(&content);
}

static const char *nested(int depth) {
    const char *text = "1";
    while (depth--)
        text = format("[%s]", text);
    return text;
}

TEST(any_bytes_survive_every_route) {
    const cairn_bytes contents[] = {
        BYTES(""),
        BYTES("\0\377 not text"),
        BYTES(" [1]\n"),
        BYTES("{\"$base64\": \"AAAA\"}"),
        BYTES("{\r\n}"),
        BYTES("{\"a\": 1, \"a\": \"\\u0000\"}"),
        BYTES("{\n      \"n\": 123456789012345678901234567890,\n\n\t\"x\": 1.50\n}"),
        BYTES("null"),
        BYTES("1e999"),
        text_bytes(nested(253)),
        text_bytes(nested(256))};
    for (size_t i = 0; i < sizeof contents / sizeof *contents; i++) {
        open_text("{\"cairn\": 1}");
        assert_done(simulations->write_section(simulation, "org.example", contents[i], &error));
        step(1);
        assert_done(try_open(checkpoint()));
        const char *text = save_text();
        open_text(text);
        apply(apply(
            "{\"op\": \"group\", \"commands\": [{\"op\": \"remove\", \"app\": \"org.example\"}]}"));
        assert_true(same_bytes(read_section("org.example"), contents[i]));
        assert_string_equal(save_text(), text);
    }
}

TEST(json_stays_readable_and_the_rest_is_base64) {
    open_text("{\"app\": {\"b\": {\"k\":\r\n      [1.0]}, \"a\": {\"$base64\": \"AP8=\"}}, "
              "\"cairn\": 1}");
    assert_true(same_bytes(read_section("a"), BYTES("\0\377")));
    assert_contains(save_text(), ",\n  \"app\": {\n    \"a\": {\"$base64\": \"AP8=\"},\n"
                                 "    \"b\": {\"k\":\n      [1.0]}\n  }\n}\n");
    assert_string_equal(simulations->section_name(simulation, 1), "b");
    assert_null(simulations->section_name(simulation, 2));
}

TEST(mistakes_in_and_after_app_keep_their_place) {
    static const char *const cases[][2] = {
        {"{\"cairn\": 1,\n\"app\": {\"a\": [1,\n,]}}", "line 3, column 1"},
        {"{\"app\": {\"a\":\n\"橋橋\"}, ]}", "line 2, column 8"},
        {"{\"cairn\": 1, \"app\": []}", "app: must be an object"},
        {"{\"cairn\": 1, \"app\": {\"a\": 1, \"a\": 2}}", "duplicate section"},
        {"{\"cairn\": 1, \"app\": {}, \"app\": {}}", "duplicate"},
        {"{\"cairn\": 1, \"app\": {\"\": 1}}", "cannot be called"},
        {"{\"cairn\": 1, \"app\": {\"a\": {\"$base64\": \"*\"}}}", "app[\"a\"]: $base64"},
        {"{\"cairn\": 1, \"app\": {\"cairn.scene\": {\"entites\": []}}}", "entites"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(try_open(text_bytes(cases[i][0])), cases[i][1]);
    open_text(format("{\"cairn\": 1, \"app\": {\"a\": %s}}", nested(254)));
    assert_contains(save_text(), nested(254));
    open_text("{\"cairn\": 1, \"app\": null}");
    assert_refused(
        try_open(text_bytes(format("{\"cairn\": 1, \"app\": {\"a\": %s}}", nested(255)))),
        "256 levels");
    assert_refused(try_open(text_bytes(format("{\"cairn\": 1, \"app\": {\"%0256d\": 1}}", 0))),
                   "255 bytes");
}

TEST(sections_have_a_limit) {
    byte_buffer text = {0};
    for (int i = 0; i < 4000; i++)
        buffer_append_text(&text, format("%s\"%d\": 1", i ? ", " : "", i));
    open_text(format("{\"cairn\": 1, \"app\": {%s}}", (const char *)keep(&text).data));
    assert_done(try_open(checkpoint()));
    assert_refused(simulations->write_section(simulation, "more", BYTES("1"), &error), "4000");
}

static cairn_bytes checkpoint_with(uint32_t flags) {
    chunk_list chunks = {0};
    byte_buffer file = {0};
    open_text(heap_text());
    assert_done(container_read(checkpoint(), &chunks, &error));
    chunk_list_append(&chunks, &(cairn_chunk){"NEXT", 3, flags, "org.future", BYTES("\0\1\2")});
    assert_done(container_write(&chunks, CONTAINER_FAST, &file, &error));
    chunk_list_release(&chunks);
    return keep(&file);
}

static bool ends_with_unknown_chunk(void) {
    chunk_list chunks = {0};
    assert_done(container_read(checkpoint(), &chunks, &error));
    const cairn_chunk *last = &chunks.chunks[chunks.count - 1];
    bool found = !memcmp(last->type, "NEXT", 4) && last->schema == 3 &&
                 !strcmp(last->owner, "org.future") && same_bytes(last->content, BYTES("\0\1\2"));
    chunk_list_release(&chunks);
    return found;
}

TEST(an_unknown_chunk_goes_by_its_flags) {
    assert_done(try_open(checkpoint_with(CAIRN_CHUNK_SAFE_TO_COPY)));
    step(1);
    open_text(save_text());
    assert_true(ends_with_unknown_chunk());

    assert_done(try_open(checkpoint_with(0)));
    assert_false(ends_with_unknown_chunk());
    assert_contains(whole_log(), "cannot be kept");

    assert_refused(try_open(checkpoint_with(CAIRN_CHUNK_REQUIRED)), "\"NEXT\" of \"org.future\"");
}

static bool open_with_repeats(const char *type, const char *owner, const char *start,
                              const char *piece, size_t count) {
    byte_buffer content = {0}, file = {0};
    buffer_append_text(&content, start);
    while (count--)
        buffer_append_text(&content, piece);
    cairn_chunk chunk = {.schema = 1,
                         .flags = CAIRN_CHUNK_SAFE_TO_COPY,
                         .owner = owner,
                         .content = buffer_bytes(&content)};
    memcpy(chunk.type, type, sizeof chunk.type);
    assert_done(container_write(&(chunk_list){&chunk, 1}, CONTAINER_SMALL, &file, &error));
    buffer_release(&content);
    return try_open(keep(&file));
}

TEST(a_small_file_may_not_stand_for_gigabytes_of_json) {
    enum { MANY = 3000000 };
    assert_refused(open_with_repeats("APP ", "cairn.scene", "{\"entities\": [", "{},", MANY),
                   "limit");
    assert_refused(open_with_repeats("APP ", "org.example", " [", "{},", MANY), "limit");
    assert_refused(open_with_repeats("TEXT", "cairn.physics", "{\"parts\": [", "{},", MANY),
                   "limit");
    assert_done(open_with_repeats("APP ", "org.example.grey", "", "{", MANY));
    assert_done(open_with_repeats("APP ", "org.example.quote", "[\"", "{},", MANY));
}

TEST(a_small_file_may_not_unpack_to_gigabytes) {
    enum { PIECE = 4 << 20, PIECES = 256 };
    byte_buffer zeros = {0}, file = {0};
    memset(buffer_extend(&zeros, PIECE), 0, PIECE);
    container_writer writer;
    container_start(&writer, &file, CONTAINER_FAST);
    for (int i = 0; i < PIECES; i++)
        container_add(&writer, &(cairn_chunk){"ZERO", 1, CAIRN_CHUNK_SAFE_TO_COPY, "x",
                                              buffer_bytes(&zeros)});
    assert_done(container_finish(&writer, &error));
    buffer_release(&zeros);
    assert_refused(try_open(keep(&file)), "2048 MiB to open, past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(any_bytes_survive_every_route),
        HOST_TEST(json_stays_readable_and_the_rest_is_base64),
        HOST_TEST(mistakes_in_and_after_app_keep_their_place),
        HOST_TEST(sections_have_a_limit),
        HOST_TEST(an_unknown_chunk_goes_by_its_flags),
        HOST_TEST(a_small_file_may_not_stand_for_gigabytes_of_json),
        HOST_TEST(a_small_file_may_not_unpack_to_gigabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
