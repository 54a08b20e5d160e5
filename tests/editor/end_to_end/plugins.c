/* Tools and panels that come from plugins. */
#include "processes.h"
#include "scenarios.h"

#define TRAP "%s %n ###a"

static void drag_row(void) {
    point_at_world(DVEC3(-2, 0, 3));
    hold_button(true);
    point_at_world(DVEC3(-1, 0, 3));
    point_at_world(DVEC3(0.7, 0, 3));
    AWAIT(count_of("part_count") == 2 + 5);
}

static void use_the_example(void) {
    press("j");
    AWAIT(shows_part("status/hint", "row of dominoes"));
    drag_row();
    press("Escape");
    hold_button(false);
    AWAIT(count_of("part_count") == 2 && !*word_of("undo"));
    drag_row();
    hold_button(false);
    assert_string_equal(word_of("undo"), "Lay dominoes");

    click("bottom/Dominoes", NULL);
    drag_within("rows/number", 0.2, 0.4);
    AWAIT(!strcmp(word_of("undo"), "Weigh a domino"));
    press("ctrl+z");
    AWAIT(!strcmp(word_of("undo"), "Lay dominoes"));
    click("rows/button", "Topple");
    AWAIT(shows("rows/reading", "5"));
    press("F8");
    AWAIT(shows("rows/reading", "0"));
    press("ctrl+z");
    AWAIT(count_of("part_count") == 2 && !*word_of("undo"));
    click("bottom/Dominoes", NULL);
}

static void use_the_awkward_one(void) {
    assert_true(log_says("gets no shortcut") && log_says("another panel has that title"));
    press("space");
    AWAIT(state_is("playing"));
    click("toolbar/Stop", NULL);
    AWAIT(state_is("stopped"));
    run_action("tools stop");
    AWAIT(shows("status/hint", TRAP));
    click_world(DVEC3(0, 3, 0.5));

    click("right/" TRAP, NULL);
    AWAIT(shows("rows/heading", TRAP) && shows("rows/field", "bob"));
    click("rows/button", "two###a");
    click("rows/checkbox", NULL);
    click("rows/choice", NULL);
    click("option", TRAP);
    AWAIT(shows("rows/reading", "1110"));
    fill("rows/field", "edited");
    AWAIT(shows("rows/row", "edited") && !strcmp(word_of("undo"), TRAP));
}

void takes_tools_and_panels_from_plugins(void **state) {
    (void)state;
    write_file("bob.json", BOB_WORLD);
    assert_false(process_run((const char *[]){"install", "-D", EXAMPLE_PLUGIN_PATH,
                                              "cairn/editor-plugins/dominoes.so", NULL},
                             NULL));
    write_file("cairn/editor-plugins/broken.so", "not a library");
    START_EDITOR("bob.json", "--plugin", AWKWARD_PLUGIN_PATH);
    assert_true(log_says("broken.so"));
    use_the_example();
    use_the_awkward_one();

    click_last("rows/button", "Crash");
    AWAIT(log_says("Editor plugins are left out") && shows("rows/row", "edited"));
    assert_false(shows("bottom/Dominoes", NULL));
}
