/* An import that is seen before it is kept, and a solid as one thing. */
#include "document/transform.h"
#include "fixture.h"
#include "meshes.h"
#include "viewport/picking.h"

#include <formats/log.h>

static const import_choices SOLID = {CAIRN_IMPORT_SOLID, .detail = 2, .show_shape = true};

static editor *open_with_cup(void) {
    editor *self = editor_open(NULL);
    test_mesh mesh = {0};
    mesh_add_cup(&mesh, 16);
    document_begin_import(self->document, mesh_save(&mesh, "cup.obj"), &(import_place){0}, &SOLID);
    settle(self);
    return self;
}

static const import_outcome *outcome_of(editor *self) {
    settle(self);
    assert_false(self->document->import.is_busy);
    return &self->document->import.outcome;
}

static bool shows_shape(editor *self) {
    return value_is_true(
        value_get(value_get(inspect(self, ITEM_PART, "cup")->entity, "model"), "show_shape"));
}

static void each_try_replaces_the_last_and_one_undo_takes_it_away(void **state) {
    (void)state;
    editor *self = open_with_cup();
    assert_true(shows_shape(self));
    uint32_t coarse = outcome_of(self)->report.pieces;
    for (import_choices choices = SOLID; ++choices.detail <= 4;)
        document_adjust_import(self->document, &choices);
    uint32_t fine = outcome_of(self)->report.pieces;
    assert_true(fine > coarse);
    document_keep_import(self->document);
    assert_false(shows_shape(self));
    assert_int_equal(settle(self)->world.part_count, 1 + fine);
    document_undo(self->document);
    assert_int_equal(settle(self)->world.part_count, 1);
    assert_string_equal(settle(self)->file.undo, "");
    editor_close(self);
}

static void cancelling_or_failing_leaves_the_world_as_it_was(void **state) {
    (void)state;
    editor *empty = editor_open(NULL), *self = open_with_cup();
    char *before = world_text(empty);
    document_adjust_import(self->document, &(import_choices){CAIRN_IMPORT_SOLID, .detail = 10});
    document_cancel_import(self->document);
    assert_world_is(self, before);
    document_begin_import(self->document, "gone.obj", &(import_place){0}, &SOLID);
    assert_false(outcome_of(self)->succeeded);
    assert_non_null(strstr(outcome_of(self)->problem.message, "no such file"));
    assert_world_is(self, before);
    free(before);
    editor_close(self);
    editor_close(empty);
}

static void only_a_loose_model_with_no_unit_gets_the_handy_size(void **state) {
    (void)state;
    editor *self = editor_open(NULL);
    import_choices hull = {.role = CAIRN_IMPORT_HULL}, terrain = {.role = CAIRN_IMPORT_TERRAIN};
    document_begin_import(self->document, "/usr/share/assimp/models/3MF/box.3mf",
                          &(import_place){0}, &hull);
    assert_close(outcome_of(self)->report.sides[1], 0.03, 1e-6);
    test_mesh mesh = {0};
    mesh_add_box(&mesh, DVEC3_ZERO, DVEC3(300, 30, 30));
    document_begin_import(self->document, mesh_save(&mesh, "bar.obj"), &(import_place){0}, &hull);
    assert_close(outcome_of(self)->report.sides[0], 2, 1e-6);
    assert_non_null(
        strstr(log_next_text(buffer_bytes(&outcome_of(self)->notes), NULL), "300 units"));
    document_adjust_import(self->document, &terrain);
    assert_close(outcome_of(self)->report.sides[0], 300, 1e-6);
    editor_close(self);
}

