/* The tools, by pointer and keys. A new world is seen from +x and +z. */
#include "fixture.h"

static void place(editor *self, const char *shape, dvec3 at) {
    use_tool(self, "place");
    set_choice(self, "Shape", shape);
    click(self, at);
}

static void hold_key(editor *self, const char *key, uint32_t steps) {
    runner *run = self->document->runner;
    runner_step(run, 1);
    runner_key(run, key, true);
    runner_step(run, steps);
}

static dvec3 size_of(editor *self, const char *part) {
    return vector_from_value(
        value_get(value_get(inspect(self, ITEM_PART, part)->value, "shape"), "size"));
}

static void three_clicks_make_a_car_that_drives_and_steers(void **state) {
    editor *self = editor_open(NULL);
    (void)state;
    place(self, "Slab", DVEC3_ZERO);
    use_tool(self, "wheel");
    click(self, DVEC3(-1.25, 0.2, 0.75));
    click(self, dvec3_add(pose_of(self, "slab").position, DVEC3(1.25, 0.1, 0.75)));
    assert_int_equal(settle(self)->part_count, 5);
    assert_close(pose_of(self, "wheel").position.y, 0.45, 1e-6);
    assert_close(pose_of(self, "wheel 4").position.y, 0.45, 1e-6);
    assert_close(worst_joint_gap(self), 0, 1e-6);

    runner_step(self->document->runner, 60);
    assert_close(pose_of(self, "slab").position.x, 0, 0.01);
    hold_key(self, "w", 180);
    assert_true(pose_of(self, "slab").position.x > 12);
    assert_close(pose_of(self, "slab").position.z, 0, 0.2);
    hold_key(self, "a", 90);
    assert_true(pose_of(self, "slab").position.z < -3);
    runner_step(self->document->runner, 300);
    assert_true(dtransform_axis(pose_of(self, "slab"), 1).y > 0.95);
    editor_close(self);
}

static void cylinders_and_hinges_make_a_car_too(void **state) {
    editor *self = editor_open(NULL);
    (void)state;
    place(self, "Slab", DVEC3_ZERO);
    for (int end = -1; end <= 1; end += 2) {
        place(self, "Cylinder",
              dvec3_add(pose_of(self, "slab").position, DVEC3(1.25 * end, 0, 0.75)));
        dtransform wheel = pose_of(self, end < 0 ? "cylinder" : "cylinder 2");
        assert_at(wheel.position, DVEC3(1.25 * end, 0.4, 0.9), 1e-6);
        assert_at(dtransform_axis(wheel, 1), dvec3_axis(2), 1e-6);
        use_tool(self, "connect");
        set_choice(self, "Motor", "W and S");
        dvec3 tread = dvec3_add(wheel.position, DVEC3(0.1, 0.2, 0.15)), top = DVEC3(0, 0.65, 0);
        click(self, end < 0 ? tread : top);
        click(self, end < 0 ? top : tread);
    }
    select_parts(self, "cylinder,cylinder 2");
    document_mirror(self->document, 2);
    hold_key(self, "w", 180);
    assert_true(pose_of(self, "slab").position.x > 5);
    assert_close(pose_of(self, "slab").position.z, 0, 0.2);
    editor_close(self);
}

static void every_shape_is_put_down_at_rest(void **state) {
    (void)state;
    for (const char *const *shape = tool_table[tool_find("place")]->info.options[0].choices; *shape;
         shape++) {
        editor *self = editor_open(NULL);
        place(self, *shape, DVEC3(1.1, 0, -0.9));
        cairn_id id = self->document->selection.active.id;
        dvec3 start = dvec3_load(snapshot_part(settle(self), id)->position);
        runner_step(self->document->runner, 20);
        assert_at(dvec3_load(snapshot_part(settle(self), id)->position), start, 0.06);
        if (strcmp(*shape, "Terrain") != 0)
            assert_at(dvec3_reject(start, DVEC3_UP), DVEC3(1, 0, -1), 1e-6);
        editor_close(self);
    }
}

