/* Copy, paste, duplicate, mirror, insert and import; and edits that others must follow. */
#include "fixture.h"

#include <formats/text.h>

static void keep_text(void *context, const char *text) {
    *(char **)context = strdup(text);
}

static char *copy_machine(editor *self, const char *parts) {
    char *text = NULL;
    select_parts(self, parts);
    document_select_machine(self->document);
    settle(self);
    document_copy(self->document, keep_text, &text);
    settle(self);
    assert_non_null(text);
    return text;
}

static void drive(editor *self, uint32_t steps) {
    runner_step(self->document->runner, 1);
    runner_key(self->document->runner, "w", true);
    runner_step(self->document->runner, steps);
}

static void write_file(editor *self, const char *path, const char *text) {
    assert_true(self->document->tables.files->write(path, text_bytes(text), NULL));
}

static void assert_json(const cairn_value *value, const char *text) {
    cairn_value wanted = json(text);
    assert_true(value_equal(value, &wanted));
}

static void a_machine_pasted_into_another_editor_drives(void **state) {
    editor *source = editor_open(YARD);
    char *text = copy_machine(source, "w3");
    (void)state;
    drive(source, 120);
    dvec3 travelled = pose_of(source, "body").position;
    editor_close(source);

    editor *self = editor_open(NULL);
    document_paste(self->document, text, DVEC3_ARRAY(DVEC3(0, 0, 20)));
    assert_int_equal(settle(self)->part_count, 6);
    assert_int_equal(self->document->selection.count, 6);
    assert_int_equal(settle(self)->constraint_count, 5);
    assert_json(value_get(settle(self)->layers, "tyres"), "['terrain']");
    const cairn_value *paint = inspect(self, ITEM_PART, "body")->entity;
    assert_json(value_get(paint, "material"), "{'color': [1, 0, 0, 1]}");
    assert_string_equal(text_of(inspect(self, ITEM_ENTITY, "lamp")->value, "parent"), "paint");
    drive(self, 120);
    assert_true(travelled.x > 2);
    assert_at(pose_of(self, "body").position, dvec3_add(travelled, DVEC3(0, 0, 20)), 0.02);
    free(text);
    editor_close(self);
}

static void a_copy_beside_its_original_refers_to_itself(void **state) {
    editor *self = editor_open(YARD);
    char *text = copy_machine(self, "body");
    (void)state;
    document_paste(self->document, text, NULL);
    assert_true(pose_of(self, "w1 2").position.y > 1.2 + 0.4);
    assert_int_equal(constraint_of(self, "a1 2")->a, named(self, ITEM_PART, "body 2").id);
    assert_close(worst_joint_gap(self), 0, 1e-6);
    const cairn_value *paint = inspect(self, ITEM_PART, "body 2")->entity;
    const cairn_value *bindings = value_get(paint, "bindings");
    assert_string_equal(text_of(value_at(bindings, 0), "constraint"), "a1 2");
    assert_string_equal(text_of(value_at(bindings, 4), "force"), "jet 2");
    assert_non_null(
        strstr(text_of(value_at(value_get(paint, "scripts"), 0), "source"), "world.part('cab 2')"));
    document_paste(self->document, text, NULL);
    named(self, ITEM_PART, "body 3");
    free(text);
    editor_close(self);
}

static void gears_and_joints_to_the_world_come_along(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    select_parts(self, "cog,idler,vane,bob");
    document_duplicate(self->document);
    dvec3 offset = dvec3_sub(pose_of(self, "cog 2").position, pose_of(self, "cog").position);
    assert_true(offset.y > 0.5);
    assert_at(dvec3_load(constraint_of(self, "cord 2")->at_a), dvec3_add(DVEC3(-4, 4, -6), offset),
              1e-6);
    runner_step(self->document->runner, 20);
    assert_close(constraint_of(self, "out 2")->coordinate, constraint_of(self, "out")->coordinate,
                 1e-3);
    assert_true(constraint_of(self, "out 2")->coordinate < -0.1);
    assert_at(pose_of(self, "vane 2").position, dvec3_add(DVEC3(4, 3, -6), offset), 1e-5);
    editor_close(self);
}

