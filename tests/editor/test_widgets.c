/* The parts of the interface that are plain logic. */
#include "forms/angles.h"
#include "panels/outline.h"
#include "panels/thumbnail.h"
#include "shell/paths.h"
#include "widgets/lua_colors.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <formats/list.h>

static void reads_typed_numbers(void **state) {
    (void)state;
    const struct {
        const char *text;
        double value;
    } good[] = {{"1.5", 1.5}, {" -2,25 ", -2.25}, {"1e3", 1000}, {"1+2*3", 7}, {"8/2/2 - -1", 3}};
    const char *const bad[] = {"", "one", "1+", "2 3", "1/0", "nan", "1e999", "1,2,3"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(text_read_number(good[i].text, &value) && value == good[i].value);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_read_number(bad[i], &value));
}

static void words_read_well(void **state) {
    (void)state;
    assert_string_equal(phrase_count(1, "part").text, "1 part");
    assert_string_equal(phrase_count(1002003, "part").text, "1,002,003 parts");
    assert_string_equal(phrase_from_key("motor.max_force").text, "Motor max force");
    assert_string_equal(phrase_number(0.6F).text, "0.6");
    assert_string_equal(phrase_number(10000000.25).text, "10000000.25");
    assert_string_equal(phrase_reading(-164920, "J").text, "-164.9 kJ");
    assert_string_equal(phrase_reading(12345, "").text, "12345");
    assert_true(text_matches("File: Save as", " SAVE  fi"));
    assert_false(text_matches("File: Save as", "save all"));
}

static void resolves_paths(void **state) {
    (void)state;
    assert_string_equal(path_join("/a/b", "../c//./d").text, "/a/c/d");
    assert_string_equal(path_join("/a", "/b/..hidden").text, "/b/..hidden");
    assert_string_equal(path_join("/a", "../../..").text, "/");
    assert_string_equal(path_stem("/a.b/car.v2.cairn").text, "car.v2");
    assert_true(path_has_extension("car.JSON", ".cairn .json"));
    assert_false(path_has_extension("car.jsonl", ".cairn .json"));

    path_text longest = {""};
    memset(longest.text, 'x', sizeof longest.text - 1);
    assert_string_equal(path_join("/a", longest.text).text, "");
}

static void angles_give_the_rotation_back(void **state) {
    (void)state;
    for (int x = -180; x <= 180; x += 45)
        for (int y = -170; y <= 180; y += 50)
            for (int z = -180; z <= 180; z += 60) {
                dquat typed = rotation_from_degrees(DVEC3(x, y, z));
                dquat shown = rotation_from_degrees(degrees_from_rotation(typed));
                assert_true(dvec3_length(dquat_vector(
                                dquat_multiply(dquat_conjugate(typed), shown))) < 1e-5);
            }
    assert_true(dvec3_distance(degrees_from_rotation(dquat_about(DVEC3_UP, PI * 0.75)),
                               DVEC3(0, 135, 0)) < 1e-9);
}

/* A letter for each row's kind, its id, and a dot for each level of indent. */
static phrase outline_of(const outline_source *source) {
    byte_buffer rows = {0};
    phrase text = {""};
    outline_build(source, &rows);
    FOR_EACH_IN (outline_row, row, &rows)
        text = phrase_of("%s %.*s%c%d", text.text, (int)row->depth, "....", "PCFE"[row->shown.kind],
                         (int)row -> shown.id);
    buffer_release(&rows);
    return text;
}

static bool is_even(const void *context, const outline_row *row) {
    (void)context;
    return row->shown.id % 2 == 0;
}

