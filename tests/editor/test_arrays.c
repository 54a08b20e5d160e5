/* Arrays and walls. A new world is seen from +x and +z. */
#include "fixture.h"

#include <stdio.h>

#define GROUND "{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}}"
#define WORLD(parts, constraints, entities)                                             \
    "{'cairn': 1, 'parts': [" GROUND ", " parts "], 'constraints': [" constraints "], " \
    "'app': {'cairn.scene': {'entities': [" entities                                    \
    "{'camera': {'position': [4, 9, 14], 'target': [0, 1, 0]}}]}}}"
#define BAR(name, x, y, z)                                                                     \
    "{'name': '" name "', 'shape': {'type': 'box', 'size': [0.8, 0.2, 0.2]}, 'position': [" #x \
    ", " #y ", " #z "]}"

static size_t count_joints(editor *self, const char *type) {
    const snapshot *moment = settle(self);
    size_t count = 0;
    for (size_t index = 0; index < moment->constraint_count; index++)
        count += !strcmp(moment->constraints[index].type, type);
    return count;
}

static size_t count_broken(editor *self) {
    const snapshot *moment = settle(self);
    size_t count = 0;
    for (size_t index = 0; index < moment->constraint_count; index++)
        count += !!(moment->constraints[index].flags & CAIRN_CONSTRAINT_BROKEN);
    return count;
}

static size_t machine_size(editor *self, const char *part) {
    select_parts(self, part);
    document_select_machine(self->document);
    settle(self);
    return self->document->selection.count;
}

static void start_array(editor *self, const char *parts, const char *pattern, int count) {
    select_parts(self, parts);
    use_tool(self, "array");
    set_choice(self, "Pattern", pattern);
    set_option(self, "Count", count);
}

static void a_line_goes_toward_the_pointer_and_is_one_step_to_undo(void **state) {
    (void)state;
    editor *self = editor_open(
        WORLD(BAR("bar", 0, 2, 0), "", "{'part': 'bar', 'material': {'color': [1, 0, 0]}}, "));
    char *before = world_text(self);
    for (int way = 0; way < 6; way++) {
        dvec3 direction = dvec3_scale(dvec3_axis(way % 3), way < 3 ? 1 : -1);
        start_array(self, "bar", "Linear", 4);
        set_option(self, "Gap", 0.1);
        click(self, dvec3_add(DVEC3(0, 2, 0), direction));
        assert_int_equal(self->document->selection.count, 3);
        assert_at(pose_of(self, "bar 4").position,
                  dvec3_add_scaled(DVEC3(0, 2, 0), direction, way % 3 ? 0.9 : 2.7), 1e-6);
        assert_non_null(value_get(inspect(self, ITEM_PART, "bar 4")->entity, "material"));
        document_undo(self->document);
        assert_world_is(self, before);
    }
    free(before);
    editor_close(self);
}

static void a_second_click_does_not_repeat_the_copies(void **state) {
    (void)state;
    editor *self = editor_open(WORLD(BAR("bar", 0, 0.1, 0), "", ""));
    use_tool(self, "array");
    click(self, DVEC3(0, 0.2, 0));
    click(self, DVEC3(0, 0, 3));
    click(self, DVEC3(3, 0, 3));
    assert_int_equal(settle(self)->part_count, 6);
    editor_close(self);
}

#define TWO_LINKS                                                                             \
    WORLD(BAR("first", 0, 3, 0) ", " BAR("second", 1, 3, 0),                                  \
          "{'name': 'pin', 'type': 'hinge', 'a': 'first', 'b': 'second', 'at': [0.5, 3, 0], " \
          "'axis': [0, 0, 1], 'limits': [-0.25, 0.25]}",                                      \
          "")

static void a_joint_between_neighbours_is_carried_on(void **state) {
    (void)state;
    static const struct {
        const char *chosen;
        double aim;
        size_t parts;
    } cases[] = {
        {"second", 4, 6}, {"first", -4, 6}, {"first,second", 4, 10}, {"first,second", -4, 10}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        editor *self = editor_open(TWO_LINKS);
        start_array(self, cases[index].chosen, "Linear", 5);
        click(self, DVEC3(cases[index].aim, 3, 0));
        assert_int_equal(machine_size(self, "first"), cases[index].parts);
        assert_int_equal(count_joints(self, "hinge"), cases[index].parts - 1);
        assert_close(worst_joint_gap(self), 0, 1e-6);
        const cairn_value *limits =
            value_get(inspect(self, ITEM_CONSTRAINT, "pin 5")->value, "limits");
        assert_close(value_number(value_at(limits, 1)), 0.25, 0);
        editor_close(self);
    }
}