static void every_constraint_holds_with_its_defaults(void **state) {
    static const char world[] =
        "{'cairn': 1, 'parts': ["
        " {'name': 'post', 'motion': 'kinematic', 'position': [-1, 3, 0], 'shape': {'type': 'box', "
        "'size': [1, 1, 1]}},"
        " {'name': 'load', 'position': [1, 2, 0], 'shape': {'type': 'box', 'size': [1, 1, 1]}}],"
        " 'app': {'cairn.scene': {'entities': [{'camera': {'target': [0, 2, 0]}}]}}}";
    (void)state;
    for (const char *const *type = tool_table[tool_find("connect")]->info.options[0].choices; *type;
         type++) {
        editor *self = editor_open(world);
        self->tolerant = !strcmp(*type, "Gear");
        use_tool(self, "connect");
        set_choice(self, "Type", *type);
        click(self, DVEC3(1, 2.25, 0.5));
        click(self, DVEC3(-1, 3, 0.5));
        assert_int_equal(settle(self)->constraint_count, !self->tolerant);
        assert_int_equal(self->errors, self->tolerant);
        if (!self->tolerant && !strstr("Magnet No collision", *type)) {
            assert_int_equal(settle(self)->constraints[0].b, named(self, ITEM_PART, "load").id);
            runner_step(self->document->runner, 120);
            assert_at(pose_of(self, "load").position, DVEC3(-1, 3, 0), 5);
        }
        editor_close(self);
    }
}

static void a_gear_joins_the_hinges_of_two_parts(void **state) {
    editor *self = editor_open(YARD);
    (void)state;
    item mesh = named(self, ITEM_CONSTRAINT, "mesh");
    document_select(self->document, SELECT_ONLY, &mesh, 1);
    document_delete(self->document);
    use_tool(self, "connect");
    set_choice(self, "Type", "Gear");
    click(self, DVEC3(0, 3.1, -6));
    click(self, DVEC3(1, 3.1, -6));
    runner_step(self->document->runner, 60);
    double input = constraint_of(self, "in")->coordinate;
    assert_true(input > 1);
    assert_close(constraint_of(self, "out")->coordinate, -input, 0.01);
    editor_close(self);
}

static void every_force_acts(void **state) {
    dvec3 ends[4] = {0};
    const char *const *types = tool_table[tool_find("force")]->info.options[0].choices;
    (void)state;
    for (int type = 0; types[type]; type++) {
        editor *self = editor_open("{'cairn': 1, 'parts': [{'name': 'plate', 'density': 100, "
                                   "'shape': {'type': 'box', 'size': [1, 0.2, 2]}}],"
                                   " 'app': {'cairn.scene': {'entities': [{'camera': {}}]}}}");
        use_tool(self, "force");
        set_choice(self, "Type", types[type]);
        click(self, DVEC3(0.2, 0.05, 1));
        hold_key(self, "e", 59);
        ends[type] = pose_of(self, "plate").position;
        editor_close(self);
    }
    double free_fall = -9.81 / 2;
    assert_true(ends[0].z < -6);
    assert_close(ends[0].x, 0, 1e-3);
    assert_true(ends[1].y > free_fall + 0.05);
    assert_true(ends[2].y > -1.5);
    assert_true(ends[3].y > -0.2);
}

