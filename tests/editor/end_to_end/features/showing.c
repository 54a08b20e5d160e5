/* Videos, replays and the play view, in the real window. */
#include "driver.h"
#include "processes.h"
#include "widgets/phrase.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A red ball that swings, a fan that W turns, and a count of seconds on the screen. */
static const char WORLD[] =
    "{\"cairn\": 1, \"parts\": ["
    " {\"name\": \"ground\", \"layer\": \"terrain\", \"shape\": {\"type\": \"plane\"}},"
    " {\"name\": \"bob\", \"shape\": {\"type\": \"sphere\", \"radius\": 0.4}, \"position\": [2, 3, "
    "0]},"
    " {\"name\": \"fan\", \"shape\": {\"type\": \"box\", \"size\": [2, 0.2, 0.2]}, \"position\": "
    "[-3, 1, 0]}],"
    "\"constraints\": [{\"type\": \"rod\", \"b\": \"bob\", \"at_a\": [0, 3.5, 0]},"
    " {\"name\": \"axle\", \"type\": \"hinge\", \"b\": \"fan\", \"motor\": {\"speed\": 0}}],"
    "\"app\": {\"cairn.scene\": {\"entities\": ["
    " {\"camera\": {\"position\": [0, 3, 8], \"target\": [0, 1.5, 0]}},"
    " {\"part\": \"bob\", \"material\": {\"color\": [0.9, 0.1, 0.1]},"
    "  \"bindings\": [{\"key\": \"w\", \"constraint\": \"axle\", \"property\": \"motor.speed\"}]},"
    " {\"rule\": {\"when\": {\"type\": \"every\", \"seconds\": 0.25}, \"do\": [{\"type\": "
    "\"count\"},"
    "  {\"type\": \"show\", \"text\": \"Score: {score}\"}]}}]}}}";

static bool exists(const char *path) {
    return !access(path, F_OK);
}

/* Drawing is in software, so the quality is low, and the window small unless it is to be looked at.
 * `option` may be NULL. */
static void start(const char *option) {
    mkdir("cairn", 0777);
    write_file("cairn/editor.json", "{\"quality\": 1}");
    write_file("swing.json", WORLD);
    START_EDITOR("swing.json", option);
    if (!getenv("CAIRN_SCREENSHOTS"))
        resize_window(800, 500);
}

static void start_and_step(int64_t steps) {
    start(NULL);
    press_times("Right", steps);
    AWAIT(count_of("step") == steps);
}

static void choose(const char *row, const char *option) {
    click(phrase_of("%s/choice", row).text, NULL);
    click("option", option);
}

static void exports_a_video_and_cancels_another(void **state) {
    (void)state;
    start_and_step(20);
    run_action("export a video");
    choose("Size", "320 × 180");
    screenshot("video-dialog");
    press("Return");
    choose_file("-i concat:swing");
    AWAIT(log_says("Saved"));
    assert_int_equal(
        process_run((const char *[]){"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                                     "stream=codec_name,width,height,r_frame_rate,nb_read_frames",
                                     "-of", "csv", "./-i concat:swing.mp4", NULL},
                    "probe.txt"),
        0);
    assert_true(file_has("probe.txt", "stream,h264,320,180,30/1,11"));
    assert_true(file_has("probe.txt", "stream,aac"));

    run_action("export a video");
    choose("Size", "1920 × 1080");
    choose("Speed", "10%");
    press("Return");
    choose_file("long");
    AWAIT(shows_part("export/progress", "Drawing long.mp4"));
    press("Right"); /* the editor and its world go on meanwhile */
    AWAIT(count_of("step") == 21);
    screenshot("video-progress");
    click("export/Cancel", NULL);
    AWAIT(log_says("cancelled") && !shows("export/progress", NULL));
    assert_false(exists("long.mp4"));
}

static void saves_scrubs_and_takes_over_a_replay(void **state) {
    (void)state;
    start_and_step(30);
    phrase hash = phrase_of("%s", word_of("hash"));
    dvec3 place = part_position(0);
    press("F5");
    AWAIT(count_of("step") > 70);
    run_action("save a replay");
    choose_file("swing");
    AWAIT(log_says("Saved") && exists("swing.replay"));
    int64_t last = count_of("step");

    press("ctrl+o");
    choose_file("swing.replay");
    AWAIT(shows("timeline/Take over", NULL) && !shows("rows/row", NULL));
    AWAIT(state_is("paused") && count_of("step") == last);
    drag_within("timeline/track", 0.95, 30.0 / (double)last);
    AWAIT(llabs(count_of("step") - 30) < 5);
    while (count_of("step") != 30) {
        int64_t from = count_of("step");
        press(from < 30 ? "Right" : "Left");
        AWAIT(count_of("step") != from);
    }
    assert_true(dvec3_distance(part_position(0), place) < 1e-4);
    screenshot("replay");

    click("timeline/Take over", NULL);
    AWAIT(log_says("exactly as it was") && state_is("playing"));
    screenshot("replay-taken-over");
    press("Escape");
    AWAIT(state_is("paused") && shows("rows/row", "bob"));
    press("Home");
    AWAIT(count_of("step") == 30);
    assert_string_equal(word_of("hash"), hash.text);

    run_action("back to the replay");
    AWAIT(shows("timeline/Take over", NULL));
    screenshot("replay-in-editor");
}

static void opens_straight_into_play(void **state) {
    (void)state;
    start("--play");
    AWAIT(state_is("playing") && shows("stage/Editor (Esc)", NULL) && count_of("step") > 20);
    assert_false(shows("rows/row", NULL) || shows("timeline/track", NULL));
    right_click_world(DVEC3(-3, 1, 0));
    press("ctrl+a");
    press("ctrl+p");
    AWAIT(shows("palette/query", NULL));
    press("Escape");
    assert_true(shows("stage/Editor (Esc)", NULL));
    assert_int_equal(count_of("selected"), 0);
    screenshot("play");

    click("stage/Editor (Esc)", NULL);
    AWAIT(shows("rows/row", "bob"));
    press("F8");
    run_action("open this world into play");
    press("ctrl+s");
    AWAIT(log_says("Saved"));
    press("ctrl+o");
    choose_file("swing.json");
    AWAIT(state_is("playing") && shows("stage/Restart", NULL));
    press("ctrl+n");
    AWAIT(state_is("stopped") && shows("rows/row", "ground"));
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(exports_a_video_and_cancels_another),
        EDITOR_TEST(saves_scrubs_and_takes_over_a_replay),
        EDITOR_TEST(opens_straight_into_play),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
