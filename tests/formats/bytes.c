/* Buffers, binary numbers, base64, text and errors. */
#include "expect.h"
#include "formats/base64.h"
#include "formats/binary.h"
#include "formats/error.h"
#include "formats/hint.h"
#include "formats/list.h"

static cairn_error error;

TEST(a_buffer_that_failed_stays_failed) {
    byte_buffer buffer = {0};
    assert_true(buffer_append_text(&buffer, "kept"));
    assert_null(buffer_extend(&buffer, SIZE_MAX - 2));
    assert_false(buffer_append_text(&buffer, "lost"));
    assert_true(text_equals(buffer_bytes(&buffer), "kept"));
    buffer_clear(&buffer);
    assert_true(buffer_append_text(&buffer, "again"));
    assert_string_equal(buffer_text(&buffer), "again");
    buffer_release(&buffer);
}

/* Lists the ids that are given, as a function of the ABI would. */
static size_t list_ids(const cairn_id *given, size_t count, cairn_id *ids, size_t capacity) {
    for (size_t i = 0; i < count && i < capacity; i++)
        ids[i] = given[i];
    return count;
}

TEST(a_list_is_read_whole_and_sorts_into_a_set) {
    static const cairn_id given[] = {7, 3, 7, 9, 3, 3, 1}, sorted[] = {1, 3, 7, 9};
    byte_buffer ids = {0};
    LIST_READ(&ids, cairn_id, list_ids, given, 0);
    LIST_SORT_UNIQUE(&ids, cairn_id, compare_ids);
    assert_null(ids.data);

    LIST_READ(&ids, cairn_id, list_ids, given, COUNT_OF(given));
    assert_true(same_bytes(buffer_bytes(&ids), (cairn_bytes){given, sizeof given}));
    LIST_SORT_UNIQUE(&ids, cairn_id, compare_ids);
    assert_true(same_bytes(buffer_bytes(&ids), (cairn_bytes){sorted, sizeof sorted}));
    buffer_release(&ids);
}

TEST(a_plain_sort_keeps_repeats) {
    static const cairn_id given[] = {7, 3, 7, 1}, sorted[] = {1, 3, 7, 7};
    byte_buffer ids = {0};
    LIST_SORT(&ids, cairn_id, compare_ids);
    assert_true(buffer_append(&ids, given, sizeof given));
    LIST_SORT(&ids, cairn_id, compare_ids);
    assert_true(same_bytes(buffer_bytes(&ids), (cairn_bytes){sorted, sizeof sorted}));
    buffer_release(&ids);
}

TEST(numbers_are_little_endian) {
    byte_buffer buffer = {0};
    put_u32(&buffer, 0x06050403);
    put_varint(&buffer, 300);
    put_signed_varint(&buffer, -2);
    put_sized(&buffer, BYTES("hi"));
    assert_true(same_bytes(buffer_bytes(&buffer), BYTES("\3\4\5\6\xAC\2\3\2hi")));
    buffer_release(&buffer);
}

TEST(numbers_read_back) {
    byte_buffer buffer = {0};
    for (unsigned shift = 0; shift < 64; shift++) {
        put_varint(&buffer, UINT64_MAX >> shift);
        put_signed_varint(&buffer, INT64_MIN >> shift);
        put_u64(&buffer, UINT64_MAX << shift);
    }
    byte_reader reader = reader_over(buffer_bytes(&buffer));
    for (unsigned shift = 0; shift < 64; shift++) {
        assert_true(take_varint(&reader) == UINT64_MAX >> shift);
        assert_true(take_signed_varint(&reader) == INT64_MIN >> shift);
        assert_true(take_u64(&reader) == UINT64_MAX << shift);
    }
    assert_false(reader.failed || reader_remaining(&reader));
    buffer_release(&buffer);
}

TEST(a_reader_that_failed_stays_failed) {
    byte_reader reader = reader_over(BYTES("\1\2\3"));
    assert_int_equal(take_u32(&reader), 0);
    assert_int_equal(take_u8(&reader), 0);
    assert_true(reader.failed);

    reader = reader_over(BYTES("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\2"));
    assert_true(!take_varint(&reader) && reader.failed);
    reader = reader_over(BYTES("\3abcde"));
    assert_true(!take_count(&reader, 2) && reader.failed);
}

TEST(base64_matches_rfc_4648) {
    static const char *const encoded[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t size = 0; size <= 6; size++) {
        byte_buffer text = {0}, bytes = {0};
        assert_true(base64_encode((cairn_bytes){"foobar", size}, &text));
        assert_string_equal(buffer_text(&text), encoded[size]);
        assert_done(base64_decode(buffer_bytes(&text), &bytes, &error));
        assert_true(same_bytes(buffer_bytes(&bytes), (cairn_bytes){"foobar", size}));
        buffer_release(&text);
        buffer_release(&bytes);
    }
}

