/* Prints what the scene costs in large worlds, as this thread's CPU time. */
#include "recorder.h"

#include <time.h>

enum { PARTS = 10000, ENTITY_COUNT = 100000, REPEATS = 200 };

/* Prints the time since the last lap, unless `what` is NULL. */
static void lap(const char *what, int repeats) {
    static double last;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    double milliseconds = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    if (what)
        printf("%-50s %9.3f ms\n", what, (milliseconds - last) / repeats);
    last = milliseconds;
}

static cairn_scene *open_painted(int count) {
    byte_buffer text = {0};
    for (int id = 1; id <= count; id++)
        buffer_append_text(&text, json_text("%s{'name': 'n%d', 'part': %d, 'material': {'color':"
                                            " [0.%d, 0.5, 0.5, 1], 'roughness': 0.%d}}",
                                            id == 1 ? "{'entities': [" : ",", id, id, id, id % 8));
    buffer_append_text(&text, "]}");
    cairn_error error;
    lap(NULL, 1);
    cairn_scene *scene = scene_table.open(&test_host, buffer_bytes(&text), &error);
    buffer_release(&text);
    return scene;
}

static void time_frames(stage *set) {
    static cairn_part_state parts[PARTS], previous[PARTS];
    for (int i = 0; i < PARTS; i++)
        parts[i] = previous[i] =
            part_at(i + 1, i % 2 ? UNIT_BOX : UNIT_SPHERE, i % 100, 0, i / 100.0);
    set->input.scene = set->scene = open_painted(PARTS);
    set->input.parts = parts;
    set->input.previous = previous;
    set->input.part_count = set->input.previous_count = PARTS;
    set->input.fraction = 0.5;
    set->input.camera = &(cairn_render_camera){0};
    lap(NULL, 1);
    stage_prepare(set);
    lap("first frame of 10,000 painted, moving parts", 1);
    for (int i = 0; i < REPEATS; i++)
        stage_prepare(set);
    lap("each later frame", REPEATS);
    set->input.camera = NULL;
}

static void time_edits(void) {
    static cairn_entity_info entities[ENTITY_COUNT];
    cairn_scene *scene = open_painted(ENTITY_COUNT);
    lap("open 100,000 entities", 1);
    scene_table.read_entities(scene, entities, ENTITY_COUNT);
    lap("list them", 1);
    free(section_text(scene));
    lap("write them", 1);
    for (int id = 1; id <= REPEATS; id++) {
        cairn_scene *snapshot = scene_table.snapshot(scene, NULL, NULL);
        apply(scene,
              json_text("{'op': 'set', 'entity': %d, 'values': {'visible': false}}", id * 499));
        scene_table.close(snapshot);
    }
    lap("take a snapshot and edit one", REPEATS);
    scene_table.close(scene);
}

int main(void) {
    void *set;
    if (stage_open(&set))
        return 1;
    time_frames(set);
    time_edits();
    return stage_close(&set);
}
