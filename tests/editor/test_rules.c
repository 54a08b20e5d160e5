/* Rules in the editor: they follow renames, go along with copies, and rewind. */
#include "fixture.h"

#include "document/rule_edits.h"
#include "document/rule_references.h"

#include <cairn/rules.h>
#include <formats/list.h>

#define RULED CAIRN_TEST_FOLDER "/../host/rules.json"

static void assert_rule_has(editor *self, const char *name, const char *key, const char *text) {
    const cairn_value *rule = value_get(inspect(self, ITEM_ENTITY, name)->value, "rule");
    cairn_value wanted = json(text);
    byte_buffer found = {0};
    value_print(value_get(rule, key), 0, &found);
    if (!value_equal(value_get(rule, key), &wanted))
        fail_msg("%s has %s", name, buffer_text(&found));
    buffer_release(&found);
}

static size_t count_rules(editor *self) {
    size_t count = 0;
    settle(self);
    byte_buffer entities = document_entities(self->document);
    FOR_EACH_IN (cairn_entity_info, entity, &entities)
        count += (entity->components & CAIRN_COMPONENT_RULE) != 0;
    return count;
}

/* The editor keeps a table of the keys that are references, which must not fall behind. */
static void the_editor_knows_every_reference(void **state) {
    static const char *const types[] = {"part",   "constraint", "joint", "force",
                                        "entity", "camera",     "rule"};
    static const item_kind kinds[] = {ITEM_PART,   ITEM_CONSTRAINT, ITEM_CONSTRAINT, ITEM_FORCE,
                                      ITEM_ENTITY, ITEM_ENTITY,     ITEM_ENTITY};
    editor *self = editor_open(NULL);
    (void)state;
    size_t references = 0;
    const cairn_value *description =
        read_description(&self->document->scratch, self->document->tables.scenes->rules->describe);
    FOR_EACH_VALUE (table, description)
        FOR_EACH_VALUE (kind, table)
            FOR_EACH_VALUE (property, value_get(kind, "properties"))
                for (size_t i = 0; i < COUNT_OF(types); i++)
                    if (!strcmp(text_of(property, "type"), types[i])) {
                        assert_int_equal(rule_reference_kind(text_of(property, "name")), kinds[i]);
                        references++;
                    }
    assert_true(references >= 25);
    editor_close(self);
}

static void rules_follow_renames(void **state) {
    editor *self = editor_open(RULED);
    char *before = world_text(self);
    (void)state;
    document_rename(self->document, named(self, ITEM_PART, "goal"), "net");
    document_rename(self->document, named(self, ITEM_PART, "ball"), "");
    document_rename(self->document, named(self, ITEM_FORCE, "jet"), "rocket");
    document_rename(self->document, named(self, ITEM_CONSTRAINT, "rail"), "track");
    document_rename(self->document, named(self, ITEM_ENTITY, "far"), "high");
    assert_rule_has(self, "score", "when", "{'type': 'enter', 'part': 4, 'sensor': 'net'}");
    assert_rule_has(self, "slid", "do", "[{'type': 'release', 'constraint': 'track'}]");
    assert_rule_has(self, "fell", "do", "[{'type': 'look', 'camera': 'high'}]");
    assert_rule_has(self, "fast", "do",
                    "[{'type': 'drive', 'force': 'rocket', 'value': 0}, "
                    "{'type': 'count', 'counter': 'fast'}]");
    for (int i = 0; i < 5; i++)
        document_undo(self->document);
    assert_world_is(self, before);
    free(before);
    editor_close(self);
}

static void a_duplicate_takes_the_rules_that_are_about_it_alone(void **state) {
    editor *self = editor_open(RULED);
    size_t before = count_rules(self);
    (void)state;
    select_parts(self, "ram");
    document_duplicate(self->document);
    assert_int_equal(count_rules(self),
                     before + 3); /* but not "begin", which drives the hinge too */
    assert_rule_has(self, "slid 2", "do", "[{'type': 'release', 'constraint': 'rail 2'}]");
    assert_rule_has(self, "fast 2", "when", "{'type': 'speed', 'part': 'ram 2', 'speed': 2}");
    assert_rule_has(self, "fell 2", "do", "[{'type': 'look', 'camera': 2}]");
    assert_rule_has(self, "slid", "do", "[{'type': 'release', 'constraint': 'rail'}]");
    editor_close(self);
}

static void keep_text(void *context, const char *text) {
    *(char **)context = strdup(text);
}