static void two_planks_on_two_ropes_make_a_bridge(void **state) {
    (void)state;
    editor *self = editor_open(WORLD(
        BAR("first", 0, 3, 0) ", " BAR("second", 0, 3, 0.3),
        "{'type': 'rope', 'a': 'first', 'b': 'second', 'at_a': [-0.4, 3, 0], 'at_b': [-0.4, 3, "
        "0.3]}, "
        "{'type': 'rope', 'a': 'second', 'b': 'first', 'at_a': [0.4, 3, 0.3], 'at_b': [0.4, 3, 0]}",
        ""));
    start_array(self, "second", "Linear", 9);
    click(self, DVEC3(0, 3, 3));
    assert_at(pose_of(self, "second 9").position, DVEC3(0, 3, 2.7), 1e-6);
    assert_int_equal(machine_size(self, "first"), 10);
    assert_int_equal(count_joints(self, "rope"), 2 * 9);
    editor_close(self);
}

static void joined_parts_repeated_sideways_stay_apart(void **state) {
    (void)state;
    editor *self = editor_open(TWO_LINKS);
    start_array(self, "first,second", "Linear", 3);
    click(self, DVEC3(0.5, 3, 3));
    assert_int_equal(count_joints(self, "hinge"), 3);
    assert_int_equal(machine_size(self, "first"), 2);
    editor_close(self);
}

static void a_corner_of_a_net_makes_the_net(void **state) {
    (void)state;
    editor *self = editor_open(WORLD(
        BAR("a", 0, 2, 0) ", " BAR("b", 1, 2, 0) ", " BAR("c", 0, 2, 0.5) ", " BAR("d", 1, 2, 0.5),
        "{'type': 'rope', 'a': 'a', 'b': 'b'}, {'type': 'rope', 'a': 'd', 'b': 'c'}, "
        "{'type': 'rod', 'a': 'a', 'b': 'c'}, {'type': 'rod', 'a': 'b', 'b': 'd'}, "
        "{'type': 'spring', 'a': 'a', 'b': 'd'}",
        ""));
    start_array(self, "a,b,c,d", "Grid", 3);
    set_option(self, "Rows", 2);
    click(self, DVEC3(3, 2, 3));
    assert_int_equal(settle(self)->part_count, 6 * 4);
    assert_int_equal(count_joints(self, "rope"), 5 * 4);
    assert_int_equal(count_joints(self, "rod"), 6 * 3);
    assert_int_equal(count_joints(self, "spring"), 5 * 3);
    editor_close(self);
}

static void spokes_go_round_a_hub_and_are_each_joined_to_it(void **state) {
    (void)state;
    editor *self = editor_open(WORLD(
        "{'name': 'hub', 'shape': {'type': 'cylinder', 'radius': 0.6, 'length': 0.2}, 'position': "
        "[1, 2, 0], 'rotation': [0.70710678, 0, 0, 0.70710678]}, " BAR("spoke", 2, 2, 0),
        "{'type': 'hinge', 'a': 'hub', 'b': 'spoke', 'at': [1.6, 2, 0], 'axis': [0, 1, 0]}", ""));
    start_array(self, "spoke", "Radial", 4);
    click(self, DVEC3(0.8, 2.1, 0.1));
    assert_at(pose_of(self, "spoke 2").position, DVEC3(1, 3, 0), 1e-6);
    assert_at(dtransform_axis(pose_of(self, "spoke 2"), 0), DVEC3_UP, 1e-6);
    assert_at(pose_of(self, "spoke 3").position, DVEC3(0, 2, 0), 1e-6);
    assert_int_equal(machine_size(self, "hub"), 5);
    assert_close(worst_joint_gap(self), 0, 1e-6);

    document_undo(self->document);
    start_array(self, "spoke", "Radial", 3);
    set_option(self, "Angle", -90);
    click(self, DVEC3(0.8, 2.1, 0.1));
    assert_at(pose_of(self, "spoke 3").position, DVEC3(1, 1, 0), 1e-6);
    editor_close(self);
}

/* For any pattern, counts and direction, each pair of neighbours has one joint, which is closed. */
static void new_joints_link_every_neighbour_once(void **state) {
    (void)state;
    uint64_t random = 18;
    editor *self = editor_open(WORLD(BAR("bar", 2, 1, 0), "", ""));
    for (int round = 0; round < 24; round++) {
        static const char *const patterns[] = {"Linear", "Grid", "Radial"};
        size_t x = 3 + random_below(&random, 5), y = 1, z = 1;
        start_array(self, "bar", patterns[round % 3], (int)x);
        if (round % 3 == 1) {
            set_option(self, "Rows", (double)(y = 1 + random_below(&random, 4)));
            set_option(self, "Layers", (double)(z = 1 + random_below(&random, 3)));
        }
        set_choice(self, "Join", round % 2 ? "Hinge" : "Ball");
        click(self, DVEC3(1.0 - random_below(&random, 5), 0, random_below(&random, 7) - 3.0));
        assert_int_equal(machine_size(self, "bar"), x * y * z);
        assert_int_equal(settle(self)->constraint_count,
                         (x - (round % 3 != 2)) * y * z + x * (y - 1) * z + x * y * (z - 1));
        assert_close(worst_joint_gap(self), 0, 1e-5);
        document_undo(self->document);
    }
    editor_close(self);
}