static void mirrored_wheels_drive_the_same_way(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    select_parts(self, "w2,w4");
    document_delete(self->document);
    item axles[] = {named(self, ITEM_CONSTRAINT, "a1"), named(self, ITEM_CONSTRAINT, "a3")};
    document_select(self->document, SELECT_ONLY, axles, 2);
    document_set(self->document, ITEM_CONSTRAINT, 0, json("{'motor': {'speed': 8}}"));
    select_parts(self, "body");
    document_set(self->document, ITEM_PART, 0, json("{'position': [null, null, 10]}"));
    select_parts(self, "w1,w3");
    document_mirror(self->document, 2);
    assert_at(pose_of(self, "w1 2").position, DVEC3(1.2, 0.4, 9.1), 1e-6);
    assert_close(worst_joint_gap(self), 0, 1e-6);
    self->tolerant = true; /* the bindings of the deleted wheels are warned of */
    runner_step(self->document->runner, 120);
    assert_int_equal(settle(self)->world.step, 120);
    assert_true(pose_of(self, "body").position.x > 2);
    assert_close(pose_of(self, "body").position.z, 10, 0.05);
    editor_close(self);
}

/* Lopsided in every way, so that any sign that is wrong shows in the motion. */
static void a_mirror_image_moves_as_one(void **state) {
    static const char world[] =
        "{'cairn': 1, 'settings': {'gravity': [0, 0, 0]}, 'parts': ["
        " {'name': 'hull', 'position': [9, 8, 7], 'rotation': [0.1, 0.5, 0.3, 0.8], 'spin': [1, "
        "0.5, 0.2],"
        "  'velocity': [1, 2, 3], 'mass': 30, 'shape': {'type': 'hull', 'points': [[0, 0, 0], [1, "
        "0, 0], [0, 2, 0], [0.2, 0.3, 1]]}},"
        " {'name': 'flap', 'position': [11, 8, 7], 'rotation': [0.6, 0.1, 0.3, 0.5], 'mass': 5,"
        "  'centre_of_mass': [0.3, 0.1, 0.2], 'inertia': [2, 4, 5], 'inertia_rotation': [1, 2, 3, "
        "4],"
        "  'shape': {'type': 'wedge', 'size': [1, 0.4, 0.6]}},"
        " {'name': 'ram', 'position': [9, 11, 7], 'mass': 5, 'shape': {'type': 'sphere', 'radius': "
        "0.3}},"
        " {'name': 'tyre', 'position': [9, 8, 10], 'mass': 5, 'shape': {'type': 'sphere', "
        "'radius': 0.3}}],"
        " 'constraints': [{'type': 'hinge', 'a': 'hull', 'b': 'flap', 'at': [10, 8, 7], 'axis': "
        "[1, 2, 3],"
        "   'motor': {'speed': 2, 'max_force': 50}},"
        "  {'type': 'piston', 'a': 'hull', 'b': 'ram', 'axis': [3, 1, 2], 'speed': 1},"
        "  {'type': 'suspension', 'a': 'hull', 'b': 'tyre', 'axis': [1, 1, 0], 'wheel_axis': [1, "
        "-1, 1],"
        "   'stiffness': 100, 'damping': 5, 'motor': {'speed': 30, 'max_force': 20}}],"
        " 'forces': [{'type': 'thrust', 'part': 'hull', 'at': [0.2, 0.4, 0.1], 'force': [10, 20, "
        "30]},"
        "  {'type': 'aero', 'part': 'flap', 'at': [0.1, 0.2, 0.3], 'tensor': [-3, 1, 1, 1, -4, 2, "
        "1, 2, -5]}]}";
    (void)state;
    for (int axis = 0; axis < 3; axis++) {
        editor *self = editor_open(world);
        document_select_all(self->document);
        document_mirror(self->document, axis);
        runner_step(self->document->runner, 30);
        const snapshot *moment = settle(self);
        for (size_t index = 0; index < 4; index++) {
            dvec3 image = dvec3_load(moment->parts[index].position);
            *dvec3_element(&image, axis) = -dvec3_at(image, axis);
            assert_at(dvec3_load(moment->parts[4 + index].position), image, 5e-3);
        }
        editor_close(self);
    }
}

