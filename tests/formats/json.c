#include "expect.h"
#include "formats/json_slices.h"
#include "formats/value.h"

#include <stdlib.h>

static cairn_error error;

static bool parse(cairn_bytes text) {
    arena memory = {0};
    bool done = json_read(&memory, text, &(cairn_value){0}, &error);
    arena_release(&memory);
    return done;
}

static void expect_rewritten(const char *input, uint32_t lines_depth, const char *output) {
    arena memory = {0};
    cairn_value value;
    assert_done(json_read(&memory, text_bytes(input), &value, &error));
    byte_buffer text = {0};
    assert_true(value_print(&value, lines_depth, &text));
    assert_int_equal(text.data[--text.size], '\n');
    assert_string_equal(buffer_text(&text), output);
    buffer_release(&text);
    arena_release(&memory);
}

TEST(an_error_gives_line_and_column) {
    assert_refused(parse(BYTES("{\"a\": 1,\r\n\n \"é\": ]}")), "line 3, column 7");
    assert_refused(parse(BYTES("{\"a\": 1, \"a\": 2}")), "column 12: duplicate");
    assert_refused(parse(BYTES("\"\xE4\"")), "not UTF-8");
    assert_refused(parse(BYTES("{} {}")), "line 1");
    assert_refused(parse((cairn_bytes){0}), "line 1, column 1");
    assert_done(json_check(BYTES("{\"a\": \"\\u0000\", \"a\": 2}"), &error));
}

TEST(common_mistakes_get_plain_words) {
    assert_refused(parse(BYTES("// note\n{}")), "no comments");
    assert_refused(parse(BYTES("{'a': 1}")), "double quotes");
    assert_refused(parse(BYTES("[NaN]")), "finite");
    assert_refused(parse(BYTES("[1,\r\n ]")), "no comma before");
    assert_refused(parse(BYTES("{\"a\": 1, }")), "no comma before");
}

TEST(what_is_not_unicode_is_refused) {
    static const char *const halves[] = {"\"\\ud83d\"", "\"\\uD83Dx\"", "\"\\ud83d\\u0041\"",
                                         "\"\\ude00\"", "{\"\\ud83d\\ud83d\": 1}"};
    for (size_t i = 0; i < sizeof halves / sizeof *halves; i++)
        assert_refused(json_check(text_bytes(halves[i]), &error), "surrogate");
    assert_refused(json_check(BYTES("\"\xC0\x80\""), &error), "not UTF-8");
    assert_refused(parse(BYTES("[\"a\\u0000\"]")), "\\u0000");
    expect_rewritten("[\"\\\\ud83d\", \"\\uD83D\\ude00\\ud7ff\"]", 0,
                     "[\"\\\\ud83d\", \"😀\xED\x9F\xBF\"]");
}

TEST(nesting_stops_at_the_limit) {
    char text[2 * JSON_NESTING_LIMIT + 2];
    memset(text, '[', JSON_NESTING_LIMIT + 1);
    memset(text + JSON_NESTING_LIMIT + 1, ']', JSON_NESTING_LIMIT + 1);
    assert_done(json_check((cairn_bytes){text + 1, sizeof text - 2}, &error));
    assert_refused(json_check((cairn_bytes){text, sizeof text}, &error), "256 levels");
    text[0] = text[sizeof text / 2 + 1] = '"';
    assert_done(json_check((cairn_bytes){text, sizeof text / 2 + 2}, &error));
}

TEST(integers_keep_their_value) {
    expect_rewritten("[9223372036854775807, -9223372036854775807, 100000000000000000000, -0]", 0,
                     "[9223372036854775807, -9223372036854775807, 1e20, -0.0]");
    expect_rewritten("[\"\\\"100000000000000000000\", 1e-0]", 0,
                     "[\"\\\"100000000000000000000\", 1]");
}