static void clicks_and_boxes_select(void **state) {
    editor *self = editor_open(YARD);
    const selection *chosen = &self->document->selection;
    dvec3 hub = DVEC3(1.2, 0.4, 0.9);
    (void)state;
    click(self, hub);
    assert_true(item_equals(chosen->active, named(self, ITEM_PART, "w1")));
    click(self, hub);
    assert_true(item_equals(chosen->active, named(self, ITEM_CONSTRAINT, "a1")));
    point_at(self, CAIRN_POINTER_PRESS, DVEC3(-3, 3, -6), CAIRN_MODIFIER_SHIFT);
    point_at(self, CAIRN_POINTER_RELEASE, DVEC3(-3, 3, -6), CAIRN_MODIFIER_SHIFT);
    assert_int_equal(chosen->count, 2);
    click(self, DVEC3(4, 0, 4));
    assert_int_equal(chosen->count, 0);
    drag(self, DVEC3(-2.6, 2, 1.5), DVEC3(3.5, 0, 2), 0);
    assert_int_equal(chosen->count, 6);
    assert_false(settle(self)->file.dirty);
    editor_close(self);
}

static void gizmos_snap_and_take_typed_values(void **state) {
    editor *self = editor_open(NULL);
    dvec3 middle = DVEC3(0, 0.5, 0);
    (void)state;
    place(self, "Box", DVEC3_ZERO);
    double point = point_size(self, middle);

    use_tool(self, "move");
    dvec3 arrow = dvec3_add_scaled(middle, dvec3_axis(0), 70 * point);
    drag(self, arrow, dvec3_add(arrow, DVEC3(1.05, 0, 0)), 0);
    assert_at(pose_of(self, "box").position, DVEC3(1, 0.5, 0), 1e-9);
    document_undo(self->document);
    drag(self, arrow, dvec3_add(arrow, DVEC3(1.05, 0, 0)), CAIRN_MODIFIER_CONTROL);
    assert_at(pose_of(self, "box").position, DVEC3(1.05, 0.5, 0), 1e-4);
    type_keys(self, "x-1.055\b\r");
    type_keys(self, "y7\x1b");
    assert_at(pose_of(self, "box").position, middle, 1e-4);

    use_tool(self, "scale");
    dvec3 knob = DVEC3(0, 1 + 22 * point, 0);
    drag(self, knob, dvec3_add_scaled(knob, DVEC3_UP, 0.52), 0);
    assert_at(size_of(self, "box"), DVEC3(1, 1.5, 1), 1e-6);
    assert_close(pose_of(self, "box").position.y, 0.75, 1e-6);
    type_keys(self, "y1\rx.5\r");
    assert_at(size_of(self, "box"), DVEC3(0.5, 1, 1), 1e-6);
    assert_at(pose_of(self, "box").position, middle, 1e-4);

    use_tool(self, "rotate");
    drag(self, dvec3_add_scaled(middle, dvec3_normalize(DVEC3(0.3, 0, 1)), 80 * point),
         dvec3_add_scaled(middle, dvec3_normalize(DVEC3(1, 0, -0.25)), 80 * point), 0);
    assert_at(dtransform_axis(pose_of(self, "box"), 2), dvec3_axis(0), 1e-6);
    use_tool(self, "move");
    set_choice(self, "Axes", "Local");
    type_keys(self, "z2\r");
    assert_at(pose_of(self, "box").position, DVEC3(2, 0.5, 0), 1e-4);
    editor_close(self);
}

static void attached_parts_fall_as_one_until_detached(void **state) {
    editor *self = editor_open(NULL);
    (void)state;
    place(self, "Slab", DVEC3_ZERO);
    place(self, "Box", DVEC3(1, 0.5, 0));
    use_tool(self, "move");
    type_keys(self, "y1\r");
    use_tool(self, "attach");
    for (int twice = 0; twice < 2; twice++) {
        click(self, DVEC3(1, 2, 0.5));
        click(self, DVEC3(-1, 0.5, 0));
    }
    assert_int_equal(settle(self)->constraint_count, 1);
    runner_step(self->document->runner, 60);
    assert_close(pose_of(self, "box").position.y, 2, 0.02);
    point_at(self, CAIRN_POINTER_PRESS, DVEC3(1, 2, 0.5), CAIRN_MODIFIER_SHIFT);
    runner_step(self->document->runner, 60);
    assert_close(pose_of(self, "box").position.y, 1, 0.02);
    editor_close(self);
}