static void general_joints_and_pulleys_are_mirrored(void **state) {
    static const char world[] =
        "{'cairn': 1, 'settings': {'gravity': [0, 0, 0]}, 'parts': ["
        " {'name': 'base', 'position': [9, 8, 7], 'shape': {'type': 'sphere', 'radius': 0.3}},"
        " {'name': 'arm', 'position': [11, 8, 7], 'shape': {'type': 'sphere', 'radius': 0.3}}],"
        " 'constraints': [{'type': 'general', 'a': 'base', 'b': 'arm', 'at': [10, 9, 7], "
        "'orientation': [1, 2, 3, 4],"
        "   'linear_y': {'motor': {'speed': 1}}, 'linear_z': {'limits': [null, 0.2], 'spring': "
        "{'position': 1}},"
        "   'angular_x': {'motor': {'speed': 2}}, 'angular_y': {'motor': {'position': 0.4, "
        "'speed': 1}},"
        "   'angular_z': {'spring': {'damping': 500, 'speed': 1}}},"
        "  {'type': 'pulley', 'a': 'base', 'b': 'arm', 'over_a': [8, 11, 6], 'over_b': [12, 12, "
        "9], 'winch': -1}]}";
    (void)state;
    for (int axis = 0; axis < 3; axis++) {
        editor *self = editor_open(world);
        document_select_all(self->document);
        document_mirror(self->document, axis);
        runner_step(self->document->runner, 30);
        const snapshot *moment = settle(self);
        for (size_t index = 0; index < 2; index++) {
            dvec3 image = dvec3_load(moment->parts[index].position);
            *dvec3_element(&image, axis) = -dvec3_at(image, axis);
            assert_at(dvec3_load(moment->parts[2 + index].position), image, 5e-3);
        }
        editor_close(self);
    }
}

static void a_copy_has_a_target_of_its_own(void **state) {
    editor *self = editor_open(
        "{'cairn': 1, 'parts': [{'shape': {'type': 'sphere', 'radius': 1}, "
        "'motion': 'kinematic', 'position': [5, 1, 0], 'target_position': [6, 2, 3]}]}");
    (void)state;
    document_select_all(self->document);
    document_mirror(self->document, 0);
    settle(self);
    document_duplicate(self->document);
    const dvec3 start = dvec3_load(settle(self)->parts[2].position);
    runner_step(self->document->runner, 1);
    const snapshot *moment = settle(self);
    assert_at(dvec3_load(moment->parts[1].position), DVEC3(-6, 2, 3), 1e-6);
    assert_at(dvec3_load(moment->parts[2].position), dvec3_add(start, DVEC3(-1, 1, 3)), 1e-6);
    editor_close(self);
}

static void a_world_is_inserted_without_its_setting(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    select_parts(self, "cog,idler");
    document_save_selection(self->document, "gears.cairn");
    document_new(self->document);
    document_insert(self->document, "gears.cairn", DVEC3_ARRAY(DVEC3_ZERO));
    assert_int_equal(settle(self)->part_count, 2);
    assert_close(pose_of(self, "cog").position.y, 0.1, 1e-6);
    assert_int_equal(constraint_of(self, "mesh")->a, named(self, ITEM_CONSTRAINT, "in").id);

    document_insert(self->document, YARD, DVEC3_ARRAY(DVEC3(30, 0, 0)));
    assert_int_equal(settle(self)->part_count, 12);
    assert_int_equal(settle(self)->static_count, 1);
    assert_int_equal(self->document->tables.scenes->find(settle(self)->scene, CAIRN_ENTITY, "eye"),
                     0);
    editor_close(self);
}

static void what_is_no_world_is_not_pasted(void **state) {
    editor *self = editor_open(NULL);
    (void)state;
    document_paste(self->document, "a shopping list", NULL);
    settle_refused(self, "nothing from Cairn");
    document_paste(self->document, "{\"cairn\": 1, \"prats\": []}", NULL);
    settle_refused(self, "prats");
    document_duplicate(self->document);
    settle_refused(self, "nothing is selected");
    assert_false(settle(self)->file.dirty);
    editor_close(self);
}