static void cut_and_paste_move_rules_and_never_widen_them(void **state) {
    editor *self = editor_open(RULED);
    size_t before = count_rules(self);
    char *text = NULL;
    (void)state;
    select_parts(self, "ball,goal");
    document_copy(self->document, keep_text, &text);
    document_cut(self->document);
    assert_int_equal(count_rules(self), before - 3);
    document_paste(self->document, text, NULL);
    assert_int_equal(count_rules(self), before);
    assert_rule_has(self, "score", "when", "{'type': 'enter', 'part': 'ball', 'sensor': 'goal'}");
    free(text);

    /* Without its parts, a rule keeps a name for each. */
    document_rename(self->document, named(self, ITEM_PART, "weight"), "");
    item rule = named(self, ITEM_ENTITY, "thud");
    document_select(self->document, SELECT_ONLY, &rule, 1);
    document_copy(self->document, keep_text, &text);
    settle(self);
    document_new(self->document);
    document_paste(self->document, text, NULL);
    assert_rule_has(self, "thud", "when", "{'type': 'hit', 'part': 'part 5', 'target': 'ground'}");
    free(text);
    editor_close(self);
}

static void a_rule_is_added_with_its_sensor_changed_and_removed(void **state) {
    editor *self = editor_open(RULED);
    char *before = world_text(self);
    size_t count = count_rules(self);
    (void)state;
    document_add_rule(self->document, json("{'type': 'leave', 'sensor': 'ball'}"));
    const cairn_value *ball = inspect(self, ITEM_PART, "ball")->value;
    assert_true(value_is_true(value_get(ball, "sensor")));
    assert_string_equal(text_of(ball, "motion"), "static");

    cairn_id rule = named(self, ITEM_ENTITY, "rule").id;
    document_change_rule(self->document, rule, 0, json("{'when': {'type': 'start'}}"));
    assert_rule_has(self, "rule", "when", "{'type': 'start'}");
    document_remove_rule(self->document, rule);
    assert_int_equal(count_rules(self), count);
    for (int i = 0; i < 3; i++)
        document_undo(self->document);
    assert_world_is(self, before);
    free(before);
    editor_close(self);
}

static char *moment_text(editor *self) {
    document_save_moment(self->document, "moment.json");
    settle(self);
    return file_text(self, "moment.json");
}

static void a_rewind_and_a_stop_take_back_all_that_rules_did(void **state) {
    editor *self = editor_open(RULED);
    runner *run = self->document->runner;
    char *built = world_text(self);
    (void)state;
    runner_step(run, 20);
    runner_key(run, "w", true);
    runner_step(run, 20);
    char *middle = moment_text(self);
    runner_step(run, 100);
    char *end = moment_text(self);
    assert_non_null(strstr(end, "Won with 3 lives"));
    assert_non_null(strstr(middle, "flips 0"));

    runner_seek(run, 40);
    char *again = moment_text(self);
    assert_string_equal(again, middle);
    free(again);
    runner_seek(run, 140);
    again = moment_text(self);
    assert_string_equal(again, end);
    runner_stop(run, false);
    assert_world_is(self, built);
    free(again);
    free(end);
    free(middle);
    free(built);
    editor_close(self);
}

static void the_view_goes_to_the_camera_that_a_rule_chooses(void **state) {
    editor *self = editor_open(RULED);
    (void)state;
    settle(self);
    viewport_update(self->viewport, 0, (camera_motion){0});
    assert_int_equal(viewport_mode(self->viewport), CAMERA_FREE);
    runner_step(self->document->runner, 90);
    settle(self);
    viewport_update(self->viewport, 0, (camera_motion){0});
    assert_at(viewport_lens(self->viewport).eye.position, DVEC3(0, 9, 9), 1e-6);
    runner_stop(self->document->runner, false);
    settle(self);
    viewport_update(self->viewport, 0, (camera_motion){0});
    assert_at(viewport_lens(self->viewport).eye.position, DVEC3(0, 3, 8), 1e-5);
    assert_int_equal(viewport_mode(self->viewport), CAMERA_FREE);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_knows_every_reference),
        cmocka_unit_test(rules_follow_renames),
        cmocka_unit_test(a_duplicate_takes_the_rules_that_are_about_it_alone),
        cmocka_unit_test(cut_and_paste_move_rules_and_never_widen_them),
        cmocka_unit_test(a_rule_is_added_with_its_sensor_changed_and_removed),
        cmocka_unit_test(a_rewind_and_a_stop_take_back_all_that_rules_did),
        cmocka_unit_test(the_view_goes_to_the_camera_that_a_rule_chooses),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