static void a_solid_is_one_thing_to_select_and_to_edit(void **state) {
    (void)state;
    editor *self = open_with_cup();
    document_keep_import(self->document);
    uint32_t pieces = outcome_of(self)->report.pieces;
    item cup = named(self, ITEM_PART, "cup");
    document_select_all(self->document);
    assert_int_equal(self->document->selection.count, 1);
    for (int side = -1; side <= 1; side += 2) {
        document_select(self->document, SELECT_ONLY, NULL, 0);
        click(self, DVEC3(0.47 * side, 0.8, 0));
        assert_true(item_equals(self->document->selection.active, cup));
    }
    assert_at(dbox3_size(selection_bounds(self->document, DTRANSFORM_IDENTITY)), DVEC3(1, 0.8, 1),
              0.02);

    document_set(self->document, ITEM_PART, 0, json("{'friction': 0.1, 'position': [3, 1, 0]}"));
    assert_at(pose_of(self, "cup piece 2").position, DVEC3(3, 1, 0), 1e-9);
    char *text = world_text(self);
    uint32_t slippery = 0;
    for (const char *at = text; (at = strstr(at, "\"friction\": 0.1")); at++)
        slippery++;
    assert_int_equal(slippery, pieces);
    free(text);
    document_detach(self->document);
    settle_refused(self, "no selected part is attached");
    document_duplicate(self->document);
    assert_int_equal(settle(self)->world.part_count, 1 + 2 * pieces);
    assert_int_equal(self->document->selection.count, 1);
    document_delete(self->document);
    assert_int_equal(settle(self)->world.part_count, 1 + pieces);
    editor_close(self);
}

typedef struct weighing {
    double mass;
    dvec3 centre, columns[3];
} weighing;

static weighing weigh(editor *self, const char *name) {
    const cairn_value *part = inspect(self, ITEM_PART, name)->value;
    cairn_value turn =
        RECORD_OF(&self->document->scratch,
                  {"rotation", value_or(value_get(part, "inertia_rotation"), VALUE_NULL)});
    dsymmetric3 inertia = dsymmetric3_from_principal(pose_from_value(&turn).rotation,
                                                     vector_from_value(value_get(part, "inertia")));
    weighing found = {value_number(value_get(part, "mass")),
                      .centre = vector_from_value(value_get(part, "centre_of_mass"))};
    for (int axis = 0; axis < 3; axis++)
        found.columns[axis] =
            dvec3_scale(dsymmetric3_apply(inertia, dvec3_axis(axis)), 1 / found.mass);
    return found;
}

static void import_corner(editor *self, const char *path, dvec3 size) {
    test_mesh mesh = {0};
    mesh_add_box(&mesh, DVEC3_ZERO, dvec3_multiply(DVEC3(2, 1, 1), size));
    mesh_add_box(&mesh, DVEC3(0, size.y, 0), dvec3_multiply(DVEC3(1, 2, 1), size));
    document_import(self->document, mesh_save(&mesh, path), CAIRN_IMPORT_SOLID, NULL);
    settle(self);
}

static void a_stretched_solid_weighs_as_a_stretched_model_does(void **state) {
    (void)state;
    const dvec3 stretch = {3, 0.5, 2};
    editor *self = editor_open(NULL);
    import_corner(self, "long.obj", stretch);
    weighing wanted = weigh(self, "long");
    import_corner(self, "short.obj", DVEC3_ONE);
    document_transform(
        self->document, "Scale", 0,
        &(selection_transform){DTRANSFORM_IDENTITY, DTRANSFORM_IDENTITY, stretch, false});
    assert_close(weigh(self, "short").mass, wanted.mass, 0.01);
    assert_at(dbox3_size(selection_bounds(self->document, DTRANSFORM_IDENTITY)), DVEC3(6, 1, 2),
              0.01);
    document_set(self->document, ITEM_PART, 0, json("{'mass': 5}"));
    weighing found = weigh(self, "short");
    assert_close(found.mass, 5, 0);
    assert_at(found.centre, wanted.centre, 1e-5);
    for (int axis = 0; axis < 3; axis++)
        assert_at(found.columns[axis], wanted.columns[axis], 1e-4);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_try_replaces_the_last_and_one_undo_takes_it_away),
        cmocka_unit_test(cancelling_or_failing_leaves_the_world_as_it_was),
        cmocka_unit_test(only_a_loose_model_with_no_unit_gets_the_handy_size),
        cmocka_unit_test(a_solid_is_one_thing_to_select_and_to_edit),
        cmocka_unit_test(a_stretched_solid_weighs_as_a_stretched_model_does)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
