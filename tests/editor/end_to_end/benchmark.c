/* Prints how fast the real editor is at 1280x720, under Xvfb. Any GPU goes unused there. */
#include "driver.h"

#include <stdio.h>

enum { FRAMES = 100, PARTS = 100000, PARTS_IN_A_ROW = 316 };

typedef struct lap {
    double seconds;
    int64_t frame, widget_microseconds;
} lap;

static lap lap_start(void) {
    return (lap){seconds_now(), count_of("frame"), count_of("widget_microseconds")};
}

static void lap_print(lap start, const char *what) {
    lap end = lap_start();
    double frames = (double)(end.frame - start.frame);
    printf("%-42s %6.1f frames/s, %6.2f ms of widgets a frame\n", what,
           frames / (end.seconds - start.seconds),
           1e-3 * (double)(end.widget_microseconds - start.widget_microseconds) / frames);
}

static void play_frames(const char *what) {
    lap start = lap_start();
    AWAIT(count_of("frame") >= start.frame + FRAMES);
    lap_print(start, what);
}

static void default_sample(void **state) {
    (void)state;
    START_EDITOR(NULL);
    click("start/Continue", NULL);
    press("F5");
    AWAIT(count_of("step") > 0);
    play_frames("The default sample, playing");
    press("F4");
    play_frames("The same, with the panels hidden");
}

static void write_crates(const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("{\"cairn\": 1, \"shapes\": {\"crate\": {\"type\": \"box\", \"size\": [1, 1, 1]}}, "
          "\"parts\": [",
          file);
    for (int i = 0; i < PARTS; i++)
        fprintf(file, "%s{\"name\": \"crate %d\", \"shape\": \"crate\", \"position\": [%d, 0, %d]}",
                i ? "," : "", i, 2 * (i % PARTS_IN_A_ROW), 2 * (i / PARTS_IN_A_ROW));
    fputs("]}", file);
    assert_int_equal(fclose(file), 0);
}

static void large_tree(void **state) {
    (void)state;
    write_crates("crates.json");
    START_EDITOR("crates.json");
    AWAIT(count_of("part_count") == PARTS);
    click("rows/row", "crate 5");
    lap start = lap_start();
    scroll_down(FRAMES);
    lap_print(start, "Scrolling the tree of 100,000 parts");

    click("Tree/search", NULL);
    start = lap_start();
    type_text("9");
    printf("%-42s %6.2f ms of widgets\n", "A letter typed into its search",
           1e-3 * (double)(lap_start().widget_microseconds - start.widget_microseconds));
}

int main(void) {
    const struct CMUnitTest benchmarks[] = {EDITOR_TEST(default_sample), EDITOR_TEST(large_tree)};
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    return cmocka_run_group_tests(benchmarks, NULL, NULL);
}
