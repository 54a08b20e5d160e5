/* Walls, arrays, tracks, chains and gears, each built from an empty world. */
#include "driver.h"

static void start_empty(void) {
    START_EDITOR(NULL);
    click("start/New world", NULL);
    AWAIT(count_of("part_count") == 1);
    take_action_count();
}

static void assert_actions_at_most(const char *what, int most) {
    int actions = take_action_count();
    print_message("%s took %d actions\n", what, actions);
    assert_in_range(actions, 1, most);
}

/* Plays for a second, in which none of the first `count` parts moves. */
static void assert_stands(size_t count) {
    dvec3 built[64];
    for (size_t part = 0; part < count; part++)
        built[part] = part_position(part);
    press("space");
    AWAIT(count_of("step") > 60);
    for (size_t part = 0; part < count; part++)
        assert_true(dvec3_distance(part_position(part), built[part]) < 0.01);
}

static void builds_a_wall(void **state) {
    (void)state;
    start_empty();
    click("menu/Add", NULL);
    click("menu/Add/Wall", NULL);
    click("menu/Add/Wall/action", "Running bond");
    click("wall/Mortar", NULL);
    click_world(DVEC3(-2, 0, 0));
    point_at_world(DVEC3(2, 0, 0));
    screenshot("wall-preview");
    click_world(DVEC3(2, 0, 0));
    AWAIT(count_of("part_count") == 1 + 42); /* 38 whole bricks and 4 halves */
    assert_actions_at_most("The wall", 6);
    assert_true(count_of("constraint_count") > 42);
    assert_true(fabs(part_position(41).y - 0.9) < 1e-6);
    screenshot("wall-built");
    press("Escape");
    assert_stands(42);
    screenshot("wall");
}

static void builds_an_array(void **state) {
    (void)state;
    start_empty();
    press("5");
    click_world(DVEC3(-2, 0, 0));
    run_action("array grid");
    fill("array/Rows", "2");
    fill("array/Layers", "2");
    point_at_world(DVEC3(2, 0.5, -2));
    screenshot("array-preview");
    click_world(DVEC3(2, 0.5, -2));
    AWAIT(count_of("part_count") == 1 + 24);
    assert_true(dvec3_distance(part_position(23), DVEC3(3, 1.5, -1)) < 1e-6);
    press("ctrl+z");
    AWAIT(count_of("part_count") == 2 && count_of("selected") == 1);

    run_action("array radial");
    point_at_world(DVEC3(0.5, 0, 0));
    screenshot("ring-preview");
    click_world(DVEC3(0.5, 0, 0));
    AWAIT(count_of("part_count") == 1 + 6);
    assert_true(dvec3_distance(part_position(3), DVEC3(3, 0.5, 0)) < 1e-6);
}

/* The hull is part 0, and parts 1 and 5 are the rear and front wheels of one side. */
static dvec3 tank_heading(void) {
    return dvec3_normalize(dvec3_reject(dvec3_sub(part_position(5), part_position(1)), DVEC3_UP));
}

static void builds_a_tank(void **state) {
    (void)state;
    start_empty();
    click("menu/Add", NULL);
    click("menu/Add/Part", NULL);
    click("menu/Add/Part/action", "Slab");
    click_world(DVEC3_ZERO);
    AWAIT(count_of("part_count") == 2);
    click("toolbar/Wheel", NULL);
    for (int axle = 0; axle < 3; axle++) {
        click_world(dvec3_add(part_position(0), DVEC3(1.25 * (axle - 1), 0.15, 0.75)));
        AWAIT(count_of("part_count") == 4 + 2 * axle);
    }
    click("menu/Add", NULL);
    click("menu/Add/Chain or track", NULL);
    click("menu/Add/Chain or track/action", "Track");
    click_world(dvec3_add(part_position(1), DVEC3(0, 0, 0.15)));
    click_world(dvec3_add(part_position(5), DVEC3(0, 0, 0.15)));
    screenshot("track-preview");
    press("Return");
    AWAIT(count_of("part_count") == 1 + 7 + 2 * 20);
    assert_actions_at_most("The tank", 25);
    screenshot("tank-built");

    press("Escape");
    dvec3 start = part_position(0);
    press("space");
    AWAIT(state_is("playing"));
    hold("a", true);
    AWAIT(tank_heading().z < -0.7);
    hold("a", false);
    assert_true(dvec3_distance(part_position(0), start) < 1); /* on the spot */
    screenshot("tank");
    dvec3 turned = part_position(0);
    hold("w", true);
    AWAIT(dvec3_dot(dvec3_sub(part_position(0), turned), tank_heading()) > 4);
    hold("w", false);
    assert_true(fabs(part_position(0).y - start.y) < 0.3);
    for (size_t shoe = 7; shoe < 7 + 2 * 20; shoe++)
        assert_true(dvec3_distance(part_position(shoe), part_position(0)) < 2.5);
}

static void builds_gears_and_a_chain(void **state) {
    (void)state;
    start_empty();
    run_action("gear with a motor");
    click_world(DVEC3(-1, 0, 1));
    AWAIT(count_of("part_count") == 2);
    fill("gear/Teeth", "32");
    dvec3 beside = dvec3_add(part_position(0), DVEC3(1.2, 0, 0));
    point_at_world(beside);
    screenshot("gear-preview");
    click_world(beside);
    AWAIT(count_of("part_count") == 3);
    assert_true(fabs(dvec3_distance(part_position(0), part_position(1)) - 0.06 * 24) < 1e-6);

    /* A chain that is tied to the second gear is wound in by it. */
    run_action("add chain or track chain");
    click_world(dvec3_add(part_position(1), DVEC3(0.7, 0.075, 0)));
    click_world(DVEC3(2.5, 0, 0));
    click_world(DVEC3(2.5, 0, -2));
    screenshot("chain-preview");
    press("Return");
    AWAIT(count_of("part_count") > 12);
    press("Escape");
    dvec3 start = part_position(2);
    press("space");
    AWAIT(dvec3_distance(part_position(2), start) > 0.5);
    screenshot("gears");
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(builds_a_wall),
        EDITOR_TEST(builds_an_array),
        EDITOR_TEST(builds_a_tank),
        EDITOR_TEST(builds_gears_and_a_chain),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