static void a_model_keeps_its_one_resource_through_copies(void **state) {
    editor *self = editor_open(NULL);
    cairn_scene_status scene = {.size = sizeof scene};
    (void)state;
    write_file(self, "spike.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    document_import(self->document, "spike.obj", CAIRN_IMPORT_AUTO, NULL);
    char *text = copy_machine(self, "spike");
    document_new(self->document);
    document_paste(self->document, text, NULL);
    document_rename(self->document, named(self, ITEM_RESOURCE, "spike"), "thorn");
    document_paste(self->document, text, NULL);
    self->document->tables.scenes->status(settle(self)->scene, &scene);
    assert_int_equal(scene.resource_count, 1);
    assert_json(value_get(inspect(self, ITEM_PART, "spike")->entity, "model"), "{'mesh': 'thorn'}");
    assert_json(value_get(inspect(self, ITEM_PART, "spike 2")->entity, "model"),
                "{'mesh': 'thorn'}");
    free(text);
    editor_close(self);
}

static void what_names_a_part_follows_its_renaming(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    document_rename(self->document, named(self, ITEM_PART, "cab"), "driver's cab");
    document_rename(self->document, named(self, ITEM_PART, "body"), "hull");
    document_rename(self->document, named(self, ITEM_CONSTRAINT, "a1"), NULL);
    document_rename(self->document, named(self, ITEM_ENTITY, "paint"), "coat");
    assert_string_equal(text_of(inspect(self, ITEM_PART, "hull")->entity, "name"), "coat");
    document_rename(self->document, named(self, ITEM_PART, "w1"), "w2");
    settle_refused(self, "w2");
    drive(self, 120);
    assert_int_equal(settle(self)->stopped_scripts, 0);
    assert_close(pose_of(self, "hull").position.z, 0, 0.05);
    assert_true(pose_of(self, "hull").position.x > 2);
    editor_close(self);
}

static void moving_and_resizing_carry_joints_along(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    select_parts(self, "w1");
    document_set(self->document, ITEM_PART, 0, json("{'position': [1.4, null, null]}"));
    assert_at(dvec3_load(constraint_of(self, "a1")->at_a), DVEC3(1.4, 0.4, 0.9), 1e-6);
    assert_at(pose_of(self, "body").position, DVEC3(0, 0.6, 0), 0);

    /* The wheels stay as far from the sides as they were. */
    select_parts(self, "body");
    document_set(self->document, ITEM_PART, 0, json("{'shape': {'size': [6, null, 2]}}"));
    assert_at(pose_of(self, "w4").position, DVEC3(-2.4, 0.4, -1.2), 1e-6);
    document_set(self->document, ITEM_PART, 0, json("{'rotation': [0, 1, 0, 0]}"));
    assert_at(pose_of(self, "w4").position, DVEC3(2.4, 0.4, 1.2), 1e-6);
    assert_close(worst_joint_gap(self), 0, 1e-6);

    select_parts(self, "vane,bob");
    document_set(self->document, ITEM_PART, 0, json("{'position': [null, 5, null]}"));
    assert_at(dvec3_load(constraint_of(self, "cord")->at_a), DVEC3(-4, 6, -6), 1e-6);
    runner_step(self->document->runner, 30);
    assert_at(pose_of(self, "vane").position, DVEC3(4, 5, -6), 1e-5);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_machine_pasted_into_another_editor_drives),
        cmocka_unit_test(a_copy_beside_its_original_refers_to_itself),
        cmocka_unit_test(gears_and_joints_to_the_world_come_along),
        cmocka_unit_test(mirrored_wheels_drive_the_same_way),
        cmocka_unit_test(a_mirror_image_moves_as_one),
        cmocka_unit_test(general_joints_and_pulleys_are_mirrored),
        cmocka_unit_test(a_copy_has_a_target_of_its_own),
        cmocka_unit_test(a_world_is_inserted_without_its_setting),
        cmocka_unit_test(what_is_no_world_is_not_pasted),
        cmocka_unit_test(a_model_keeps_its_one_resource_through_copies),
        cmocka_unit_test(what_names_a_part_follows_its_renaming),
        cmocka_unit_test(moving_and_resizing_carry_joints_along),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