TEST(base64_passes_over_space_and_refuses_the_rest) {
    byte_buffer bytes = {0};
    assert_done(base64_decode(BYTES("Zm9v\r\n Yg"), &bytes, &error));
    assert_string_equal(buffer_text(&bytes), "foob");
    assert_refused(base64_decode(BYTES("Zm*v"), &bytes, &error), "character 3");
    assert_refused(base64_decode(BYTES("Zg==Zg"), &bytes, &error), "character 5");
    assert_refused(base64_decode(BYTES("Zm9vY"), &bytes, &error), "cut short");
    buffer_release(&bytes);
}

TEST(each_encoding_gives_the_same_text) {
    const cairn_bytes inputs[] = {BYTES("aä橋😀"),
                                  BYTES("\xEF\xBB\xBF"
                                        "aä橋😀"),
                                  BYTES("\xFF\xFE"
                                        "a\0\xE4\0\x4B\x6A\x3D\xD8\0\xDE"),
                                  BYTES("\xFE\xFF\0a\0\xE4\x6A\x4B\xD8\x3D\xDE\0")};
    byte_buffer storage = {0};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        cairn_bytes text;
        assert_done(text_decode(inputs[i], &storage, &text, &error));
        assert_true(text_equals(text, "aä橋😀"));
    }
    buffer_release(&storage);
}

TEST(broken_encodings_are_named) {
    byte_buffer storage = {0};
    cairn_bytes text;
    assert_refused(text_decode(BYTES("\xFF\xFE\n\0\x3D\xD8x\0"), &storage, &text, &error),
                   "line 2");
    assert_refused(text_decode(BYTES("\xFF\xFEx\0y"), &storage, &text, &error), "half of");
    assert_refused(text_decode(BYTES("{\0}\0"), &storage, &text, &error), "UTF-16");
    assert_refused(text_decode(BYTES("\xFF\xFE\0\0{\0\0\0"), &storage, &text, &error), "UTF-32");
    assert_false(text_is_utf8(BYTES("\xC0\x80")));
    assert_false(text_is_utf8(BYTES("\xED\xA0\x80")));
    assert_false(text_is_utf8(BYTES("\xE6\xA9")));
    buffer_release(&storage);
}

TEST(quoted_text_stays_on_its_line) {
    assert_string_equal(text_quote("橋 1").text, "\"橋 1\"");
    assert_string_equal(text_quote("a\nb\r\x1b[2J\"\\\xC2\x9B\xFF").text,
                        "\"a\\nb\\u000d\\u001b[2J\\\"\\\\\\u009b\\ufffd\"");
    char lines[200] = "";
    memset(lines, '\n', sizeof lines - 1);
    quotation cut = text_quote(lines);
    assert_string_equal(cut.text + strlen(cut.text) - strlen("\\n...\""), "\\n...\"");
    hint_refuse(&(word_hint){.given = "x\ny"}, "key", &error);
    assert_string_equal(error.message, "unknown key \"x\\ny\"");
}

TEST(a_long_error_is_cut_between_characters) {
    error_set(&error, "cause");
    error_prefix(&error, "place %d", 1);
    assert_string_equal(error.message, "place 1: cause");
    for (int i = 0; i < 300; i++) {
        error_prefix(&error, "橋橋%s", i % 2 ? "" : "x");
        assert_true(text_is_utf8(text_bytes(error.message)));
    }
    assert_contains(error.message, "...");
}

static const char *nearest(const char *given, const char *const *valid, size_t count) {
    word_hint hint = {.given = given};
    for (size_t i = 0; i < count; i++)
        hint_offer(&hint, valid[i]);
    return hint.nearest;
}

TEST(a_hint_is_near_or_absent) {
    static const char *const keys[] = {"position", "rotation", "mass", "linear_damping", "a"};
    assert_string_equal(nearest("positon", keys, 5), "position");
    assert_string_equal(nearest("Mass", keys, 5), "mass");
    assert_string_equal(nearest("rotatoin", keys, 5), "rotation");
    assert_string_equal(nearest("damping", keys, 5), "linear_damping");
    assert_null(nearest("colour", keys, 5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_that_failed_stays_failed),
        cmocka_unit_test(a_list_is_read_whole_and_sorts_into_a_set),
        cmocka_unit_test(a_plain_sort_keeps_repeats),
        cmocka_unit_test(numbers_are_little_endian),
        cmocka_unit_test(numbers_read_back),
        cmocka_unit_test(a_reader_that_failed_stays_failed),
        cmocka_unit_test(base64_matches_rfc_4648),
        cmocka_unit_test(base64_passes_over_space_and_refuses_the_rest),
        cmocka_unit_test(each_encoding_gives_the_same_text),
        cmocka_unit_test(broken_encodings_are_named),
        cmocka_unit_test(quoted_text_stays_on_its_line),
        cmocka_unit_test(a_long_error_is_cut_between_characters),
        cmocka_unit_test(a_hint_is_near_or_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
