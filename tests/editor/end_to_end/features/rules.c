/* Machines and games that are built from an empty world with rules, and then played. */
#include "driver.h"

static void start_empty(void) {
    START_EDITOR(NULL);
    click("start/New world", NULL);
    AWAIT(count_of("part_count") == 1);
    take_action_count();
}

static void choose(const char *list, const char *option) {
    click(list, NULL);
    click("option", option);
}

static void place_at(dvec3 point) {
    int64_t before = count_of("part_count");
    click_world(point);
    AWAIT(count_of("part_count") == before + 1);
}

/* The list of triggers is open, and that of actions opens by itself. */
static void finish_rule(const char *trigger, const char *action) {
    click("option", trigger);
    click("option", action);
}

/* The moving parts of the catapult. */
enum { POST, ARM, BALL };

static void build_catapult(void) {
    press("5");
    fill("Size", "2.5");
    place_at(DVEC3(0, 0, -2));
    fill("Size", "1");
    choose("Shape", "Slab");
    choose("Join", "Hinge");
    place_at(DVEC3(0, 1.75, -0.75));
    const dvec3 arm = part_position(ARM);

    run_action("add constraint spring");
    click_world(dvec3_add(arm, DVEC3(1.5, 0, 0.75)));
    click_world(DVEC3(1, 0.25, -0.75));
    AWAIT(count_of("constraint_count") == 2);

    run_action("add part sphere");
    choose("Join", "Attach");
    place_at(dvec3_add(arm, DVEC3(-1.5, 0.25, 0.25)));

    press("ctrl+r");
    screenshot("triggers");
    finish_rule("A key is pressed", "Drive a motor or a force");
    fill("do/value/value", "-0.9");
    choose("do/add", "Wait");
    choose("do/add", "Let a motor run free");
    click("Rules/new", NULL);
    finish_rule("A joint turns to an angle", "Release a joint");
    fill("when/angle/value", "10");
}

static void builds_a_catapult_that_winds_and_releases(void **state) {
    (void)state;
    start_empty();
    build_catapult();
    int actions = take_action_count();
    print_message("A catapult takes %d actions.\n", actions);
    screenshot("catapult");
    assert_true(actions <= 30);

    const dvec3 start = part_position(BALL);
    click("toolbar/Play", NULL);
    AWAIT(count_of("step") > 30);
    assert_int_equal(count_of("constraint_count"), 3);
    press("w");
    AWAIT(count_of("constraint_count") == 2);
    AWAIT(part_position(BALL).x > start.x + 8 && part_position(BALL).y < 0.6);
    screenshot("catapult thrown");
    assert_false(log_says("does nothing"));
    assert_true(fabs(part_position(POST).x) < 0.5);
}

/* W drops a ball into a box. Each ball that arrives scores, and three win. */
static void build_game(void) {
    press("5");
    place_at(DVEC3_ZERO);
    press("ctrl+r");
    finish_rule("A part enters a sensor", "Remove a part");
    choose("do/add", "Count");
    choose("do/add", "Show a message");
    fill("do/text/value", "Goals: {score}");

    choose("Shape", "Sphere");
    place_at(DVEC3(0, 0, 2));
    fill("position/z", "0");
    fill("position/y", "2");
    click("Rules/new", NULL);
    finish_rule("A key is pressed", "Spawn a copy of a part");
    click("Rules/new", NULL);
    finish_rule("A counter reaches a value", "Show a message");
    click("do/text/value", "Score: {score}");
    press("ctrl+a");
    type_text("You win!\r");
    AWAIT(shows("do/text/value", "You win!"));
}

