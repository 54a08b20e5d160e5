/* Locking, hiding and isolating. */
#include "fixture.h"

#include "document/locks.h"
#include "document/transform.h"

#include <formats/list.h>

#define CUBE "'shape': {'type': 'box', 'size': [1, 1, 1]}"
/* Seen from +z, `near` is in front of `far`. */
static const char ROW[] =
    "{'cairn': 1, 'parts': [{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}},"
    " {'name': 'near', " CUBE ", 'position': [0, 0.5, 2]},"
    " {'name': 'far', " CUBE ", 'position': [0, 0.5, 0]},"
    " {'name': 'aside', " CUBE ", 'position': [3, 0.5, 0]}],"
    " 'constraints': [{'name': 'pin', 'type': 'hinge', 'b': 'aside', 'at': [3, 2, 0]}],"
    " 'app': {'cairn.scene': {'entities': ["
    "{'camera': {'position': [0, 0.5, 10], 'target': [0, 0.5, 0]}},"
    " {'name': 'statue', 'model': {'shape': 'cone'}, 'transform': {'position': [-3, 1, 0]}}]}}}";
static const dvec3 ON_NEAR = {0.1, 0.6, 2.5};

static void mark(editor *self, item_kind kind, const char *name, mark_kind which, bool wanted) {
    item subject = named(self, kind, name);
    document_set_mark(self->document, &subject, 1, which, wanted);
    settle(self);
}

static bool is_marked(editor *self, item_kind kind, const char *name, mark_kind which) {
    return document_has_mark(self->document, named(self, kind, name), which);
}

static void assert_selected(editor *self, const char *part) {
    assert_int_equal(self->document->selection.count, 1);
    assert_int_equal(self->document->selection.active.id, named(self, ITEM_PART, part).id);
}

static void move_selection(editor *self) {
    document_transform(self->document, "Move", 0,
                       &(selection_transform){
                           DTRANSFORM_IDENTITY, {DVEC3(1, 0, 0), DQUAT_IDENTITY}, DVEC3_ONE, true});
}

static void a_click_goes_through_what_is_hidden(void **state) {
    (void)state;
    for (int has_queries = 0; has_queries < 2; has_queries++) {
        editor *self = editor_open(ROW);
        if (!has_queries)
            assert_int_equal(swap_to(self, FAULTY_PHYSICS(NO_QUERIES)), CAIRN_SWAP_DONE);
        click(self, ON_NEAR);
        assert_selected(self, "near");
        document_set(self->document, ITEM_ENTITY, 0, json("{'visible': false}"));
        click(self, ON_NEAR);
        assert_selected(self, "far");

        drag(self, DVEC3(-1.5, 2, 2), DVEC3(1.5, -0.1, 2), CAIRN_MODIFIER_SHIFT);
        assert_selected(self, "far");
        document_select_all(self->document);
        assert_int_equal(self->document->selection.count, 2);

        mark(self, ITEM_PART, "aside", MARK_HIDDEN, true);
        click(self, DVEC3(3, 2, 0));
        assert_int_equal(self->document->selection.count, 0);
        document_clear_marks(self->document, MARK_HIDDEN);
        click(self, DVEC3(3, 2, 0));
        assert_int_equal(self->document->selection.active.id, constraint_of(self, "pin")->id);
        click(self, ON_NEAR);
        assert_selected(self, "near");
        editor_close(self);
    }
}

static void a_hidden_lamp_leaves_its_part_in_reach(void **state) {
    editor *self = editor_open(ROW);
    (void)state;
    document_edit(self->document, "Add", 0,
                  json_command("{'op': 'add', 'entity': {'part': 'near', 'light': {}, "
                               "'visible': false}}"));
    click(self, ON_NEAR);
    assert_selected(self, "near");
    mark(self, ITEM_PART, "near", MARK_HIDDEN, true);
    assert_true(is_marked(self, ITEM_PART, "near", MARK_HIDDEN));
    editor_close(self);
}

static void a_locked_part_is_background_but_a_right_click_takes_it(void **state) {
    editor *self = editor_open(ROW);
    (void)state;
    mark(self, ITEM_PART, "near", MARK_LOCKED, true);
    click(self, ON_NEAR);
    assert_int_equal(self->document->selection.count, 0);
    assert_non_null(strstr(toolbox_hint(self->toolbox), "locked"));
    drag(self, ON_NEAR, DVEC3(1.5, 0.6, 2.5), 0);
    assert_at(pose_of(self, "near").position, DVEC3(0, 0.5, 2), 0);
    document_select_all(self->document);
    assert_false(selection_has(&self->document->selection, named(self, ITEM_PART, "near")));

    point_at(self, CAIRN_POINTER_MOVE, ON_NEAR, 0);
    toolbox_select_under_pointer(self->toolbox);
    settle(self);
    assert_selected(self, "near");
    editor_close(self);
}