static void a_stroke_raises_terrain_in_one_step(void **state) {
    editor *self = editor_open(NULL);
    double top[3];
    (void)state;
    place(self, "Terrain", DVEC3_ZERO);
    char *flat = world_text(self);
    use_tool(self, "sculpt");
    drag(self, DVEC3(-2, 0, 0), DVEC3(2, 0, 0), 0);
    point_at(self, CAIRN_POINTER_MOVE, DVEC3(0, 0.3, 0), 0);
    assert_true(toolbox_surface(self->toolbox, top));
    assert_true(top[1] > 0.35);
    document_undo(self->document);
    assert_world_is(self, flat);
    free(flat);
    editor_close(self);
}

static void a_part_is_pulled_and_shot_at_while_the_world_runs(void **state) {
    editor *self = editor_open(NULL);
    runner *run = self->document->runner;
    (void)state;
    place(self, "Box", DVEC3_ZERO);
    use_tool(self, "grab");
    point_at(self, CAIRN_POINTER_PRESS, DVEC3(0, 1, 0), 0);
    point_at(self, CAIRN_POINTER_MOVE, DVEC3(0, 3, 0), 0);
    runner_step(run, 120);
    assert_true(pose_of(self, "box").position.y > 2);
    uint64_t held = settle(self)->run.now;
    point_at(self, CAIRN_POINTER_RELEASE, DVEC3(0, 3, 0), 0);
    runner_step(run, 120);
    assert_close(pose_of(self, "box").position.y, 0.5, 0.02);

    /* A run that is taken over in the middle of a drag does not keep the spring. */
    runner_seek(run, held - 1);
    assert_int_equal(settle(self)->constraint_count, 1);
    runner_send(run, json_command("{'op': 'wake'}"));
    runner_step(run, 120);
    assert_int_equal(settle(self)->constraint_count, 0);

    dvec3 before = pose_of(self, "box").position;
    use_tool(self, "shoot");
    click(self, before);
    runner_step(run, 60);
    assert_true(dvec3_distance(pose_of(self, "box").position, before) > 1);
    assert_int_equal(settle(self)->run.edits, 0);
    editor_close(self);
}

static void editing_is_as_exact_ten_thousand_kilometres_out(void **state) {
    editor *self = editor_open("{'cairn': 1, 'parts': [{'name': 'base', 'position': [1e7, 0, 0], "
                               "'shape': {'type': 'box', 'size': [4, 1, 4]}}]}");
    (void)state;
    place(self, "Box", DVEC3(1e7 + 1.05, 0.5, 0.3));
    assert_at(pose_of(self, "box").position, DVEC3(1e7 + 1, 1, 0.25), 1e-5);
    use_tool(self, "move");
    type_keys(self, "x0.001\r");
    assert_close(pose_of(self, "box").position.x, 1e7 + 1.001, 1e-7);
    editor_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_clicks_make_a_car_that_drives_and_steers),
        cmocka_unit_test(cylinders_and_hinges_make_a_car_too),
        cmocka_unit_test(every_shape_is_put_down_at_rest),
        cmocka_unit_test(every_constraint_holds_with_its_defaults),
        cmocka_unit_test(a_gear_joins_the_hinges_of_two_parts),
        cmocka_unit_test(every_force_acts),
        cmocka_unit_test(clicks_and_boxes_select),
        cmocka_unit_test(gizmos_snap_and_take_typed_values),
        cmocka_unit_test(attached_parts_fall_as_one_until_detached),
        cmocka_unit_test(a_stroke_raises_terrain_in_one_step),
        cmocka_unit_test(a_part_is_pulled_and_shot_at_while_the_world_runs),
        cmocka_unit_test(editing_is_as_exact_ten_thousand_kilometres_out),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
