/* The shelf, in the real window. */
#include "driver.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_red(uint32_t color) {
    return (color >> 16) > 2 * (color >> 8 & 0xFF);
}

static dvec3 side_of_box(size_t index) {
    return dvec3_add(part_position(index), DVEC3(-0.2, -0.2, 0.5));
}

static void open_the_shelf(void) {
    START_EDITOR(NULL);
    click("start/New world", NULL);
    AWAIT(count_of("part_count") == 1);
    run_action("window shelf");
}

/* A box with a piston on it becomes a prefab, and then one of the user's own. */
static void builds_from_the_shelf(void **state) {
    (void)state;
    open_the_shelf();
    take_action_count();
    click("Materials/tile", "Wood");
    click_world(DVEC3_ZERO);
    AWAIT(count_of("part_count") == 2);
    click("Ready parts/tile", "Piston");
    click_world(dvec3_add(part_position(0), DVEC3(0, 0.5, 0)));
    AWAIT(count_of("part_count") == 4 && count_of("constraint_count") == 2);
    print_message("A wooden box with a piston took %d actions.\n", take_action_count());
    point_at_world(DVEC3(2, 0, -2));
    screenshot("shelf");

    press("ctrl+a");
    click("Make a prefab", NULL);
    click("Prefabs/tile", "box prefab");
    click_world(DVEC3(-2, 0, 2));
    AWAIT(count_of("part_count") == 7 && shows("prefab/state", "A copy of box prefab"));
    print_message("A prefab and its copy took %d.\n", take_action_count());
    press("1");
    click_world(side_of_box(0));
    AWAIT(shows("prefab/state", "The source of box prefab"));
    assert_false(is_red(color_at_world(side_of_box(3))));
    click("Materials/tile", "Plastic");
    screenshot("prefab");
    AWAIT(is_red(color_at_world(side_of_box(3))));
    press("ctrl+z");
    AWAIT(!is_red(color_at_world(side_of_box(3))) && !is_red(color_at_world(side_of_box(0))));

    click("prefab/Select all", NULL);
    click("Keep…", NULL);
    type_text("a/lift\r");
    screenshot("keep");
    assert_true(shows("keep/name", NULL));
    fill("keep/name", "Lift");
    AWAIT(log_says("Lift is on the shelf"));
    click("Materials/section", NULL);
    click("Ready parts/tile", "Lift");
    click_world(DVEC3(2, 0, -2));
    AWAIT(count_of("part_count") == 10);

    click("toolbar/Play", NULL);
    AWAIT(state_is("playing"));
    hold("e", true);
    for (size_t head = 2; head < 9; head += 3)
        AWAIT(part_position(head).y > 2.4);
    screenshot("pistons");
    hold("e", false);
}

static void names_a_damaged_file_and_removes_it(void **state) {
    char path[4096];
    (void)state;
    open_the_shelf();
    press("5");
    click_world(DVEC3_ZERO);
    run_action("put on the shelf");
    type_text("Mine");
    click("keep/As a material", NULL);
    AWAIT(shows("Materials/tile", "Mine"));

    snprintf(path, sizeof path, "%s/cairn/shelf/materials/torn.json", getenv("XDG_DATA_HOME"));
    write_file(path, "{\"cairn\": 1, \"parts\": [{\"sha");
    run_action("window tree");
    run_action("window shelf");
    AWAIT(log_says("torn.json") && shows("damaged", "torn.json is damaged"));
    assert_false(shows("Materials/tile", "torn"));
    screenshot("damaged");

    right_click("Materials/tile", "Mine");
    click("question/Remove", NULL);
    AWAIT(!shows("Materials/tile", "Mine") && shows("Materials/tile", "Wood"));
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(builds_from_the_shelf),
        EDITOR_TEST(names_a_damaged_file_and_removes_it),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