static void no_edit_moves_or_deletes_what_is_locked(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    mark(self, ITEM_PART, "w1", MARK_LOCKED, true);
    mark(self, ITEM_PART, "bob", MARK_LOCKED, true);
    mark(self, ITEM_ENTITY, "lamp", MARK_LOCKED, true);
    char *before = world_text(self);

    select_parts(self, "w1,cog");
    document_delete(self->document);
    settle_refused(self, "\"w1\" is locked");
    document_set(self->document, ITEM_PART, 0, json("{'position': [0, 9, 0]}"));
    settle_refused(self, "\"w1\" is locked");
    select_parts(self, "body"); /* which would carry its wheel */
    move_selection(self);
    settle_refused(self, "\"w1\" is locked");
    document_delete(self->document);
    settle_refused(self, "holds something that is locked");
    inspect(self, ITEM_CONSTRAINT, "cord");
    document_delete(self->document);
    settle_refused(self, "\"cord\" is locked");
    assert_world_is(self, before);

    select_parts(self, "w1");
    document_set(self->document, ITEM_PART, 0, json("{'friction': 0.25}"));
    assert_close(value_number(value_get(inspect(self, ITEM_PART, "w1")->value, "friction")), 0.25,
                 0);
    free(before);
    editor_close(self);
}

static void a_lock_is_saved_inherited_and_undone(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    char *before = world_text(self);
    mark(self, ITEM_ENTITY, "car", MARK_LOCKED, true);
    mark(self, ITEM_PART, "bob", MARK_LOCKED, true);
    document_save_moment(self->document, "locked.cairn");
    assert_true(is_marked(self, ITEM_PART, "body", MARK_LOCKED));
    assert_true(is_marked(self, ITEM_FORCE, "jet", MARK_LOCKED));
    assert_false(is_marked(self, ITEM_CONSTRAINT, "a1", MARK_LOCKED));

    mark(self, ITEM_PART, "body", MARK_LOCKED, false);
    mark(self, ITEM_PART, "bob", MARK_LOCKED, false);
    assert_world_is(self, before);
    document_undo(self->document);
    assert_true(is_marked(self, ITEM_PART, "bob", MARK_LOCKED));

    document_open(self->document, "locked.cairn", true);
    assert_true(is_marked(self, ITEM_ENTITY, "lamp", MARK_LOCKED));
    assert_true(is_marked(self, ITEM_PART, "bob", MARK_LOCKED));
    assert_false(is_marked(self, ITEM_PART, "cog", MARK_LOCKED));
    inspect(self, ITEM_CONSTRAINT, "in");
    document_set_mark(self->document, &self->document->selection.active, 1, MARK_LOCKED, true);
    settle_refused(self, "select a part or an entity");
    free(before);
    editor_close(self);
}

static void random_edits_leave_a_locked_part_where_it_is(void **state) {
    editor *self = editor_open(YARD);
    uint64_t random = 18;
    (void)state;
    mark(self, ITEM_PART, "w1", MARK_LOCKED, true);
    mark(self, ITEM_PART, "cog", MARK_LOCKED, true);
    const item locked[] = {named(self, ITEM_PART, "w1"), named(self, ITEM_PART, "cog")};
    const dvec3 places[] = {pose_of(self, "w1").position, pose_of(self, "cog").position};
    document_save_moment(self->document, "start.cairn");
    document_open(self->document, "start.cairn", true); /* so that no undo reaches the locks */
    self->tolerant = true;
    for (int round = 0; round < 120; round++) {
        random_edit(self, &random);
        runner_stop(self->document->runner, false);
        for (size_t index = 0; index < COUNT_OF(locked); index++) {
            const cairn_part_state *part = snapshot_part(settle(self), locked[index].id);
            assert_non_null(part);
            assert_at(dvec3_load(part->position), places[index], 1e-9);
        }
    }
    editor_close(self);
}

static bool shows_part(editor *self, const char *name) {
    return document_shows(self->document, named(self, ITEM_PART, name));
}

static void isolation_is_a_view_that_changes_no_world(void **state) {
    editor *self = editor_open(ROW);
    (void)state;
    char *before = world_text(self);
    select_parts(self, "far");
    document_isolate(self->document);
    assert_true(shows_part(self, "far") && shows_part(self, "ground"));
    assert_false(shows_part(self, "near"));
    assert_false(document_shows(self->document, named(self, ITEM_ENTITY, "statue")));
    assert_false(document_shows(self->document, named(self, ITEM_CONSTRAINT, "pin")));
    click(self, ON_NEAR);
    assert_selected(self, "far");
    document_select_all(self->document);
    assert_selected(self, "far");
    assert_false(settle(self)->file.dirty);
    assert_string_equal(settle(self)->file.undo, "");
    assert_world_is(self, before);

    document_duplicate(self->document);
    assert_true(shows_part(self, "far 2"));
    document_end_isolation(self->document);
    assert_true(shows_part(self, "near"));

    inspect(self, ITEM_CONSTRAINT, "pin");
    document_isolate(self->document);
    assert_true(shows_part(self, "aside"));
    document_open(self->document, YARD, true);
    assert_true(shows_part(self, "body"));
    free(before);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_goes_through_what_is_hidden),
        cmocka_unit_test(a_hidden_lamp_leaves_its_part_in_reach),
        cmocka_unit_test(a_locked_part_is_background_but_a_right_click_takes_it),
        cmocka_unit_test(no_edit_moves_or_deletes_what_is_locked),
        cmocka_unit_test(a_lock_is_saved_inherited_and_undone),
        cmocka_unit_test(random_edits_leave_a_locked_part_where_it_is),
        cmocka_unit_test(isolation_is_a_view_that_changes_no_world),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
