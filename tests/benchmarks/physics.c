/* Times the physics plugin, stage by stage. */
#include "scenes.h"

#include <cairn/physics_debug.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_COUNTERS = 64,
    SETTLING_STEPS = 60 /* not timed, in a scene that sleeps: its sleepers drop off in these */
};

typedef struct options {
    test_options world;
    double scale;
    bool prints_text;
} options;

typedef struct timing {
    double total, worst, peak_bytes;
    cairn_counter stages[MOST_COUNTERS]; /* summed */
    size_t stage_count;
} timing;

static uint64_t read_clock(const cairn_host *host) {
    (void)host;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static void read_stages(test_world *world, timing *timing) {
    const cairn_physics_debug *debug = test_interface(CAIRN_PHYSICS_DEBUG);
    cairn_counter counters[MOST_COUNTERS];
    size_t count = debug->read_counters(world->world, counters, MOST_COUNTERS);
    timing->stage_count = 0;
    for (size_t i = 0; i < count && i < MOST_COUNTERS; i++) {
        if (!strcmp(counters[i].name, "memory"))
            timing->peak_bytes = fmax(timing->peak_bytes, counters[i].value);
        if (strcmp(counters[i].unit, "ms") != 0)
            continue;
        counters[i].value += timing->stages[timing->stage_count].value;
        timing->stages[timing->stage_count++] = counters[i];
    }
}

static void measure(const scene *scene, cairn_bytes text, const options *options) {
    test_world *world = test_open_bytes(options->world, text);
    cairn_host *host = &world->host.host;
    host->nanoseconds = read_clock;
    timing timing = {0};
    test_step(world, scene->sleeps ? SETTLING_STEPS : 1);
    for (uint32_t step = 0; step < scene->steps; step++) {
        if (scene->edit)
            scene->edit(world, step);
        uint64_t start = host->nanoseconds(host);
        test_step(world, 1);
        double time = 1e-6 * (double)(host->nanoseconds(host) - start);
        timing.total += time;
        timing.worst = fmax(timing.worst, time);
        read_stages(world, &timing);
    }
    double parts = (double)test_status(world).part_count;
    printf("%-9s %8.0f parts %8.3f ms, worst %7.3f, %5.0f B a part;", scene->name, parts,
           timing.total / scene->steps, timing.worst, timing.peak_bytes / parts);
    for (size_t i = 0; i < timing.stage_count; i++)
        printf(" %s %.3f", timing.stages[i].name, timing.stages[i].value / scene->steps);
    printf("\n");
    fflush(stdout);
    test_close(world);
}

static void run(const scene *scene, const options *options) {
    byte_buffer text = scene_text(scene, options->scale);
    if (options->prints_text)
        puts(buffer_text(&text));
    else
        measure(scene, buffer_bytes(&text), options);
    buffer_release(&text);
}

static int usage(void) {
    fputs("usage: benchmark_physics [--threads N] [--scale X] [--scalar | --avx2] [--text] "
          "[SCENE...]\n",
          stderr);
    for (size_t i = 0; i < scene_count; i++)
        fprintf(stderr, "  %-9s %s\n", scenes[i].name, scenes[i].about);
    return 2;
}

int main(int count, char **words) {
    options options = {.scale = 1};
    int at = 1;
    for (; at < count && words[at][0] == '-'; at++) {
        if (!strcmp(words[at], "--threads") && at + 1 < count)
            options.world.threads = (uint32_t)strtoul(words[++at], NULL, 10);
        else if (!strcmp(words[at], "--scale") && at + 1 < count)
            options.scale = strtod(words[++at], NULL);
        else if (!strcmp(words[at], "--scalar"))
            options.world.simd = CAIRN_SIMD_SCALAR;
        else if (!strcmp(words[at], "--avx2"))
            options.world.simd = CAIRN_SIMD_AVX2;
        else if (!strcmp(words[at], "--text"))
            options.prints_text = true;
        else
            return usage();
    }
    int found = 0;
    for (size_t i = 0; i < scene_count; i++) {
        bool chosen = at == count;
        for (int word = at; word < count; word++)
            chosen |= !strcmp(words[word], scenes[i].name);
        if (chosen)
            run(&scenes[i], &options);
        found += chosen;
    }
    return found < count - at ? usage() : 0;
}