static void ten_thousand_parts_are_made_and_a_million_refused(void **state) {
    (void)state;
    editor *self = editor_open(
        WORLD(BAR("bar", 0, 0.1, 0), "", "{'part': 'bar', 'material': {'color': [1, 0, 0]}}, "));
    start_array(self, "bar", "Grid", 100);
    set_option(self, "Rows", 100);
    set_option(self, "Layers", 100);
    point_at(self, CAIRN_POINTER_MOVE, DVEC3(3, 0, 3), 0);
    self->tolerant = true;
    click(self, DVEC3(3, 0, 3));
    settle_refused(self, "the part count would be 1000000, and the limit is 100000");
    self->tolerant = false;

    set_option(self, "Layers", 1);
    click(self, DVEC3(3, 0, 3));
    assert_int_equal(settle(self)->part_count, 10000);
    assert_at(pose_of(self, "bar 10000").position, DVEC3(99 * 0.8, 0.1, 99 * 0.2), 1e-4);
    editor_close(self);
}

/* Walls */

static editor *build_wall(const char *bond, bool has_mortar) {
    editor *self = editor_open(NULL);
    use_tool(self, "wall");
    set_choice(self, "Bond", bond);
    set_option(self, "Mortar", has_mortar);
    drag(self, DVEC3(-2, 0, 0), DVEC3(2, 0, 0), 0);
    return self;
}

static void a_running_bond_has_flush_ends_and_stands(void **state) {
    (void)state;
    editor *self = build_wall("Running bond", false);
    assert_int_equal(settle(self)->part_count, 42);
    assert_at(pose_of(self, "brick").position, DVEC3(-1.75, 0.1, 0), 1e-6);
    assert_at(pose_of(self, "brick 9").position, DVEC3(-1.875, 0.3, 0), 1e-6);
    assert_at(pose_of(self, "brick 10").position, DVEC3(-1.5, 0.3, 0), 1e-6);
    assert_at(pose_of(self, "brick 17").position, DVEC3(1.875, 0.3, 0), 1e-6);
    runner_step(self->document->runner, 120);
    assert_at(pose_of(self, "brick 42").position, DVEC3(1.75, 0.9, 0), 0.005);
    editor_close(self);
}

static void throw_ball(editor *self, double speed) {
    char command[256];
    snprintf(command, sizeof command,
             "{'op': 'add', 'part': {'shape': {'type': 'sphere', 'radius': 0.2}, 'density': 3000, "
             "'position': [0, 0.9, 0.4], 'velocity': [0, 0, %g]}}",
             -speed);
    runner_step(self->document->runner, 5);
    runner_send(self->document->runner, json_command(command));
    runner_step(self->document->runner, 40);
}

static void mortar_holds_against_a_knock_and_breaks_under_a_blow(void **state) {
    (void)state;
    static const char *const bonds[] = {"Running bond", "Stack bond"};
    for (size_t bond = 0; bond < 2; bond++) {
        editor *self = build_wall(bonds[bond], true);
        const char *target = bond ? "brick 36" : "brick 38";
        assert_int_equal(machine_size(self, "brick"), bond ? 40 : 42);
        throw_ball(self, 1);
        assert_int_equal(count_broken(self), 0);
        assert_close(pose_of(self, target).position.z, 0, 0.005);

        runner_stop(self->document->runner, false);
        throw_ball(self, 20);
        assert_true(count_broken(self) > 3);
        assert_true(pose_of(self, target).position.z < -0.5);
        editor_close(self);
    }
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_goes_toward_the_pointer_and_is_one_step_to_undo),
        cmocka_unit_test(a_second_click_does_not_repeat_the_copies),
        cmocka_unit_test(a_joint_between_neighbours_is_carried_on),
        cmocka_unit_test(two_planks_on_two_ropes_make_a_bridge),
        cmocka_unit_test(joined_parts_repeated_sideways_stay_apart),
        cmocka_unit_test(a_corner_of_a_net_makes_the_net),
        cmocka_unit_test(spokes_go_round_a_hub_and_are_each_joined_to_it),
        cmocka_unit_test(new_joints_link_every_neighbour_once),
        cmocka_unit_test(ten_thousand_parts_are_made_and_a_million_refused),
        cmocka_unit_test(a_running_bond_has_flush_ends_and_stands),
        cmocka_unit_test(mortar_holds_against_a_knock_and_breaks_under_a_blow),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
