/* Undo, redo, the mark of unsaved work, and files. */
#include "fixture.h"

enum { EDITS = 60 };

/* How many to try: the program's argument. */
static uint64_t seeds = 6;

static size_t cross_all(editor *self, bool undo) {
    size_t steps = 0;
    for (; *(undo ? settle(self)->file.undo : settle(self)->file.redo); steps++)
        (undo ? document_undo : document_redo)(self->document);
    return steps;
}

static void random_edits_undo_to_the_original_and_redo_to_the_result(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        uint64_t random = seed;
        editor *self = editor_open(YARD);
        char *original = world_text(self);
        self->tolerant = true;
        for (int count = 0; count < EDITS; count++) {
            random_edit(self, &random);
            if (!random_below(&random, 10))
                document_undo(self->document);
        }
        cross_all(self, false);
        self->tolerant = false;
        self->errors = 0;
        char *result = world_text(self);

        size_t steps = cross_all(self, true);
        assert_true(steps > EDITS / 4);
        assert_world_is(self, original);
        assert_false(settle(self)->file.dirty);
        assert_int_equal(cross_all(self, false), steps);
        assert_world_is(self, result);
        free(original);
        free(result);
        editor_close(self);
    }
}

static void a_gesture_is_one_step_and_can_be_cancelled(void **state) {
    editor *self = editor_open(YARD);
    char *original = world_text(self);
    (void)state;
    select_parts(self, "bob");
    uint64_t gesture = document_begin_gesture(self->document);
    for (int count = 1; count <= 5; count++) {
        arena *memory = &self->document->scratch;
        cairn_value position = LIST_OF(memory, VALUE_INTEGER(count), VALUE_NULL, VALUE_NULL);
        document_set(self->document, ITEM_PART, gesture, RECORD_OF(memory, {"position", position}));
        settle(self);
    }
    assert_at(pose_of(self, "bob").position, DVEC3(5, 3, -6), 0);
    assert_int_equal(cross_all(self, true), 1);
    assert_world_is(self, original);

    gesture = document_begin_gesture(self->document);
    document_set(self->document, ITEM_PART, gesture, json("{'friction': 0.1}"));
    document_cancel_gesture(self->document, gesture);
    assert_world_is(self, original);
    assert_string_equal(settle(self)->file.redo, "");
    assert_false(settle(self)->file.dirty);
    free(original);
    editor_close(self);
}

static void the_mark_follows_the_saved_state(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    document_save(self->document, NULL);
    settle_refused(self, "Save As");
    select_parts(self, "bob");
    document_delete(self->document);
    assert_true(settle(self)->file.dirty);
    assert_int_equal(self->document->selection.count, 0);
    document_save(self->document, "no folder/yard.cairn");
    settle_refused(self, "no folder");
    assert_true(settle(self)->file.dirty);

    document_save(self->document, "yard.cairn");
    assert_false(settle(self)->file.dirty);
    assert_string_equal(settle(self)->file.path, "yard.cairn");
    document_undo(self->document);
    assert_true(settle(self)->file.dirty);
    assert_true(item_equals(self->document->selection.active, named(self, ITEM_PART, "bob")));
    document_redo(self->document);
    assert_false(settle(self)->file.dirty);

    /* Another edit in place of the saved one is as deep in the history, but not the same. */
    document_undo(self->document);
    document_rename(self->document, named(self, ITEM_PART, "bob"), "weight");
    assert_true(settle(self)->file.dirty);
    editor_close(self);
}

static void a_file_that_cannot_be_opened_loses_nothing(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    select_parts(self, "bob");
    document_duplicate(self->document);
    char *before = world_text(self);
    document_open(self->document, "missing.cairn", false);
    settle_refused(self, "missing.cairn");
    assert_world_is(self, before);
    assert_string_equal(settle(self)->file.undo, "Duplicate");
    assert_int_equal(self->document->selection.count, 1);
    free(before);
    editor_close(self);
}

static void stop_and_save_give_the_world_as_built(void **state) {
    editor *self = editor_open(YARD);
    runner *run = self->document->runner;
    char *built = world_text(self);
    (void)state;
    runner_step(run, 30);
    select_parts(self, "vane");
    document_delete(self->document);
    assert_int_equal(settle(self)->run.edits, 1);
    assert_false(settle(self)->file.dirty);

    document_save(self->document, "built.json");
    settle(self);
    char *saved = file_text(self, "built.json"), *running = world_text(self);
    assert_string_equal(saved, built);
    assert_string_not_equal(running, built);
    runner_stop(run, false);
    assert_world_is(self, built);
    assert_string_equal(settle(self)->file.undo, "");
    free(built);
    free(saved);
    free(running);
    editor_close(self);
}

static void a_result_that_is_kept_can_be_undone(void **state) {
    editor *self = editor_open(YARD);
    runner *run = self->document->runner;
    char *built = world_text(self);
    (void)state;
    runner_step(run, 1);
    runner_key(run, "w", true);
    runner_step(run, 60);
    uint64_t hash = settle(self)->hash;
    runner_stop(run, true);
    assert_int_equal(settle(self)->hash, hash);
    assert_true(settle(self)->file.dirty);
    assert_false(self->document->tables.scenes->key_is_held(settle(self)->scene, "w"));
    document_undo(self->document);
    assert_world_is(self, built);
    document_redo(self->document);
    assert_int_equal(settle(self)->hash, hash);
    free(built);
    editor_close(self);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_undo_to_the_original_and_redo_to_the_result),
        cmocka_unit_test(a_gesture_is_one_step_and_can_be_cancelled),
        cmocka_unit_test(the_mark_follows_the_saved_state),
        cmocka_unit_test(a_file_that_cannot_be_opened_loses_nothing),
        cmocka_unit_test(stop_and_save_give_the_world_as_built),
        cmocka_unit_test(a_result_that_is_kept_can_be_undone),
    };
    if (count > 1)
        seeds = strtoull(arguments[1], NULL, 10);
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
