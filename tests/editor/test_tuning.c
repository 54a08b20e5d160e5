/* Stopping a run, and keeping the changes that were made during it. */
#include "fixture.h"

#include "document/stopping.h"

#include <stdio.h>

static void set_on(editor *self, item_kind kind, const char *name, const char *values) {
    item target = named(self, kind, name);
    document_select(self->document, SELECT_ONLY, &target, 1);
    document_set(self->document, kind, 0, json(values));
}

static void drive(editor *self) {
    runner_step(self->document->runner, 1);
    runner_key(self->document->runner, "w", true);
    runner_step(self->document->runner, 90);
    assert_true(fabs(pose_of(self, "body").position.x) > 1);
}

static void keep_changes(editor *self) {
    document_stop(self->document, STOP_KEEPING_CHANGES);
    assert_int_equal(settle(self)->run.state, CAIRN_RUN_STOPPED);
}

static void retune(editor *self) {
    set_on(self, ITEM_PART, "body", "{'mass': 900}");
    set_on(self, ITEM_CONSTRAINT, "a1", "{'motor': {'max_force': 55}}");
    set_on(self, ITEM_PART, "body", "{'shape': {'size': [4, 0.4, 2]}}");
    set_on(self, ITEM_PART, "ground", "{'position': [0, -0.25, 0]}");
    set_on(self, ITEM_ENTITY, "car", "{'material': {'color': [0, 0, 1, 1]}}");
    document_rename(self->document, named(self, ITEM_CONSTRAINT, "a2"), "right axle");
    select_parts(self, "vane");
    document_delete(self->document);
}

static void changes_in_a_run_give_the_world_that_they_would_have_before_it(void **state) {
    (void)state;
    editor *self = editor_open(YARD);
    retune(self);
    char *expected = world_text(self);
    editor_close(self);

    self = editor_open(YARD);
    char *built = world_text(self);
    drive(self);
    retune(self);
    runner_step(self->document->runner, 30);
    keep_changes(self);
    assert_world_is(self, expected);
    assert_true(settle(self)->file.dirty);

    while (*settle(self)->file.undo)
        document_undo(self->document);
    assert_world_is(self, built);
    free(expected);
    free(built);
    editor_close(self);
}

static void what_belongs_to_the_run_goes_with_it(void **state) {
    (void)state;
    editor *self = editor_open(YARD);
    char *built = world_text(self);
    drive(self);
    set_on(self, ITEM_PART, "body", "{'position': [20, 3, 0], 'velocity': [0, 5, 0]}");
    runner_send(self->document->runner, json_command("{'op': 'add', 'part': {'name': 'shot', "
                                                     "'shape': {'type': 'sphere', 'radius': 1}}}"));
    set_on(self, ITEM_PART, "shot", "{'friction': 2}");
    set_on(self, ITEM_PART, "bob", "{'friction': 2}");
    document_undo(self->document);
    keep_changes(self);
    assert_world_is(self, built);
    assert_string_equal(settle(self)->file.undo, "");
    free(built);
    editor_close(self);
}

static void a_part_that_was_fitted_on_the_move_returns_with_its_machine(void **state) {
    (void)state;
    editor *self = editor_open(YARD);
    drive(self);
    dtransform body = pose_of(self, "body");
    dvec3 above = dtransform_point(body, DVEC3(1, 1.5, 0));
    char text[512];
    snprintf(text, sizeof text,
             "{'op': 'group', 'commands': [{'op': 'add', 'part': {'id': 900, 'name': 'dish', "
             "'mass': 1, 'shape': {'type': 'sphere', 'radius': 0.1}, 'position': [%f, %f, %f]}}, "
             "{'op': 'add', 'constraint': {'id': 901, 'type': 'hinge', 'a': 'body', 'b': 'dish'}}, "
             "{'op': 'add', 'part': {'id': 902, 'name': 'crate', 'position': [9, 5, 9], "
             "'shape': {'type': 'box', 'size': [1, 1, 1]}}}]}",
             above.x, above.y, above.z);
    document_edit(self->document, "Add", 0, json_command(text));
    runner_step(self->document->runner, 60);
    keep_changes(self);
    assert_at(pose_of(self, "body").position, DVEC3(0, 0.6, 0), 1e-9);
    assert_at(pose_of(self, "dish").position, DVEC3(1, 2.1, 0), 2e-3);
    assert_at(pose_of(self, "crate").position, DVEC3(9, 5, 9), 1e-9);
    assert_close(worst_joint_gap(self), 0, 2e-3);
    editor_close(self);
}

static double friction_of(editor *self, const char *part) {
    return value_number(value_get(inspect(self, ITEM_PART, part)->value, "friction"));
}

static void changes_last_as_long_as_the_recording_holds_them(void **state) {
    (void)state;
    editor *self = editor_open(YARD);
    runner *run = self->document->runner;
    runner_step(run, 10);
    set_on(self, ITEM_PART, "w1", "{'friction': 2}");
    runner_step(run, 10);
    set_on(self, ITEM_PART, "w2", "{'friction': 3}");
    runner_seek(run, 0);
    assert_int_equal(settle(self)->run.edits, 2);

    runner_seek(run, 15);
    set_on(self, ITEM_PART, "w3", "{'friction': 4}");
    runner_step(run, 10);
    runner_seek(run, 0);
    keep_changes(self);
    assert_close(friction_of(self, "w1"), 2, 0);
    assert_close(friction_of(self, "w2"), 1, 0);
    assert_close(friction_of(self, "w3"), 4, 0);
    editor_close(self);
}

static void a_change_that_does_not_fit_is_named_and_the_rest_are_kept(void **state) {
    (void)state;
    editor *self = editor_open(YARD);
    runner_step(self->document->runner, 1);
    runner_send(self->document->runner, json_command("{'op': 'add', 'part': {'name': 'shot', "
                                                     "'shape': {'type': 'sphere', 'radius': 1}}}"));
    document_edit(self->document, "Tie", 0,
                  json_command("{'op': 'add', 'constraint': {'type': 'rope', 'b': 'shot'}}"));
    set_on(self, ITEM_PART, "w1", "{'friction': 2}");
    document_stop(self->document, STOP_KEEPING_CHANGES);
    settle_refused(self, "\"Tie\" does not fit");
    assert_close(friction_of(self, "w1"), 2, 0);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_in_a_run_give_the_world_that_they_would_have_before_it),
        cmocka_unit_test(what_belongs_to_the_run_goes_with_it),
        cmocka_unit_test(a_part_that_was_fitted_on_the_move_returns_with_its_machine),
        cmocka_unit_test(changes_last_as_long_as_the_recording_holds_them),
        cmocka_unit_test(a_change_that_does_not_fit_is_named_and_the_rest_are_kept),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
