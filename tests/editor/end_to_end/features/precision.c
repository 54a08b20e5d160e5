/* Measuring, snapping, aligning, locking, isolating, and the views that go with them. */
#include "driver.h"
#include "worlds.h"

#include "widgets/phrase.h"

#include <stdio.h>

#define assert_near(a, b) assert_true(dvec3_distance(a, b) <= 1e-4)

#define PAINT(part, color) "{\"part\": \"" part "\", \"material\": {\"color\": " color "}}"
#define PAINTED_WORLD(parts, constraints, entities)                                     \
    "{\"cairn\": 1, \"parts\": [" GROUND ", " parts "], \"constraints\": [" constraints \
    "], \"app\": {\"cairn.scene\": {\"entities\": [" EYE ", " entities "]}}}"

enum { CRATE, TABLE, POST };

static const char BENCH[] = PAINTED_WORLD(
    "{\"name\": \"crate\", " CUBE ", \"position\": [-3, 0.5, 2]}, "
    "{\"name\": \"table\", \"shape\": {\"type\": \"box\", \"size\": [3, 1.3, 2]}, "
    "\"position\": [1.6, 0.65, 0.1]}, "
    "{\"name\": \"post\", " CUBE ", \"position\": [-2.5, 0.5, -7]}",
    "",
    PAINT("crate", "[0.8, 0.02, 0.02]") ", " PAINT(
        "post",
        "[0.8, 0.02, 0.02]") ", "
                             "{\"name\": \"statue\", \"model\": {\"shape\": \"sphere\"}, "
                             "\"material\": {\"color\": "
                             "[0.8, 0.02, 0.02]}, \"transform\": {\"position\": [3, 3, 0]}}");

static const dvec3 ON_CRATE = {-3, 0.6, 2.5}, ON_TABLE = {2.2, 1.3, 0.5},
                   ON_STATUE = {3.2, 3.2, 0.3};

static void open_world(const char *text) {
    write_file("world.json", text);
    START_EDITOR("world.json");
    AWAIT(count_of("part_count") > 1);
}

static bool is_red_at(dvec3 place) {
    uint32_t color = color_at_world(place);
    return color >> 16 > 2 * (color & 0xFF);
}

static void measures_snaps_and_aligns(void **state) {
    (void)state;
    open_world(BENCH);
    press("m");
    click_world(DVEC3(0.14, 1.3, 1.06));
    click_world(DVEC3(3.06, 1.3, -0.8));
    AWAIT(shows("label", "3.6056 m"));
    screenshot("measure");

    press("2");
    click("Snap to", NULL);
    click("option", "Face centres");
    drag_in_world(ON_CRATE, ON_TABLE);
    assert_near(part_position(CRATE), DVEC3(1.6, 1.8, 0.1));
    screenshot("snap");

    press("1");
    click("row", "post");
    hold("ctrl", true);
    click("row", "crate");
    hold("ctrl", false);
    right_click("row", "crate");
    click("context/Align", NULL);
    screenshot("align");
    click("context/Align/action", "Tops");
    assert_near(part_position(POST), DVEC3(-2.5, 1.8, -7));
    press("ctrl+z");
    assert_near(part_position(POST), DVEC3(-2.5, 0.5, -7));

    /* From the front, the far post is as wide as the near crate, and both have their true size. */
    press("o");
    AWAIT(shows("orthographic/text", "Orthographic"));
    screenshot("orthographic");
    press("o");
    press("alt+3");
    assert_true(is_red_at(DVEC3(-2.93, 0.93, 0)) && !is_red_at(DVEC3(-3.1, 0.9, 0)));
    drag_in_world(DVEC3(-2.5, 0.5, 0), DVEC3(-1.5, 2.5, 0));
    assert_near(part_position(POST), DVEC3(-1.5, 2.5, -7));
    screenshot("front");
}