TEST(the_layout_is_a_member_a_line) {
    expect_rewritten("{\"a\":[1,2],\"b\":[{\"c\":{\"d\":null}},{}],\"e\":{},\"f\":true}", 2,
                     "{\n"
                     "  \"a\": [1, 2],\n"
                     "  \"b\": [\n"
                     "    {\"c\": {\"d\": null}},\n"
                     "    {}\n"
                     "  ],\n"
                     "  \"e\": {},\n"
                     "  \"f\": true\n"
                     "}");
}

TEST(any_bytes_make_a_valid_string) {
    uint64_t seed = 2;
    for (size_t size = 0; size < 10000; size += 1 + size / 8) {
        byte_buffer bytes = {0}, text = {0};
        for (size_t i = 0; i < size; i++)
            buffer_append(&bytes, &(uint8_t){(uint8_t)next_random(&seed)}, 1);
        cairn_sink sink = buffer_sink(&text);
        json_writer writer;
        json_writer_start(&writer, &sink, JSON_ONE_LINE);
        json_write_text(&writer, buffer_bytes(&bytes));
        assert_true(json_writer_finish(&writer));
        assert_done(json_check(buffer_bytes(&text), &error));
        buffer_release(&bytes);
        buffer_release(&text);
    }
    expect_rewritten("\"\\u0001\\n\\\\橋\"", 0, "\"\\u0001\\n\\\\橋\"");
}

static bool refuse(void *context, const void *data, size_t size) {
    (void)context, (void)data, (void)size;
    return false;
}

TEST(a_sink_that_refuses_fails_the_writer) {
    json_writer writer;
    json_writer_start(&writer, &(cairn_sink){NULL, refuse}, JSON_ONE_LINE);
    value_write(&writer, &VALUE_NULL);
    assert_false(json_writer_finish(&writer));
}

TEST(slices_are_the_text_itself) {
    cairn_bytes text =
        BYTES(" {\"a\" : [1, {\"]\": \"\\\"}\"}] ,\r\n\"\\u0062\":1.50,\"c\":\"x,y\"}");
    assert_true(text_equals(json_slice_member(text, "a"), "[1, {\"]\": \"\\\"}\"}]"));
    assert_true(text_equals(json_slice_member(text, "b"), "1.50"));
    assert_true(json_slice_equals(json_slice_member(text, "c"), "x,y"));
    assert_null(json_slice_member(text, "]").data);
    json_slicer element = json_slice_array(json_slice_member(text, "a"));
    assert_true(json_slice_next(&element) && element.depth == 0);
    assert_true(json_slice_next(&element) && element.depth == 1 && element.count == 1);
    assert_int_equal(json_measure(BYTES("[ ]")).count, 0);
    assert_int_equal(json_measure(BYTES("[[1, 2], \",\", {}]")).count, 3);
    assert_false(json_slice_next(&element));
}

TEST(slices_stay_inside_any_input) {
    static const char alphabet[] = "{}[]\",:\\ a";
    uint64_t seed = 3;
    for (int round = 0; round < 50000; round++) {
        size_t size = 1 + next_random(&seed) % 12;
        char *text = malloc(size);
        for (size_t i = 0; i < size; i++)
            text[i] = i ? alphabet[next_random(&seed) % (sizeof alphabet - 1)] : '{';
        for (json_slicer member = json_slice_object((cairn_bytes){text, size});
             json_slice_next(&member);)
            assert_true((const char *)member.value.data + member.value.size <= text + size);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_gives_line_and_column),
        cmocka_unit_test(common_mistakes_get_plain_words),
        cmocka_unit_test(what_is_not_unicode_is_refused),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(integers_keep_their_value),
        cmocka_unit_test(the_layout_is_a_member_a_line),
        cmocka_unit_test(any_bytes_make_a_valid_string),
        cmocka_unit_test(a_sink_that_refuses_fails_the_writer),
        cmocka_unit_test(slices_are_the_text_itself),
        cmocka_unit_test(slices_stay_inside_any_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
