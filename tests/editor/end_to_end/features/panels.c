/* What the panels and notices show is what a user would take them to mean. */
#include "driver.h"
#include "worlds.h"

/* A crate with a script that misspells its name, a ramp, and a tooth whose model is lopsided. */
static const char YARD_WORLD[] =
    "{\"cairn\": 1, \"parts\": [" GROUND ", {\"name\": \"crate\", " CUBE
    ", \"position\": [-3, 0.5, 0]}, "
    "{\"name\": \"tooth\", " CUBE ", \"position\": [2, 0.5, 3]}, "
    "{\"name\": \"ramp\", \"layer\": \"terrain\", \"shape\": {\"type\": \"mesh\", "
    "\"vertices\": [[-1, 0, 0], [1, 0, 0], [0, 1, -2]], \"triangles\": [[0, 1, 2]]}}], "
    "\"app\": {\"cairn.scene\": {\"entities\": [" EYE ", "
    "{\"name\": \"brain\", \"scripts\": [{\"source\": \"function on_step() "
    "world.part('crat'):mass() end\"}]}, "
    "{\"part\": \"tooth\", \"model\": {\"shape\": \"wedge\"}, \"material\": {\"color\": [1, 0, 0], "
    "\"unlit\": true}, "
    "\"transform\": {\"rotation\": [0, 0.7071068, 0, 0.7071068]}}]}}}";

static bool is_red(uint32_t color) {
    return color >> 16 > 200 && (color >> 8 & 0xFF) < 60;
}

static void mend_the_script_by_renaming(void) {
    press("space");
    AWAIT(shows_part("notice", "did you mean \"crate\"?"));
    screenshot("misspelt-part");
    press("F8");
    click("rows/row", "crate");
    assert_true(shows_part("notice", "was stopped"));
    fill("Properties/name", "crat");
    press("space");
    AWAIT(state_is("playing") && count_of("step") > 2);
    assert_false(shows_part("notice", "was stopped"));
    press("F8");
}

/* The picker starts at the colour of the swatch. */
static void pick_a_colour(void) {
    uint32_t before = color_at_world(DVEC3(-3, 0.5, 0.5));
    click("color/swatch", "#55AAA6");
    screenshot("picker");
    press("Escape");
    click("physics/section", NULL);
    click("entity/+ Material", NULL);
    AWAIT(!strcmp(word_of("undo"), "Set material"));
    assert_int_equal(color_at_world(DVEC3(-3, 0.5, 0.5)), before);
}

static void edit_the_ramp(void) {
    click("rows/row", "ramp");
    assert_true(shows("vertices/value", "3 rows"));
    click("vertices/value", NULL);
    fill("row 2/1", "3");
    AWAIT(shows("row 2/1", "3") && !strcmp(word_of("undo"), "Set shape"));
    screenshot("vertices");
    click("+ Row", NULL);
    AWAIT(shows("vertices/value", "4 rows"));
    press("Escape");
}

static void mirror_the_tooth(void) {
    click("rows/row", "tooth");
    assert_true(shows("transform/position/label", "Offset, m"));
    screenshot("look");
    press("ctrl+m");
    AWAIT(count_of("part_count") == 5);
    /* It is high on the side nearer to the mirror, and so is its image. */
    for (int side = -1; side <= 1; side += 2) {
        assert_true(is_red(color_at_world(DVEC3(1.65 * side, 0.6, 3.5))));
        assert_false(is_red(color_at_world(DVEC3(2.45 * side, 0.95, 3))));
    }
    press("ctrl+z");
    assert_true(shows("Properties/name", "tooth"));
    press("ctrl+g");
    AWAIT(shows("Properties/name", "group"));
    fill("transform/position/y", "2");
    assert_float_equal(part_position(1).y, 2, 1e-6);
    screenshot("group");
}

static void panels_mean_what_they_show(void **state) {
    (void)state;
    write_file("yard.json", YARD_WORLD);
    START_EDITOR("yard.json");
    mend_the_script_by_renaming();
    pick_a_colour();
    edit_the_ramp();
    mirror_the_tooth();
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(panels_mean_what_they_show),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