static void locks_hides_and_isolates_from_the_context_menu(void **state) {
    (void)state;
    open_world(BENCH);
    dvec3 eye = camera_position();
    right_drag_in_world(ON_TABLE, dvec3_add(ON_TABLE, DVEC3(0.3, 0, 0)));
    assert_true(dvec3_distance(camera_position(), eye) > 0.1);
    assert_false(shows("context/action", NULL));

    right_click_world(ON_CRATE);
    AWAIT(count_of("selected") == 1 && shows("context/action", "Lock"));
    screenshot("context");
    click("context/action", "Lock");
    AWAIT(shows("lock", "Locked"));
    press("Delete");
    AWAIT(log_says("\"crate\" is locked"));
    drag_in_world(ON_CRATE, DVEC3(-1, 0.6, 2.5));
    assert_near(part_position(CRATE), DVEC3(-3, 0.5, 2));
    click_world(ON_CRATE);
    assert_int_equal(count_of("selected"), 0);
    press("ctrl+s");
    AWAIT(!count_of("dirty"));
    assert_true(file_has("world.json", "\"locked\""));

    click_world(ON_TABLE);
    press("ctrl+h");
    AWAIT(shows("eye", "Hidden"));
    click_world(ON_TABLE);
    assert_int_equal(count_of("selected"), 0);
    screenshot("marks");
    click("eye", "Hidden");
    click_world(ON_TABLE);
    assert_int_equal(count_of("selected"), 1);

    phrase hash = phrase_of("%s", word_of("hash"));
    assert_true(is_red_at(ON_CRATE) && is_red_at(ON_STATUE));
    press("i");
    assert_false(is_red_at(ON_CRATE) || is_red_at(ON_STATUE));
    assert_string_equal(word_of("undo"), "Show");
    assert_string_equal(word_of("hash"), hash.text);
    press("ctrl+c");

    /* A paste from the menu lands where the menu was opened. */
    right_click_world(DVEC3(1, 0, 4));
    screenshot("isolated");
    click("context/action", "Paste");
    AWAIT(count_of("part_count") == 5);
    assert_true(dvec3_distance(part_position(POST + 1), DVEC3(1, 0.65, 4)) < 0.3);
    press("i");
    assert_true(is_red_at(ON_STATUE));
}

static void shows_trails_and_loads(void **state) {
    (void)state;
    open_world(WORLD("{\"name\": \"shot\", \"shape\": {\"type\": \"sphere\", \"radius\": 0.2}, "
                     "\"position\": [-4, 1, 0], \"velocity\": [3, 7, 0]}, "
                     "{\"name\": \"upper\", " CUBE ", \"mass\": 80, \"position\": [3, 3.5, 0]}, "
                     "{\"name\": \"lower\", " CUBE ", \"mass\": 20, \"position\": [3, 1, 0]}, "
                     "{\"name\": \"arm\", " CUBE ", \"mass\": 50, \"position\": [0.5, 1.5, 2]}",
                     "{\"type\": \"rod\", \"b\": \"upper\", \"at_a\": [3, 5.5, 0]}, "
                     "{\"type\": \"rod\", \"a\": \"upper\", \"b\": \"lower\"}, "
                     "{\"type\": \"hinge\", \"b\": \"arm\", \"at\": [0.5, 2.5, 2]}"));
    right_click("row", "shot");
    click("context/action", "Motion trail");
    run_action("joints load force");
    AWAIT(shows("legend/note", "Play to see it."));
    press_times("F10", 60);
    AWAIT(count_of("step") == 60 && shows("legend/top", "1 kN"));
    screenshot("gauges");
    assert_true(is_red_at(DVEC3(3, 4.7, 0)));
    assert_false(is_red_at(DVEC3(3, 2.3, 0)));

    /* The trail is still there once the shot is back at its start. */
    dvec3 passed = part_position(0);
    press("F8");
    AWAIT(state_is("stopped"));
    uint32_t with_trail = color_at_world(passed);
    run_action("clear the motion trails");
    assert_int_not_equal(color_at_world(passed), with_trail);
}

static void adds_a_camera_that_keeps_the_view(void **state) {
    (void)state;
    write_file("world.json", "{\"cairn\": 1, \"parts\": [{" CUBE "}]}");
    START_EDITOR("world.json");
    run_action("add camera");
    press("ctrl+s");
    AWAIT(!count_of("dirty") && file_has("world.json", "\"camera\""));
    assert_true(file_has("world.json", "\"fov\": 0.8"));
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(measures_snaps_and_aligns),
        EDITOR_TEST(locks_hides_and_isolates_from_the_context_menu),
        EDITOR_TEST(shows_trails_and_loads),
        EDITOR_TEST(adds_a_camera_that_keeps_the_view),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
