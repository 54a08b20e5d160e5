/* The window itself: what it draws, and when it may close. */
#include "scenarios.h"

#include <stdlib.h>
#include <unistd.h>

void passes_vulkan_validation(void **state) {
    (void)state;
    static const char *const tabs[] = {"left/Resources", "right/Environment", "right/Layers",
                                       "bottom/Script",  "bottom/Plots",      "bottom/Profiler",
                                       "bottom/Log",     "bottom/Plugins"};
    setenv("CAIRN_VULKAN_VALIDATION", "1", 1);
    START_EDITOR(NULL);
    click("start/Continue", NULL);
    assert_true(count_of("part_count") > 10);
    click_world(part_position(0));
    run_action("overlays contacts");
    press("F5");
    AWAIT(count_of("step") > 5);
    press("F5");
    for (size_t i = 0; i < sizeof tabs / sizeof *tabs; i++)
        click(tabs[i], NULL);

    press("F12");
    choose_file("picture");
    AWAIT(log_says("picture.png"));
    assert_int_equal(access("picture.png", R_OK), 0);
    run_action("quality medium");
    run_action("larger text");
    resize_window(1000, 640);
    press_last("ctrl+q");
    editor_await_exit();
    assert_false(editor_printed("Vulkan validation") || editor_printed("The renderer failed"));
}

void keeps_unsaved_work(void **state) {
    (void)state;
    write_file("machine.json", MACHINE_WORLD);
    write_file("broken.json", "{\"cairn\": 1, \"prats\": []}");
    START_EDITOR("machine.json");
    click("rows/row", "arm");
    fill("Properties/name", "edited");

    press("ctrl+q");
    click("question/Cancel", NULL);
    press("ctrl+o");
    choose_file("broken.json");
    click("question/Discard", NULL);
    AWAIT(shows_part("notice", "prats"));
    assert_true(shows("rows/row", "edited") && count_of("dirty"));

    editor_kill();
    START_EDITOR(NULL);
    click("question/Recover", NULL);
    AWAIT(shows("rows/row", "edited") && count_of("dirty"));
    press("ctrl+n");
    click("question/Save", NULL);
    AWAIT(count_of("part_count") == 1);
    assert_true(file_has("machine.json", "edited"));
}

void draws_nothing_while_idle(void **state) {
    (void)state;
    write_file("pendulum.json", PENDULUM_WORLD);
    START_EDITOR("pendulum.json");
    press("F5");
    AWAIT(count_of("step") > 5);
    press("F5");
    AWAIT(state_is("paused"));
    AWAIT(seconds_since_last_frame() > 3);
}
