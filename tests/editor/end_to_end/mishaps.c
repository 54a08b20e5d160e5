/* Settings, windows and graphics devices that go wrong, and must not end the editor. */
#include "scenarios.h"
#include "widgets/phrase.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SETTINGS "cairn/editor.json"

static void write_settings(const char *text) {
    mkdir("cairn", 0700);
    write_file(SETTINGS, text);
}

static void start_on_machine(void) {
    write_file("machine.json", MACHINE_WORLD);
    START_EDITOR("machine.json");
}

static void quit(void) {
    press_last("ctrl+q");
    editor_await_exit();
}

static void rename_arm(void) {
    click("rows/row", "arm");
    fill("Properties/name", "edited");
    AWAIT(count_of("dirty"));
}

/* By the screen itself. The ground is far brighter than the panels, or than no picture. */
static bool ground_is_drawn(void) {
    return (view_color(0.05, 0.6) >> 8 & 0xFF) > 0x50;
}

void starts_at_any_scale(void **state) {
    (void)state;
    start_on_machine();
    press_times("ctrl+minus", 4);
    AWAIT(count_of("scale_percent") == 70);
    quit();

    setenv("CAIRN_SCALE", "0.75", 1);
    write_settings("{\"zoom\": 0.7, \"width\": 2000, \"height\": 1000}");
    start_on_machine();
    assert_in_range(count_of("scale_percent"), 52, 53);
    quit();

    setenv("CAIRN_SCALE", "3", 1);
    write_settings("{\"zoom\": 3}");
    start_on_machine();
    assert_int_equal(count_of("scale_percent"), 225); /* the most that leaves the window of use */
    resize_window(3000, 2000);
    AWAIT(count_of("scale_percent") == 600);
    quit();
    assert_false(editor_printed("The renderer failed"));
}

void starts_on_any_settings(void **state) {
    static const char *const settings[] = {
        "{\"zoom\": 0.", "[1, null]",
        "{\"zoom\": -1e300, \"width\": 1e300, \"height\": 1e300, \"quality\": -1e300, "
        "\"recent\": [7, \"\", \"/\", \"/no/such\"], \"left\": {\"panel\": \"Log\", \"size\": -5}, "
        "\"right\": [], \"bottom\": {\"panel\": \"\", \"size\": 1e300}}"};
    (void)state;
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        write_settings(settings[i]);
        start_on_machine();
        click("rows/row", "arm");
        quit();
    }

    assert_int_equal(unlink(SETTINGS), 0);
    assert_int_equal(mkdir(SETTINGS, 0700), 0);
    start_on_machine();
    AWAIT(log_says("Using the default settings"));
}

void draws_a_window_of_any_size(void **state) {
    (void)state;
    start_on_machine();
    resize_window(8200, 400);
    AWAIT(ground_is_drawn());
    assert_false(editor_printed("The renderer failed"));

    resize_window(8, 8);
    resize_window(1280, 720);
    AWAIT(ground_is_drawn());
    rename_arm();
}

static void use_faulty_gpu(void) {
    write_file(
        "faulty_gpu.json",
        "{\"file_format_version\": \"1.1.0\", \"layer\": {\"name\": \"VK_LAYER_CAIRN_faulty\", "
        "\"type\": \"GLOBAL\", \"library_path\": \"" FAULTY_GPU_PATH "\", "
        "\"api_version\": \"1.3.0\", \"implementation_version\": \"1\", "
        "\"description\": \"Fails on demand\"}}");
    setenv("VK_LAYER_PATH", "./faulty_gpu.json", 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_CAIRN_faulty", 1);
}

void outlives_its_graphics_device(void **state) {
    (void)state;
    use_faulty_gpu();
    write_file("gpu-twins", "");
    start_on_machine();
    rename_arm();
    assert_false(editor_printed("The renderer failed"));

    write_file("gpu-reset", "");
    press("F5");
    AWAIT(shows_part("notice", "the graphics device was lost") && count_of("step") > 10);
    AWAIT(ground_is_drawn());
    assert_true(state_is("playing"));
    press("F8");
    assert_string_equal(word_of("undo"), "Rename");
}

void asks_less_of_a_failing_renderer(void **state) {
    (void)state;
    use_faulty_gpu();
    write_file("gpu-small", "");
    write_settings("{\"quality\": 3}");
    start_on_machine();
    AWAIT(shows_part("notice", "at low quality") && ground_is_drawn());

    write_file("gpu-tiny", "");
    resize_window(1200, 700);
    AWAIT(shows_part("graphics/text", "The 3D view cannot be drawn") && !ground_is_drawn());
    rename_arm();

    assert_int_equal(unlink("gpu-tiny"), 0);
    run_action("quality low");
    AWAIT(!shows("graphics/text", NULL) && ground_is_drawn());
}

void keeps_work_with_no_renderer(void **state) {
    (void)state;
    use_faulty_gpu();
    write_file("gpu-absent", "");
    start_on_machine();
    AWAIT(strstr(word_of("title"), "Ctrl+S still saves"));
    assert_int_equal(unlink("gpu-absent"), 0);
    AWAIT(log_says("The renderer works again") && ground_is_drawn());
    assert_false(shows_part("notice", "failed"));
    rename_arm();
    click("bottom/Profiler", NULL); /* it asks the renderer for its figures */

    write_file("gpu-absent", "");
    press("ctrl+s");
    AWAIT(file_has("machine.json", "edited") && strstr(word_of("title"), "Ctrl+S still saves"));

    press("ctrl+z");
    press_last("ctrl+q");
    editor_await_status(1);
    assert_int_equal(unlink("gpu-absent"), 0);
    START_EDITOR(NULL);
    click("question/Recover", NULL);
    AWAIT(shows("rows/row", "arm"));
}
