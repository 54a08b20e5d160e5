/* Commands and their inverses. */
#include "fixture.h"

static const char *random_values(uint64_t *seed) {
    static const char *const fixed[] = {"'name': null",
                                        "'parent': null",
                                        "'material': null",
                                        "'material': {'roughness': 0.1, 'color': [0.3, 1, 0]}",
                                        "'material': {'roughness': null, 'unlit': true}",
                                        "'light': {}, 'visible': false",
                                        "'transform': {'position': [1e-7, -0.0, 12345678.9]}",
                                        "'scripts': [{'source': 'x = \\'}\\'', 'name': 'é'}]",
                                        "'scripts': null, 'part': 'wheel'",
                                        "'part': 7, 'emitter': {'rate': -1}"};
    uint32_t choice = random_below(seed, COUNT(fixed) + 6), number = 1 + random_below(seed, 20);
    if (choice < COUNT(fixed))
        return fixed[choice];
    return choice % 2 ? json_text("'name': 'n%u'", number) : json_text("'parent': %u", number);
}

static const char *random_command(uint64_t *seed) {
    const char *values = random_values(seed);
    uint32_t id = 1 + random_below(seed, 20);
    switch (random_below(seed, 10)) {
    case 0:
        return json_text("{'op': 'remove', 'entity': %u}", id);
    case 1:
        return json_text("{'op': 'add', 'entity': {%s}}", values);
    case 2:
        return json_text("{'op': 'add', 'entity': {'id': %u, %s}}", id, values);
    case 3:
        return json_text("{'op': 'key', 'key': 'k%u', 'down': %s}", id / 8,
                         id % 2 ? "true" : "false");
    case 4:
        return id % 2 ? json_text("{'op': 'remove', 'resource': 'r%u'}", id / 8)
                      : json_text("{'op': 'add', 'resource': {'name': 'r%u', 'type': 'font',"
                                  " 'bytes': 1, 'data': 'AAAA'}}",
                                  id / 8);
    case 5:
        return json_text("{'op': 'group', 'commands': [{'op': 'add', 'entity': {'parent': %u}},"
                         " {'op': 'set', 'entity': %u, 'values': {%s}}]}",
                         id, id, values);
    default:
        return json_text("{'op': 'set', 'entity': %u, 'values': {%s}}", id, values);
    }
}

static void assert_section_is(const cairn_scene *scene, const char *expected) {
    char *text = section_text(scene);
    assert_string_equal(text, expected);
    free(text);
}

/* Applies the command in `turn`, and leaves its inverse there. */
static bool turn_over(cairn_scene *scene, byte_buffer *turn) {
    byte_buffer inverse = {0};
    cairn_sink sink = buffer_sink(&inverse);
    cairn_error error;
    bool done = scene_table.apply(scene, buffer_bytes(turn), &sink, NULL, &error);
    buffer_release(turn);
    *turn = inverse;
    return done;
}

static void random_edits_undo_and_redo_to_the_same_bytes(void **state) {
    (void)state;
    enum { EDITS = 1000 };
    static byte_buffer history[EDITS];
    static char *sections[EDITS + 1];
    uint64_t seed = 7;
    cairn_scene *scene = open_scene("");
    sections[0] = section_text(scene);
    for (int count = 0; count < EDITS;) {
        buffer_append_text(&history[count], random_command(&seed));
        if (turn_over(scene, &history[count]))
            sections[++count] = section_text(scene);
        else
            assert_section_is(scene, sections[count]);
    }

    scene_table.close(scene); /* inverses hold across a save and a load */
    cairn_error error;
    scene = scene_table.open(&test_host, text_bytes(sections[EDITS]), &error);
    for (int i = EDITS - 1; i >= 0; i--) {
        assert_true(turn_over(scene, &history[i]));
        assert_section_is(scene, sections[i]);
    }
    for (int i = 0; i < EDITS; i++) {
        assert_true(turn_over(scene, &history[i]));
        assert_section_is(scene, sections[i + 1]);
        buffer_release(&history[i]);
        free(sections[i]);
    }
    free(sections[EDITS]);
    scene_table.close(scene);
}