static void builds_a_game_that_is_won(void **state) {
    (void)state;
    start_empty();
    build_game();
    print_message("A scoring game takes %d actions.\n", take_action_count());

    click("toolbar/Play", NULL);
    click("rows/row", "message");
    AWAIT(shows("content/value", "Goals: 1") && count_of("part_count") == 2);
    press("w");
    AWAIT(shows("content/value", "Goals: 2"));
    press("w");
    AWAIT(shows("content/value", "You win!"));
    screenshot("game");
    click("toolbar/Stop", NULL);
    AWAIT(state_is("stopped") && count_of("part_count") == 3 && !shows("rows/row", "message"));

    assert_false(shows_part("Rules/summary", "cannot work"));
    click("rows/row", "box");
    press("Delete");
    AWAIT(shows("Rules/summary", "1 rule cannot work."));
    click("rows/row", "rule");
    AWAIT(shows_part("problem", "the world has no part \"box\""));
    screenshot("marked");
    press("ctrl+z");
    AWAIT(count_of("part_count") == 3 && !shows("problem", NULL));
}

static void edits_every_part_of_a_sentence(void **state) {
    (void)state;
    write_file("ruled.json",
               "{\"cairn\": 1, \"parts\": ["
               "{\"name\": \"%s ##a\", \"shape\": {\"type\": \"sphere\", \"radius\": 1}}],"
               "\"app\": {\"cairn.scene\": {\"entities\": [{\"name\": \"kick\", \"rule\": {"
               "\"when\": {\"type\": \"key\", \"key\": \"w\"}, \"do\": [{\"type\": \"wait\"},"
               "{\"type\": \"launch\"}, {\"type\": \"paint\"}]}}]}}}");
    START_EDITOR("ruled.json");
    click("rows/row", "kick");
    click("when/key/value", NULL);
    press("j");
    choose("when/is", "released");
    click("do/part", "it");
    screenshot("targets");
    click("candidates/row", "%s ##a");
    fill("do/velocity/x", "7");
    click("do/kind", "and");
    click("raise", NULL);
    click("do/kind", "and");
    click("remove", NULL);
    click("once", NULL);
    AWAIT(shows_part("problem", "\"it\" is nothing"));
    choose("do/add", "Remove a part");
    screenshot("sentence");
    press("ctrl+s");
    AWAIT(!count_of("dirty"));
    assert_true(file_has("ruled.json",
                         "{\"when\": {\"type\": \"key\", \"key\": \"j\", \"is\": \"released\"}, "
                         "\"do\": [{\"type\": \"launch\", \"part\": \"%s ##a\", \"velocity\": "
                         "[7, 5, 0]}, {\"type\": \"paint\"}, {\"type\": \"remove\", "
                         "\"part\": \"%s ##a\"}], \"once\": true}"));
    click("rules/close", NULL);
    AWAIT(!shows("rows/row", "kick"));
}

static void the_tree_marks_a_rule_whose_target_is_gone(void **state) {
    (void)state;
    write_file("ruled.json",
               "{\"cairn\": 1, \"parts\": ["
               "{\"name\": \"ball\", \"shape\": {\"type\": \"sphere\", \"radius\": 1}}],"
               "\"app\": {\"cairn.scene\": {\"entities\": [{\"name\": \"group\"},"
               "{\"name\": \"kick\", \"rule\": {\"when\": {\"type\": \"start\"},"
               "\"do\": [{\"type\": \"launch\", \"part\": \"ball\"}]}}]}}}");
    START_EDITOR("ruled.json");
    click("rows/row", "group");
    AWAIT(shows("+ Light", NULL));
    assert_false(shows("+ Rule", NULL)); /* an empty rule would be refused */
    click("rows/row", "ball");
    press("Delete");
    AWAIT(shows_part("rows/fault", "ball"));
    screenshot("fault");
    press("ctrl+z");
    AWAIT(!shows("rows/fault", NULL));
    right_click("rows/row", "ball");
    click("context/Array", NULL);
    screenshot("array");
    click("context/Array/action", "Grid");
    AWAIT(shows("options/array/Rows", NULL));
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(builds_a_catapult_that_winds_and_releases),
        EDITOR_TEST(builds_a_game_that_is_won),
        EDITOR_TEST(edits_every_part_of_a_sentence),
        EDITOR_TEST(the_tree_marks_a_rule_whose_target_is_gone),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