static void outlines_everything_once(void **state) {
    (void)state;
    const catalog_entry parts[] = {{.id = 1}, {.id = 2}, {.id = 3}},
                        constraints[] = {{.id = 4}, {.id = 8, .name = "cairn.grab"}};
    const cairn_entity_info entities[] = {{.id = 5, .parent = 7, .part = 2},
                                          {.id = 6, .parent = 5, .part = 2},
                                          {.id = 7},
                                          {.id = 9, .part = 99}};
    catalog objects = {.entries = {parts, constraints}, .counts = {3, 2}};
    selection toggled = {0};
    outline_source source = {&objects, entities, COUNT_OF(entities), .toggled = &toggled};
    assert_string_equal(outline_of(&source).text, " P0 .E7 .E9 .P1 .P3 C0 .C4");

    selection_change(&toggled, SELECT_ADD,
                     (item[]){{ITEM_ENTITY, 7}, {ITEM_CONSTRAINT, HEADING_ID}}, 2);
    assert_string_equal(outline_of(&source).text, " P0 .E7 ..P2 .E9 .P1 .P3 C0");
    selection_change(&toggled, SELECT_ADD, &(item){ITEM_ENTITY, 5}, 1);
    assert_string_equal(outline_of(&source).text, " P0 .E7 ..P2 ...E6 .E9 .P1 .P3 C0");

    source.passes = is_even;
    assert_string_equal(outline_of(&source).text, " P0 .P2 .E6 C0 .C4");
    selection_release(&toggled);
}

static void outlines_a_very_deep_tree(void **state) {
    (void)state;
    const size_t depth = 200000;
    byte_buffer entities = {0}, rows = {0}, keys = {0};
    selection open = {0};
    for (cairn_id id = 1; id <= depth; id++) {
        cairn_entity_info entity = {.id = id, .parent = id - 1};
        item key = {ITEM_ENTITY, id};
        LIST_ADD(&entities, entity);
        LIST_ADD(&keys, key);
    }
    selection_change(&open, SELECT_ONLY, LIST_ITEMS(&keys, item), depth);
    outline_build(&(outline_source){&(catalog){0}, LIST_ITEMS(&entities, cairn_entity_info), depth,
                                    .toggled = &open},
                  &rows);
    assert_int_equal(LIST_COUNT(&rows, outline_row), depth + 1);
    assert_int_equal(LIST_ITEMS(&rows, outline_row)[depth].depth, depth);
    selection_release(&open);
    buffer_release(&keys);
    buffer_release(&entities);
    buffer_release(&rows);
}

/* Each coloured run in angle brackets, after a letter for its colour. */
static phrase colored(const char *source) {
    phrase text = {""};
    while (*source) {
        gui_color color;
        int length = (int)lua_color_run(source, &color);
        char letter = color == LUA_KEYWORD   ? 'K'
                      : color == LUA_STRING  ? 'S'
                      : color == LUA_NUMBER  ? 'N'
                      : color == LUA_COMMENT ? 'C'
                                             : 0;
        text = letter ? phrase_of("%s%c<%.*s>", text.text, letter, length, source)
                      : phrase_of("%s%.*s", text.text, length, source);
        source += length;
    }
    return text;
}

static void colors_lua(void **state) {
    (void)state;
    assert_string_equal(colored("if x2 > 1.5e-3 then ends('a\\'--') end -- if\nend").text,
                        "K<if> x2 > N<1.5e-3> K<then> ends(S<'a\\'--'>) K<end> C<-- if>\nK<end>");
    assert_string_equal(colored("t[1] = [=[ ]] ]=] --[[\n]] nil").text,
                        "t[N<1>] = S<[=[ ]] ]=]> C<--[[\n]]> K<nil>");
    assert_string_equal(colored("'open\n\"\\").text, "S<'open>\nS<\"\\>");
    assert_string_equal(colored("--[==[ open").text, "C<--[==[ open>");
}

static void a_thumbnail_keeps_proportions(void **state) {
    (void)state;
    enum { MIDDLE = THUMBNAIL_SIDE / 2 };
    const uint8_t red_and_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
    thumbnail picture;
    thumbnail_of_texture(&(cairn_resource_view){.width = 2, .height = 1, .data = {red_and_blue, 8}},
                         &picture);
    assert_memory_equal(picture.pixels[MIDDLE][0], red_and_blue, 4);
    assert_memory_equal(picture.pixels[MIDDLE][THUMBNAIL_SIDE - 1], red_and_blue + 4, 4);
    assert_int_equal(picture.pixels[0][MIDDLE][3], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_typed_numbers),
        cmocka_unit_test(words_read_well),
        cmocka_unit_test(resolves_paths),
        cmocka_unit_test(angles_give_the_rotation_back),
        cmocka_unit_test(outlines_everything_once),
        cmocka_unit_test(outlines_a_very_deep_tree),
        cmocka_unit_test(colors_lua),
        cmocka_unit_test(a_thumbnail_keeps_proportions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