static void set_merges_components_and_children_follow_a_rename(void **state) {
    (void)state;
    cairn_scene *scene = open_scene("{'entities': [{'name': 'a', 'material': {'roughness': 0.5,"
                                    " 'metalness': 1}}, {'parent': 'a'}]}");
    apply(scene, "{'op': 'set', 'entity': 'a', 'values': {'name': 'b',"
                 " 'material': {'unlit': true, 'metalness': null}}}");
    cairn_scene *expected = open_scene("{'entities': [{'name': 'b', 'material': {'unlit': true,"
                                       " 'roughness': 0.5}}, {'parent': 'b'}]}");
    char *text = section_text(expected);
    assert_section_is(scene, text);
    apply(scene, "{'op': 'remove', 'entity': 'b'}");
    assert_int_equal(scene_table.read_entities(scene, NULL, 0), 0);
    free(text);
    scene_table.close(scene);
    scene_table.close(expected);
}

static void no_edit_makes_a_tree_that_cannot_be_reopened(void **state) {
    (void)state;
    cairn_scene *scene = open_scene("{'entities': [{'name': 'spare'}, {}]}");
    for (int id = 3; id <= MAX_TREE_DEPTH + 1; id++)
        apply(scene, json_text("{'op': 'add', 'entity': {'parent': %d}}", id - 1));
    assert_contains(refusal_to_apply(scene, "{'op': 'add', 'entity': {'parent': 65}}"), "deep");
    assert_contains(refusal_to_apply(scene, "{'op': 'set', 'entity': 2, 'values': {'parent': 1}}"),
                    "deep");
    assert_contains(refusal_to_apply(scene, "{'op': 'set', 'entity': 2, 'values': {'parent': 9}}"),
                    "ancestor");
    scene_table.close(scene);
}

static void bad_commands_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"7", "\"op\""},
        {"{'op': 'remov', 'entity': 1}", "\"remove\""},
        {"{'op': 'remove'}", "either"},
        {"{'op': 'remove', 'entity': 'b'}", "named \"b\""},
        {"{'op': 'remove', 'resource': []}", "a name or an id"},
        {"{'op': 'add', 'entity': 'a'}", "must be an object"},
        {"{'op': 'set', 'entity': 1, 'value': {}}", "\"values\""},
        {"{'op': 'set', 'entity': 'a', 'values': {'light': {'rang': null}}}", "\"range\""},
        {"{'op': 'key', 'key': 'w'}", "down"},
        {"{'op': 'group', 'commands': [{'op': 'remove', 'entity': 1}, {}]}", "commands[1]"}};
    cairn_scene *scene = open_scene("{'entities': [{'name': 'a'}]}");
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(refusal_to_apply(scene, cases[i][0]), cases[i][1]);
    assert_int_equal(scene_table.find(scene, CAIRN_ENTITY, "a"), 1);
    scene_table.close(scene);
}

static void revisions_count_only_what_they_cover(void **state) {
    (void)state;
    cairn_scene *scene = open_scene("{'entities': [{}, {'scripts': [{'source': ''}]}]}");
    cairn_scene_status status = {.size = sizeof status};
    apply(scene, "{'op': 'key', 'key': 'w', 'down': true}");
    scene_table.status(scene, &status);
    assert_int_equal(status.revision, 0);
    apply(scene, "{'op': 'set', 'entity': 1, 'values': {'name': 'a'}}");
    scene_table.status(scene, &status);
    assert_true(status.revision > 0 && status.script_revision == 0);
    apply(scene, "{'op': 'remove', 'entity': 2}");
    scene_table.status(scene, &status);
    assert_true(status.script_revision > 0 && status.script_count == 0 && status.next_entity == 2);
    scene_table.close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_undo_and_redo_to_the_same_bytes),
        cmocka_unit_test(set_merges_components_and_children_follow_a_rename),
        cmocka_unit_test(no_edit_makes_a_tree_that_cannot_be_reopened),
        cmocka_unit_test(bad_commands_are_named),
        cmocka_unit_test(revisions_count_only_what_they_cover)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
