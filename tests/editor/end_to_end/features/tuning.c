/* Changing a machine while it runs, and keeping the change. */
#include "driver.h"
#include "worlds.h"

static void keeps_a_mass_that_was_changed_in_a_run(void **state) {
    (void)state;
    write_file("pendulum.json", PENDULUM_WORLD);
    START_EDITOR("pendulum.json");
    dvec3 start = part_position(1);
    click("rows/row", "lower");
    press("space");
    AWAIT(part_position(1).y < start.y - 1);
    fill("mass/value", "25");
    press("F8");
    AWAIT(shows("question/Keep the changes", NULL));
    screenshot("tuning");
    click("question/Keep the changes", NULL);
    AWAIT(state_is("stopped") && shows("mass/value", "25") && count_of("dirty"));
    assert_true(dvec3_distance(part_position(1), start) == 0);
    press("ctrl+z");
    AWAIT(!shows("mass/value", "25") && !count_of("dirty"));
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(keeps_a_mass_that_was_changed_in_a_run),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
